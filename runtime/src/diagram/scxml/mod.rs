//! Writes a chart as SCXML: here its states, and in the other files what they hold.

mod code;
mod content;
mod transition;
mod xml;

use alloc::{format, string::String, vec::Vec};

use super::{Diagram, chart};
use crate::Vocabulary;
use crate::outline::{Code, Outline, Semantics, StateKind, Target, Transition, Trigger};

const ROOT: usize = 0;

pub(super) fn document(diagram: &Diagram) -> String {
    let Diagram { outline, vocabulary, active } = diagram;
    let ids = ids(outline);
    let (sent, cancelled) = content::posted(outline, &ids);
    let mut export = Export { outline, vocabulary, ids, sent, cancelled, xml: xml::Writer::default() };
    export.xml.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    if !active.is_empty() {
        export.xml.comment(&format!("Active: {}", active.join(" ")));
    }
    export.root();
    export.xml.text
}

struct Export<'a> {
    outline: &'a Outline,
    vocabulary: &'a Vocabulary,
    /// By state.
    ids: Vec<String>,
    /// The events of `<send>`s to the chart itself, and of `<cancel>`s.
    sent: Vec<&'static str>,
    cancelled: Vec<&'static str>,
    xml: xml::Writer,
}

/// A state keeps its name, unless the `done.state.A` that is awaited would match its `done.state.A.B`.
fn ids(outline: &Outline) -> Vec<String> {
    let awaited =
        Vec::from_iter(outline.transitions.iter().filter_map(|transition| match transition.trigger {
            Trigger::Done(state) => Some(format!("{}.", outline.states[state].name)),
            _ => None,
        }));
    let ids = outline.states.iter().enumerate().map(|(index, state)| {
        let can_be_done = state.kind == StateKind::Parallel
            || state.children.iter().any(|&child| outline.states[child].kind == StateKind::Final);
        let clashes = can_be_done && awaited.iter().any(|prefix| state.name.starts_with(prefix));
        if index != ROOT && !clashes {
            return state.name.into();
        }
        let others = outline.states[1..].iter().map(|state| state.name);
        let others = others.chain(outline.histories.iter().map(|history| history.name));
        let mut id = state.name.replace('.', "-");
        while others.clone().any(|name| name == id) {
            id.push('_');
        }
        id
    });
    ids.collect()
}

impl<'a> Export<'a> {
    fn root(&mut self) {
        let (outline, root) = (self.outline, &self.outline.states[ROOT]);
        let is_final = |state: &usize| outline.states[*state].kind == StateKind::Final;
        let initial = self.initial(ROOT);
        let header =
            [("xmlns", "http://www.w3.org/2005/07/scxml"), ("version", "1.0"), ("name", outline.name)];
        self.xml.open("scxml", &[&header[..], &[("initial", &self.names(&initial))]].concat());
        self.docs(ROOT);
        if outline.semantics != Semantics::Scxml {
            self.xml.script("STATEMATE's step algorithm", chart::semantics(outline.semantics));
        }
        if self.timers_can_tie() {
            self.xml.mark("timers that are due at one instant fire in document order in the chart, and here in the order of starting");
        }
        if let Some(action) = &root.initial_action {
            self.xml.script("an action on the chart's first transition", action.text);
        }
        let has_blocks = [&root.entry, &root.exit, &root.during].iter().any(|blocks| !blocks.is_empty());
        if !has_blocks && self.transitions(ROOT).next().is_none() && !root.children.is_empty() {
            root.children.iter().for_each(|&child| self.state(child));
            return self.xml.close();
        }
        // `<scxml>` can hold no behaviour, so a state stands for the chart. A final in it would not finish the chart.
        let starts_finished = matches!(initial[..], [Target::State(state)] if is_final(&state));
        if root.children.iter().any(is_final) && (starts_finished || !root.exit.is_empty()) {
            self.xml
                .script("the chart's own blocks run around its final states", "entry and exit of the chart");
        }
        self.xml.open("state", &[("id", &self.ids[ROOT])]);
        self.behaviour(ROOT);
        root.children.iter().filter(|child| !is_final(child)).for_each(|&child| self.state(child));
        self.xml.close();
        root.children.iter().filter(|child| is_final(child)).for_each(|&child| self.state(child));
        self.xml.close();
    }

    fn state(&mut self, index: usize) {
        let (outline, state) = (self.outline, &self.outline.states[index]);
        let element = match state.kind {
            StateKind::State => "state",
            StateKind::Parallel => "parallel",
            StateKind::Final => "final",
        };
        if self.ids[index] != state.name {
            self.xml
                .mark(&format!("the name {}, whose done event would pass for an outer state's", state.name));
        }
        let initial = if state.initial_action.is_none() { self.names(&state.initial) } else { String::new() };
        self.xml.open(element, &[("id", &self.ids[index]), ("initial", &initial)]);
        self.docs(index);
        if state.initial_action.is_some() {
            self.xml.open("initial", &[]);
            self.default_transition(&self.initial(index), state.initial_action.as_ref());
        }
        for history in outline.histories.iter().filter(|history| history.owner == index) {
            let depth = if history.is_deep { "deep" } else { "shallow" };
            self.xml.open("history", &[("id", history.name), ("type", depth)]);
            let targets =
                if history.default.is_empty() { self.fresh_start(index) } else { history.default.clone() };
            self.default_transition(&targets, history.default_action.as_ref());
        }
        self.behaviour(index);
        state.children.iter().for_each(|&child| self.state(child));
        self.xml.close();
    }

    /// Fills and closes an `<initial>` or a `<history>`.
    fn default_transition(&mut self, targets: &[Target], action: Option<&Code>) {
        self.xml.open("transition", &[("target", &self.names(targets))]);
        action.into_iter().for_each(|action| self.action(action));
        self.xml.close();
        self.xml.close();
    }

    fn behaviour(&mut self, index: usize) {
        let state = &self.outline.states[index];
        let timers = Vec::from_iter(self.transitions(index).filter(|(_, transition)| is_timer(transition)));
        for (element, blocks, signal) in [
            ("onentry", &state.entry, Trigger::Entered(index)),
            ("onexit", &state.exit, Trigger::Exited(index)),
        ] {
            let is_awaited = self.outline.transitions.iter().any(|transition| transition.trigger == signal);
            let during = if element == "onentry" { &state.during[..] } else { &[] };
            if blocks.is_empty() && timers.is_empty() && during.is_empty() && !is_awaited {
                continue;
            }
            self.xml.open(element, &[]);
            blocks.iter().for_each(|block| self.action(block));
            for &(number, timer) in &timers {
                if element == "onentry" { self.start_timer(number, timer) } else { self.stop_timer(number) }
            }
            if is_awaited {
                self.xml.empty("raise", &[("event", &transition::signal_event(&signal))]);
            }
            for block in during {
                self.xml.script("a block that runs on every tick", &format!("during {{ {} }}", block.text));
            }
            self.xml.close();
        }
        self.transitions(index).for_each(|(number, transition)| self.transition(number, transition));
    }

    fn docs(&mut self, state: usize) {
        let lines = self.outline.states[state].docs.lines();
        lines.filter(|line| !line.is_empty()).for_each(|line| self.xml.comment(line));
    }

    fn transitions(&self, source: usize) -> impl Iterator<Item = (usize, &'a Transition)> + use<'a> {
        self.outline.transitions.iter().enumerate().filter(move |(_, transition)| transition.source == source)
    }

    fn initial(&self, index: usize) -> Vec<Target> {
        let state = &self.outline.states[index];
        if state.initial.is_empty() { self.default_children(index) } else { state.initial.clone() }
    }

    /// Where a history with no default of its own leads. SCXML wants that spelt out.
    fn fresh_start(&self, owner: usize) -> Vec<Target> {
        match self.outline.states[owner].initial[..] {
            [Target::History(history)] if self.outline.histories[history].owner == owner => {
                let default = &self.outline.histories[history].default;
                if default.is_empty() { self.default_children(owner) } else { default.clone() }
            }
            _ => self.initial(owner),
        }
    }

    fn default_children(&self, index: usize) -> Vec<Target> {
        let state = &self.outline.states[index];
        let count = if state.kind == StateKind::Parallel { usize::MAX } else { 1 };
        state.children.iter().take(count).map(|&child| Target::State(child)).collect()
    }

    fn names(&self, targets: &[Target]) -> String {
        let names = targets.iter().map(|&target| match target {
            Target::State(state) => self.ids[state].as_str(),
            Target::History(history) => self.outline.histories[history].name,
        });
        Vec::from_iter(names).join(" ")
    }

    /// `state` and its ancestors, innermost first.
    fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(state), |&state| self.outline.states[state].parent)
    }

    /// Whether a timer can be running beside a `send!`, or beside a timer that started at another time.
    fn timers_can_tie(&self) -> bool {
        let timers =
            Vec::from_iter(self.outline.transitions.iter().filter(|transition| is_timer(transition)));
        let overlap = |one: &Transition, other: &Transition| {
            let (a, b) = (one.source, other.source);
            let shared =
                self.lineage(a).find(|&outer| self.lineage(b).any(|state| state == outer)).unwrap_or(ROOT);
            match a == b {
                true => one.trigger == Trigger::Every || other.trigger == Trigger::Every,
                false => {
                    shared == a || shared == b || self.outline.states[shared].kind == StateKind::Parallel
                }
            }
        };
        (!timers.is_empty() && !self.sent.is_empty())
            || (0..timers.len())
                .any(|index| timers[..index].iter().any(|other| overlap(timers[index], other)))
    }
}

fn is_timer(transition: &Transition) -> bool {
    matches!(transition.trigger, Trigger::After | Trigger::Every)
}
