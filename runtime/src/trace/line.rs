//! Checks the names in a line that a test has written, so that a misspelt line is not taken for an absent one.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use walkon_model::suggest::nearest;

use super::names::ChartNames;
use super::{Kind, Trace};

const FORMS: &str = "a line begins with `enter`, `exit`, `event`, `emit`, `raise`, `send`, `timer`, `guard`, `start`, \
                     `stop` or `error:`, or is a transition such as `Shut on Push => Open`";
const TASK_FORMS: &str = ". With tasks, it may also begin with `succeed`, `fail`, `select` or `clause`";
const TRIGGERS: [&str; 6] = ["on", "defer", "after", "every", "when", "always"];
/// The first words of clauses, and of the rules that tasks imply.
const TASK_TRIGGERS: [&str; 8] =
    ["requires", "claim", "cooldown", "commit", "retry", "in", "with", "reconsider"];
const VERBS: [&str; 4] = ["succeed", "fail", "reconsider", "choose"];

/// The names that one slot of the machine has.
struct Names<'a> {
    trace: &'a Trace,
    slot: Option<&'a str>,
    /// `None` if the slot may hold a chart whose names the trace has not learnt.
    charts: Option<Vec<ChartNames>>,
}

impl Trace {
    /// Says why `line` cannot occur in any trace of this machine, if one of its names shows that.
    #[inline]
    pub(super) fn check_names(&self, line: &str) -> Result<(), String> {
        let is_slot = |word: &str| !word.contains(' ') && (word != "error" || self.slots().contains(&word));
        let (slot, rest) = match line.split_once(": ") {
            Some((slot, rest)) if is_slot(slot) => (Some(slot), rest),
            _ => (None, line),
        };
        let (word, subject) = rest.split_once(' ').unwrap_or((rest, ""));
        self.check_slot(slot, word)?;
        let names = Names { trace: self, slot, charts: self.charts_in(slot) };
        match word {
            "error:" => Ok(()),
            "start" | "stop" => names.chart(subject),
            "enter" | "exit" => names.state(subject),
            "event" if self.lexicon.may_hear_any() => Ok(()),
            "emit" | "raise" | "send" if self.lexicon.may_make_any(slot) => Ok(()),
            "event" | "emit" | "raise" | "send" => names.event(subject),
            "timer" => names.transition(subject),
            "guard" => names.transition(subject.rsplit_once("` refused ").ok_or(FORMS)?.1),
            // A state may have one of these words for its name.
            "succeed" | "fail" if !subject.contains(' ') && subject != "always" => names.state(subject),
            "clause" if subject.starts_with('`') => names.hold(subject),
            "select" if matches!(subject.split(' ').nth(1), Some("chose" | "kept")) => names.choice(subject),
            _ => names.transition(rest),
        }
    }

    /// `word` is the first after the slot.
    #[inline]
    fn check_slot(&self, slot: Option<&str>, word: &str) -> Result<(), String> {
        let is_from_outside = ["event", "error:"].contains(&word);
        let (slots, lexicon) = (self.slots(), &self.lexicon);
        let is_npc = lexicon.npc.is_some() || (lexicon.charts.is_empty() && !slots.is_empty());
        match slot {
            Some(_) if is_from_outside => Err(format!("an `{word}` line has no slot")),
            Some(slot) if lexicon.npc.is_some() || (!is_npc && !self.charts.is_empty()) => {
                among("slot", slot, &slots)
            }
            None if is_npc && !is_from_outside && !lexicon.is_wrapped => {
                let example = slots.first().unwrap_or(&"brain");
                Err(format!("the line of an NPC's component begins with its slot, such as `{example}: `"))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn slots(&self) -> Vec<&str> {
        let listed = self.charts.iter().filter_map(|chart| chart.slot.as_deref());
        self.lexicon.components().map(|(slot, _)| -> &str { slot }).chain(listed).collect()
    }

    #[inline]
    fn charts_in(&self, slot: Option<&str>) -> Option<Vec<ChartNames>> {
        let models = self.lexicon.models();
        let possible = models.iter().map(|(slot, chart)| ChartNames::new(*slot, chart));
        let mut charts = Vec::from_iter(possible.chain(self.charts.iter().cloned()));
        charts.retain(|chart| chart.slot.as_deref() == slot);
        let may_be_hand_written =
            self.lexicon.components().any(|(own, outline)| Some(own) == slot && outline.is_empty());
        let has_had_a_turn = self.charts.iter().any(|chart| chart.slot.as_deref() == slot);
        (has_had_a_turn || !(charts.is_empty() || may_be_hand_written)).then_some(charts)
    }
}

impl Names<'_> {
    #[inline]
    fn chart(&self, name: &str) -> Result<(), String> {
        let Some(charts) = &self.charts else { return Ok(()) };
        among("chart", name, &Vec::from_iter(charts.iter().map(|chart| &*chart.chart)))
            .map_err(|problem| self.located(problem))
    }

    /// A history and the chart itself count too.
    #[inline]
    fn state(&self, name: &str) -> Result<(), String> {
        let Some(charts) = &self.charts else { return Ok(()) };
        let states = charts.iter().flat_map(|chart| chart.names.iter().chain([&chart.chart]));
        among("state", name, &Vec::from_iter(states.map(|state| &**state)))
            .map_err(|problem| self.located(problem))
    }

    /// `text` is an event's `Debug` form, or a pattern.
    #[inline]
    fn event(&self, text: &str) -> Result<(), String> {
        let mut known: Vec<&str> = self.trace.lexicon.events();
        // An event's `Debug` may be hand-written, and the game may send one that no part names.
        known.extend(self.trace.entries.iter().filter_map(|entry| match &entry.kind {
            Kind::Event(event) | Kind::Emitted(event) | Kind::Raised(event) | Kind::Sent(event, _) => {
                Some(head(event))
            }
            _ => None,
        }));
        if head(text).starts_with(char::is_alphabetic) { among("event", head(text), &known) } else { Ok(()) }
    }

    #[inline]
    fn has_tasks(&self) -> bool {
        self.charts.as_ref().is_none_or(|charts| charts.iter().any(|chart| !chart.parents.is_empty()))
    }

    /// `text` is a clause in backticks, and then `barred STATE` or `of STATE held TRANSITION`.
    #[inline]
    fn hold(&self, text: &str) -> Result<(), String> {
        if let Some((_, state)) = text.rsplit_once("` barred ") {
            return self.state(state);
        }
        let (state, transition) = text
            .split_once("` of ")
            .and_then(|(_, rest)| rest.split_once(" held "))
            .ok_or("a clause is followed by `barred STATE` or by `of STATE held TRANSITION`")?;
        self.state(state).and_then(|()| self.transition(transition))
    }

    /// `text` is `SELECT chose|kept WINNER (CANDIDATES)`.
    #[inline]
    fn choice(&self, text: &str) -> Result<(), String> {
        let mut words = text.splitn(4, ' ');
        let [select, _, winner, scores] = [(); 4].map(|()| words.next().unwrap_or_default());
        let scores =
            scores.strip_prefix('(').ok_or("a choice ends with its scores, as in `(Idle 0.1, Eat 2)`")?;
        let outside_clauses = String::from_iter(scores.split('`').step_by(2));
        let children = outside_clauses.split(", ").filter_map(|candidate| candidate.split(' ').next());
        let named = [select].into_iter().chain(Some(winner).filter(|&winner| winner != "nothing"));
        named.chain(children).try_for_each(|state| self.state(state))
    }

    /// `text` is `SOURCE TRIGGER [=> TARGETS]`.
    #[inline]
    fn transition(&self, text: &str) -> Result<(), String> {
        let mut words = text.splitn(3, ' ');
        let [source, trigger, rest] = [(); 3].map(|()| words.next().unwrap_or_default());
        if !(TRIGGERS.contains(&trigger) || (self.has_tasks() && TASK_TRIGGERS.contains(&trigger))) {
            return Err(format!(
                "{FORMS}{}",
                if self.has_tasks() && self.charts.is_some() { TASK_FORMS } else { "" }
            ));
        }
        self.state(source)?;
        // A `match` in a guard has arrows too, but then a closing bracket follows.
        let link = if ["requires", "claim"].contains(&trigger) { " else " } else { " => " };
        if let Some((_, targets)) = text.rsplit_once(link).filter(|(_, last)| !last.contains([')', '}', '"']))
        {
            let mut states =
                targets.split(", ").filter(|target| !(self.has_tasks() && VERBS.contains(target)));
            states.try_for_each(|target| self.state(target))?;
        }
        let subject = |word| Some(rest.strip_prefix(word)?.split_once(')')?.0);
        if !["on", "defer"].contains(&trigger) || head(rest) == "done" {
            Ok(())
        } else if let Some(state) = subject("entered(").or(subject("exited(")) {
            self.state(state)
        } else if self.trace.lexicon.models().iter().any(|(slot, _)| *slot == self.slot) {
            alternatives(rest).try_for_each(|pattern| self.event(pattern))
        } else {
            Ok(())
        }
    }

    #[inline]
    fn located(&self, problem: String) -> String {
        self.slot.map_or_else(|| problem.clone(), |slot| format!("in `{slot}`, {problem}"))
    }
}

/// The patterns at the start of `text` that `|` joins, each with all that follows it.
#[inline]
fn alternatives(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let outside_brackets = text.char_indices().filter(move |&(_, letter)| {
        depth = (depth + usize::from("([{".contains(letter))).saturating_sub(")]}".contains(letter).into());
        depth == 0
    });
    let tails = outside_brackets.map(|(at, _)| &text[at..]);
    let in_patterns = tails.take_while(|tail| !tail.starts_with(" if ") && !tail.starts_with(" => "));
    [text].into_iter().chain(in_patterns.filter_map(|tail| tail.strip_prefix(" | ")))
}

/// The identifier that `text` begins with.
#[inline]
fn head(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default()
}

#[inline]
fn among(kind: &str, name: &str, known: &[&str]) -> Result<(), String> {
    if known.contains(&name) {
        return Ok(());
    }
    let hint = nearest(name, known).map(|meant| format!(". Did you mean `{meant}`?"));
    Err(format!("the machine has no {kind} `{name}`{}", hint.unwrap_or_default()))
}
