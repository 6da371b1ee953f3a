//! Draws a chart. A state's node has the state's index, and the histories' nodes come next.

use alloc::{format, string::String, vec::Vec};

use walkon_model::{
    Arm, Call, Chart, Condition, Flow, Kind, Purpose, ROOT, Semantics, State, StateId, Target, Transition,
};

use super::picture::{PAGE, Picture, Symbol};
use crate::embedded::borrowed;

#[inline]
pub(super) fn draw(chart: &Chart, active: &[&str]) -> Picture {
    let mut drawing = Drawing { chart, picture: Picture::new(borrowed(&chart[ROOT].label)) };
    for state in chart.descendants(ROOT) {
        let node = drawing.add_state(state);
        drawing.picture.nodes[node].is_active = active.contains(&&*chart[state].label);
    }
    for history in &chart.histories {
        let sign = if history.deep { "H*" } else { "H" };
        let title = format!("{} {}", if history.resumes { "resume" } else { sign }, history.label);
        drawing.picture.add(history.owner.0, Symbol::History, title);
    }
    for (index, history) in chart.histories.iter().enumerate() {
        drawing.lead(chart.states.len() + index, &history.default, &action(history.default_action.as_ref()));
    }
    let list = parameters(chart, &chart[ROOT]);
    if !list.is_empty() {
        drawing.picture.describe(PAGE, &format!("parameters {list}"));
    }
    drawing.picture.describe(PAGE, semantics(chart.semantics));
    for state in chart.ids() {
        drawing.fill(state);
    }
    for transition in chart.transitions() {
        match transition.purpose {
            Purpose::Transition => drawing.transition(transition),
            _ if transition.is_next_step() => {
                drawing.lead(transition.source.0, &transition.arms[0].targets, "then")
            }
            Purpose::Implied(_) => {}
            _ => drawing.clause(transition),
        }
    }
    drawing.picture
}

struct Drawing<'a> {
    chart: &'a Chart,
    picture: Picture,
}

impl Drawing<'_> {
    #[inline]
    fn add_state(&mut self, id: StateId) -> usize {
        let state = &self.chart[id];
        let parent = state.parent.unwrap_or(ROOT);
        let symbol = match state.kind {
            Kind::Final => Symbol::Final,
            _ if self.chart[parent].kind == Kind::Parallel => Symbol::Dashed,
            _ => Symbol::Box,
        };
        let mut title = String::from(&*state.label);
        if self.chart[parent].flow == Flow::Sequence
            && let Some(index) = self.chart.steps_of(parent).iter().position(|&step| step == id)
        {
            title = format!("{}. {title}", index + 1);
        }
        if let Some(sub_chart) = &state.sub_chart {
            let private = if state.is_private { "private " } else { "" };
            title += &format!(" = {private}{sub_chart}{}", parameters(self.chart, state));
        }
        if !["state", "final"].contains(&state.keyword()) {
            title += &format!(" ({})", state.keyword());
        }
        self.picture.add(parent.0, symbol, title)
    }

    #[inline]
    fn fill(&mut self, id: StateId) {
        let (state, node) = (&self.chart[id], id.0);
        self.picture.describe(node, state.docs_text().split("\n\n").next().unwrap_or_default());
        self.chart.setting_texts(state).iter().for_each(|text| self.picture.describe(node, text));
        for (word, blocks) in [
            ("entry", &state.entry),
            ("exit", &state.exit),
            ("advance", &state.advance),
            ("during", &state.during),
        ] {
            for block in blocks {
                let line = words(&[word, &self.only_if(&block.only_if), &action(Some(block))]);
                self.picture.describe(node, &line);
            }
        }
        if state.is_compound() && state.flow != Flow::Select {
            let start = self.picture.add(node, Symbol::Start, "");
            let label = action(state.initial_action.as_ref());
            if state.initial.is_empty() {
                let first_step =
                    self.chart.steps_of(id).first().copied().filter(|_| state.flow == Flow::Sequence);
                self.picture.connect(start, first_step.unwrap_or(state.children[0]).0, &label);
            } else {
                self.lead(start, &state.initial, &label);
            }
        }
    }

    /// A line in its state, and an arrow for an `else` that leads to a sibling.
    #[inline]
    fn clause(&mut self, clause: &Transition) {
        let source = clause.source.0;
        let mut line = words(&[&self.chart.guarded_trigger_text(clause), &self.only_if(&clause.only_if)]);
        for arm in clause.arms.iter().filter(|_| clause.is_hold()) {
            let switches = self.only_if(&arm.only_if);
            match arm.verb_text() {
                Some(verb) => line = words(&[&line, "else", verb, &switches]),
                None => self.lead(source, &arm.targets, &words(&["else", &switches])),
            }
        }
        self.picture.describe(source, &line);
    }

    #[inline]
    fn transition(&mut self, transition: &Transition) {
        let source = transition.source.0;
        let mut label = words(&[&self.chart.trigger_text(transition), &self.only_if(&transition.only_if)]);
        for guard in transition.written_guards() {
            label += &format!(" [{}]", words(&[guard.written(), &self.only_if(&guard.only_if)]));
        }
        if transition.avoids_repeats {
            label += " (no_repeat)";
        }
        let action = action(transition.action.as_ref());
        match &transition.arms[..] {
            [] => self.picture.describe(source, &words(&[&label, &action])),
            [arm] => {
                let verb = arm.verb_text().map(|verb| format!("=> {verb}")).unwrap_or_default();
                let label = words(&[&label, &self.notes(source, arm), &verb, &action]);
                if arm.targets.is_empty() {
                    self.picture.describe(source, &label);
                } else {
                    self.lead(source, &arm.targets, &label);
                }
            }
            arms => {
                let choice = self.picture.add(self.picture.nodes[source].parent, Symbol::Choice, "");
                self.picture.connect(source, choice, &words(&[&label, &action]));
                for arm in arms {
                    let notes = self.notes(source, arm);
                    if let Some(verb) = arm.verb_text() {
                        self.picture.connect(choice, source, &words(&[&notes, "=>", verb]));
                    } else if arm.targets.is_empty() {
                        self.picture.connect(choice, source, &words(&[&notes, "(stays)"]));
                    } else {
                        self.lead(choice, &arm.targets, &notes);
                    }
                }
            }
        }
    }

    /// What sets one arm apart.
    #[inline]
    fn notes(&self, source: usize, arm: &Arm) -> String {
        let weight = arm.weight.as_ref().map(|weight| format!("weight {}", weight.text));
        let stays_inside = arm.targets.iter().all(|target| self.picture.contains(source, self.node(target)));
        let reentry = match arm {
            Arm { restarts: true, .. } if stays_inside => "(reset)",
            Arm { reenter: true, .. } if stays_inside => "(reenter)",
            _ => "",
        };
        words(&[&weight.unwrap_or_default(), &self.only_if(&arm.only_if), reentry])
    }

    /// One arrow, or a fork with an arrow to each target.
    #[inline]
    fn lead(&mut self, from: usize, targets: &[Target], label: &str) {
        match targets {
            [] => {}
            [target] => self.picture.connect(from, self.node(target), label),
            _ => {
                let fork = self.picture.add(self.picture.nodes[from].parent, Symbol::Fork, "");
                self.picture.connect(from, fork, label);
                for target in targets {
                    self.picture.connect(fork, self.node(target), "");
                }
            }
        }
    }

    #[inline]
    fn node(&self, target: &Target) -> usize {
        match target.history {
            Some(history) => self.chart.states.len() + history.0,
            None => target.state.0,
        }
    }

    #[inline]
    fn only_if(&self, conditions: &[Condition]) -> String {
        match self.chart.condition_text(conditions).as_str() {
            "" => String::new(),
            text => format!("(if {text})"),
        }
    }
}

/// Such as `(to: self.well)` for a state with a sub-chart, or `(to)` for the chart. Empty without parameters.
#[inline]
fn parameters(chart: &Chart, state: &State) -> String {
    let all = state.stores.iter().flat_map(|&store| &chart[store].fields).filter(|field| field.is_parameter);
    let texts = Vec::from_iter(all.map(|field| match &field.value {
        Some(value) => format!("{}: {}", field.name.plain(), value.written()),
        None => field.name.plain().into(),
    }));
    if texts.is_empty() { String::new() } else { format!("({})", texts.join(", ")) }
}

/// The header line that chooses `semantics`, or nothing for the default.
#[inline]
pub(super) fn semantics(semantics: Semantics) -> &'static str {
    match semantics {
        Semantics::Scxml => "",
        Semantics::Statemate { is_synchronous: false } => "semantics statemate",
        Semantics::Statemate { is_synchronous: true } => "semantics statemate synchronous",
    }
}

#[inline]
fn action(call: Option<&Call>) -> String {
    call.map(|call| format!("/ {}", call.written().trim_end_matches(';'))).unwrap_or_default()
}

/// Joins those of `parts` that are not empty.
#[inline]
fn words(parts: &[&str]) -> String {
    let mut parts = Vec::from(parts);
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}
