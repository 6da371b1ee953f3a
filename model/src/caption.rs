//! Writes triggers and conditions as text for people, such as diagram labels. This text is never parsed back.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::Condition;
use crate::state::{Kind, State};
use crate::task::{DonePattern, Flow, Implied, Purpose, Verb};
use crate::transition::{Arm, SignalKind, Timer, Transition, Trigger};

impl Chart {
    /// Such as `on Hit(damage)`, `after 5s..9s × 2` or `when`.
    pub fn trigger_text(&self, transition: &Transition) -> String {
        if let Some(word) = transition.word() {
            if transition.is_implied() {
                return rule_text(word, transition);
            }
            return self.clause_text(word, transition);
        }
        match &transition.trigger {
            Trigger::Event(cases) => {
                let (mut text, mut link) = (String::from(transition.event_words()), " ");
                for case in cases {
                    text += link;
                    match case {
                        Some(variant) => text += &format!("{}{}", variant.name.plain(), variant.payload),
                        None => text += "_",
                    }
                    link = " | ";
                }
                text
            }
            Trigger::Signal(signal) if signal.kind == SignalKind::Done => match &transition.done {
                None => "on done".into(),
                Some(DonePattern::Kind(ending)) => format!("on done({})", ending.word()),
                Some(DonePattern::Final { state, payload, .. }) => {
                    format!("on done({}{payload})", self[*state].short_name.plain())
                }
            },
            Trigger::Signal(signal) => format!("on {}({})", signal.kind.word(), self[signal.state].label),
            Trigger::Timer(timer) => {
                let word = if timer.repeats { "every" } else { "after" };
                format!(
                    "{word} {}{}",
                    self.delay_text(timer),
                    if timer.is_staggered { " staggered" } else { "" }
                )
            }
            Trigger::Eventless { is_when: true } => "when".into(),
            Trigger::Eventless { is_when: false } | Trigger::None => "always".into(),
        }
    }

    /// Such as `retry 3 after 1s`.
    fn clause_text(&self, word: &str, clause: &Transition) -> String {
        let Some(delay) = clause.timer().map(|timer| self.delay_text(timer)) else { return word.into() };
        match (clause.purpose, &clause.weights) {
            (Purpose::Cooldown { on_failure: true }, _) => format!("{word} {delay} on failure"),
            (Purpose::Commit, _) => format!("{word} for {delay}"),
            (_, Some(count)) => format!("{word} {} after {delay}", count.written()),
            _ => format!("{word} {delay}"),
        }
    }

    /// Such as `5s..9s × 2`.
    pub fn delay_text(&self, timer: &Timer) -> String {
        let mut text = String::from(&*timer.text);
        for scale in &timer.scales {
            text += &format!(" × {}", scale.written());
            if !scale.only_if.is_empty() {
                text += &format!(" (if {})", self.condition_text(&scale.only_if));
            }
        }
        text
    }

    /// The trigger with its guards, such as `on Hit(damage) if *damage > 3`.
    pub fn guarded_trigger_text(&self, transition: &Transition) -> String {
        let mut text = self.trigger_text(transition);
        let is_bare = matches!(transition.trigger, Trigger::Eventless { is_when: true } | Trigger::None);
        let mut link = if is_bare { " " } else { " if " };
        for guard in transition.written_guards() {
            text += link;
            text += guard.written();
            link = " and ";
        }
        text
    }

    /// What comes before the targets of an arm that is taken, such as `on Hit if *damage > 3` or `requires ready else`.
    pub fn taken_text(&self, transition: &Transition) -> String {
        self.guarded_trigger_text(transition) + if transition.is_hold() { " else" } else { "" }
    }

    /// The clauses of `state` that are not transitions, such as `score 0.5`, `margin 0.1 (if wary)` and `restart`.
    pub fn setting_texts(&self, state: &State) -> Vec<String> {
        let mut texts = Vec::new();
        for (word, amounts) in [("score", &state.scores), ("margin", &state.margins)] {
            for amount in amounts {
                let mut text = format!("{word} {}", amount.call.written());
                if !amount.call.only_if.is_empty() {
                    text += &format!(" (if {})", self.condition_text(&amount.call.only_if));
                }
                texts.push(text);
            }
        }
        if state.restarts {
            texts.push("restart".into());
        }
        texts
    }

    /// Such as `forgetful && !lazy`. Empty for no conditions. Those that tasks imply are left out.
    pub fn condition_text(&self, conditions: &[Condition]) -> String {
        let mut text = String::new();
        for condition in conditions {
            if self.is_implied_by_task(condition) {
                continue;
            }
            if !text.is_empty() {
                text += " && ";
            }
            text += &match condition {
                Condition::Switch { name, .. } => name.plain().into(),
                Condition::Marked(_) => String::new(),
                Condition::Not(inner) if inner.len() == 1 => format!("!{}", self.condition_text(inner)),
                Condition::Not(inner) => format!("!({})", self.condition_text(inner)),
                Condition::Outside(state) => format!("!is_in!({})", self[*state].label),
            };
        }
        text
    }

    /// Whether `condition` only keeps a task's transitions off once it has ended.
    fn is_implied_by_task(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Outside(end) => self[*end].parent.is_some_and(|task| self[task].is_tracked),
            _ => condition.is_about_marks(),
        }
    }
}

/// What follows the name of an implied transition's source, as in `Going in sequence => Lying`.
fn rule_text(word: &str, rule: &Transition) -> String {
    match (rule.purpose, rule.arms[0].verb) {
        (Purpose::Implied(Implied::Reconsider), _) => "reconsider".into(),
        (_, Some(Verb::Complete(_))) => "with all regions done".into(),
        _ => format!("in {word}"),
    }
}

impl Condition {
    /// Whether it tests only marks.
    pub fn is_about_marks(&self) -> bool {
        match self {
            Self::Marked(_) => true,
            Self::Not(inner) => !inner.is_empty() && inner.iter().all(Self::is_about_marks),
            Self::Switch { .. } | Self::Outside(_) => false,
        }
    }
}

impl Arm {
    /// The word written after `=>` in place of targets, such as `succeed`.
    pub fn verb_text(&self) -> Option<&'static str> {
        match self.verb? {
            Verb::Idle(_) => None,
            Verb::Choose(_) => Some("choose"),
            verb => Some(verb.word()),
        }
    }
}

impl State {
    /// The keyword that declares this state.
    pub fn keyword(&self) -> &'static str {
        match (self.kind, self.flow) {
            (Kind::Final, _) if self.is_failure => "failure",
            (Kind::Final, _) => "final",
            (Kind::Parallel, _) => "parallel",
            (Kind::State, Flow::Sequence) => "sequence",
            (Kind::State, Flow::Select) => "select",
            (Kind::State, Flow::Free) => "state",
        }
    }
}

impl Transition {
    /// Whether it leads from one step of a `sequence` to the next. Pictures show no other implied transition.
    pub fn is_next_step(&self) -> bool {
        self.purpose == Purpose::Implied(Implied::Sequence) && self.arms[0].verb.is_none()
    }
}
