//! Draws a chart. A state's node has the state's index, and the histories' nodes come next.

use alloc::{format, string::String, vec::Vec};

use super::picture::{PAGE, Picture, Shape};
use crate::outline::{Arm, Code, Outline, Semantics, State, StateKind, Target, Transition};

pub(super) fn draw(outline: &Outline, active: &[&str]) -> Picture {
    let mut drawing = Drawing { outline, picture: Picture::new(outline.name) };
    for state in outline.states.iter().skip(1) {
        let node = drawing.add_state(state);
        drawing.picture.nodes[node].is_active = active.contains(&state.name);
    }
    for history in &outline.histories {
        let title = format!("{} {}", if history.is_deep { "H*" } else { "H" }, history.name);
        drawing.picture.add(history.owner, Shape::History, title);
    }
    for (index, history) in outline.histories.iter().enumerate() {
        let label = words([history.default_action.as_ref().map(action)]);
        drawing.lead(drawing.node(Target::History(index)), &history.default, &label);
    }
    drawing.picture.describe(PAGE, semantics(outline.semantics));
    outline.states.iter().enumerate().for_each(|(index, state)| drawing.fill(index, state));
    outline.transitions.iter().for_each(|transition| drawing.transition(transition));
    drawing.picture
}

struct Drawing<'a> {
    outline: &'a Outline,
    picture: Picture,
}

impl Drawing<'_> {
    fn add_state(&mut self, state: &State) -> usize {
        let parent = state.parent.unwrap_or(PAGE);
        let shape = match state.kind {
            StateKind::Final => Shape::Final,
            _ if self.outline.states[parent].kind == StateKind::Parallel => Shape::Dashed,
            _ => Shape::Box,
        };
        let title = words([
            Some(state.name.into()),
            state.sub_chart.map(|chart| format!("= {chart}")),
            (state.kind == StateKind::Parallel).then(|| "(parallel)".into()),
        ]);
        self.picture.add(parent, shape, title)
    }

    fn fill(&mut self, node: usize, state: &State) {
        self.picture.describe(node, state.docs.split("\n\n").next().unwrap_or_default());
        for (word, blocks) in [("entry", &state.entry), ("exit", &state.exit), ("during", &state.during)] {
            for block in blocks {
                let line = words([Some(word.into()), block.only_if.map(switch), Some(action(block))]);
                self.picture.describe(node, &line);
            }
        }
        if let Some(&first) = state.children.first().filter(|_| state.kind == StateKind::State) {
            let start = self.picture.add(node, Shape::Start, "");
            let first = [Target::State(first)];
            let targets = if state.initial.is_empty() { &first[..] } else { &state.initial };
            self.lead(start, targets, &words([state.initial_action.as_ref().map(action)]));
        }
    }

    fn transition(&mut self, transition: &Transition) {
        let source = transition.source;
        let guards = transition.guards.iter().map(|guard| match guard.only_if {
            Some(switches) => format!("[{} {}]", guard.text, switch(switches)),
            None => format!("[{}]", guard.text),
        });
        let heading = [Some(transition.trigger_text.into()), transition.only_if.map(switch)];
        let label = words(heading.into_iter().chain(guards.map(Some)));
        let action = transition.action.as_ref().map(action);
        if let [_, _, ..] = transition.arms[..] {
            let place = if source == PAGE { PAGE } else { self.picture.nodes[source].parent };
            let choice = self.picture.add(place, Shape::Choice, "");
            self.picture.connect(source, choice, &words([Some(label), action]));
            for arm in &transition.arms {
                match arm.targets[..] {
                    [] => self.picture.connect(
                        choice,
                        source,
                        &words([self.notes(source, arm), Some("(stays)".into())]),
                    ),
                    _ => self.lead(choice, &arm.targets, &words([self.notes(source, arm)])),
                }
            }
            return;
        }
        let arm = transition.arms.first();
        let label = words([Some(label), arm.and_then(|arm| self.notes(source, arm)), action]);
        match arm.filter(|arm| !arm.targets.is_empty()) {
            Some(arm) => self.lead(source, &arm.targets, &label),
            None => self.picture.describe(source, &label),
        }
    }

    /// What sets one arm apart.
    fn notes(&self, source: usize, arm: &Arm) -> Option<String> {
        let is_inside = |&target: &Target| self.picture.contains(source, self.node(target));
        let reenters = arm.reenters && arm.targets.iter().all(is_inside);
        let notes = words([
            arm.weight.map(|weight| format!("weight {weight}")),
            arm.only_if.map(switch),
            reenters.then(|| if arm.resets { "(reset)" } else { "(reenter)" }.into()),
        ]);
        Some(notes).filter(|notes| !notes.is_empty())
    }

    /// One arrow, or a fork with an arrow to each target.
    fn lead(&mut self, from: usize, targets: &[Target], label: &str) {
        match *targets {
            [] => {}
            [target] => self.picture.connect(from, self.node(target), label),
            _ => {
                let fork = self.picture.add(self.picture.nodes[from].parent, Shape::Fork, "");
                self.picture.connect(from, fork, label);
                targets.iter().for_each(|&target| self.picture.connect(fork, self.node(target), ""));
            }
        }
    }

    fn node(&self, target: Target) -> usize {
        match target {
            Target::State(state) => state,
            Target::History(history) => self.outline.states.len() + history,
        }
    }
}

/// The header line that chooses `semantics`, or nothing for the default.
pub(super) fn semantics(semantics: Semantics) -> &'static str {
    match semantics {
        Semantics::Scxml => "",
        Semantics::Statemate => "semantics statemate",
        Semantics::StatemateSynchronous => "semantics statemate synchronous",
    }
}

fn action(code: &Code) -> String {
    format!("/ {}", code.text.trim_end_matches(';'))
}

fn switch(switches: &str) -> String {
    format!("(if {switches})")
}

fn words(parts: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}
