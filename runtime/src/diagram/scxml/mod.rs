//! Writes a chart as SCXML: here its states, and in the other files what they hold.

mod code;
mod content;
mod ids;
mod transition;
mod xml;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};

use super::{Diagram, chart};
use crate::Vocabulary;
use crate::outline::{Code, Outline, Semantics, StateKind, Target, Transition, Trigger};
use ids::Ids;

const ROOT: usize = 0;

pub(super) fn document(diagram: &Diagram) -> String {
    let Diagram { outline, vocabulary, active } = diagram;
    let mut ids = Ids::new(outline);
    // A `<cancel>` may come before the `<send>`s that it names, so a draft counts them.
    let mut draft = Export::new(outline, vocabulary, &ids);
    draft.root();
    let Export { sent, cancelled, .. } = draft;
    for (event, &count) in sent.iter().filter(|(event, _)| cancelled.contains(*event)) {
        ids.add_sends(event, count);
    }

    let mut export = Export::new(outline, vocabulary, &ids);
    let timers = outline.transitions.iter().filter(|transition| is_timer(transition));
    export.has_sends = sent.len() > timers.count();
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
    ids: &'a Ids,
    /// How many `<send>`s to the chart itself have been written for each event.
    sent: BTreeMap<String, usize>,
    cancelled: BTreeSet<String>,
    /// Whether the chart sends itself anything but its timers' events.
    has_sends: bool,
    xml: xml::Writer,
}

impl<'a> Export<'a> {
    fn new(outline: &'a Outline, vocabulary: &'a Vocabulary, ids: &'a Ids) -> Self {
        let (sent, cancelled, xml) = Default::default();
        Self { outline, vocabulary, ids, sent, cancelled, has_sends: false, xml }
    }

    fn root(&mut self) {
        let (outline, root) = (self.outline, &self.outline.states[ROOT]);
        let is_final = |state: &usize| outline.states[*state].kind == StateKind::Final;
        let initial = self.initial(ROOT);
        self.xml.open(
            "scxml",
            &[
                ("xmlns", "http://www.w3.org/2005/07/scxml"),
                ("version", "1.0"),
                // The default data model has no operators and no scripts.
                ("datamodel", "ecmascript"),
                ("name", &ids::legal_id(outline.name)),
                ("initial", &self.names(&initial)),
            ],
        );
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
        self.xml.open("state", &[("id", &self.ids.states[ROOT])]);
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
        self.mark_renamed(state.name, &self.ids.states[index]);
        let initial = self.names(&state.initial);
        let is_attribute = state.kind == StateKind::State && state.initial_action.is_none();
        self.xml.open(
            element,
            &[("id", &self.ids.states[index]), ("initial", if is_attribute { &initial } else { "" })],
        );
        self.docs(index);
        if state.kind == StateKind::Parallel && !initial.is_empty() {
            self.xml.open("onentry", &[]);
            self.xml.script("where a parallel state starts", &format!("initial {initial}"));
            self.xml.close();
        } else if state.initial_action.is_some() {
            self.xml.open("initial", &[]);
            self.default_transition(&self.initial(index), state.initial_action.as_ref());
        }
        let histories = outline.histories.iter().zip(&self.ids.histories);
        for (history, id) in histories.filter(|(history, _)| history.owner == index) {
            let depth = if history.is_deep { "deep" } else { "shallow" };
            self.mark_renamed(history.name, id);
            self.xml.open("history", &[("id", id), ("type", depth)]);
            let targets =
                if history.default.is_empty() { self.fresh_start(index) } else { history.default.clone() };
            self.default_transition(&targets, history.default_action.as_ref());
        }
        self.behaviour(index);
        state.children.iter().for_each(|&child| self.state(child));
        self.xml.close();
    }

    fn mark_renamed(&mut self, name: &str, written: &str) {
        if name != written {
            self.xml.mark(&format!("the name {name}, which is {written} here"));
        }
    }

    fn event_name(&mut self, name: &str) -> String {
        let legal = ids::legal_event(name);
        self.mark_renamed(name, &legal);
        legal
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
                if element == "onentry" {
                    self.start_timer(number, timer)
                } else {
                    self.cancel(&content::timer_event(number))
                }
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
            Target::State(state) => self.ids.states[state].as_str(),
            Target::History(history) => self.ids.histories[history].as_str(),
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
        (!timers.is_empty() && self.has_sends)
            || (0..timers.len())
                .any(|index| timers[..index].iter().any(|other| overlap(timers[index], other)))
    }
}

fn is_timer(transition: &Transition) -> bool {
    matches!(transition.trigger, Trigger::After | Trigger::Every)
}
