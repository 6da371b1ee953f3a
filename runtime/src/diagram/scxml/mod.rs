//! Writes a chart as SCXML: here its states, and in the other files what they hold.

mod condition;
mod content;
mod expression;
mod ids;
mod tasks;
mod transition;
mod xml;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};

use walkon_model::{
    Call, Chart, Kind, Purpose, ROOT, Semantics, Signal, SignalKind, StateId, Target, Transition,
};

use super::chart::semantics;
use crate::Vocabulary;
use ids::{Ids, timer_event};

#[inline]
pub(super) fn document(chart: &Chart, vocabulary: &Vocabulary, active: &[&str]) -> String {
    let mut ids = Ids::new(chart);
    // A `<cancel>` may come before the `<send>`s that it names, so a draft counts them.
    let mut draft = Export::new(chart, vocabulary, &ids);
    draft.root();
    let Export { sent, cancelled, .. } = draft;
    for (event, &count) in &sent {
        if cancelled.contains(event) {
            ids.add_sends(event, count);
        }
    }

    let mut export = Export::new(chart, vocabulary, &ids);
    export.has_sends = sent.len() > timers(chart).len();
    export.xml.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    if !active.is_empty() {
        export.xml.comment(&format!("Active: {}", active.join(" ")));
    }
    export.root();
    export.xml.text
}

struct Export<'a> {
    chart: &'a Chart,
    vocabulary: &'a Vocabulary,
    ids: &'a Ids,
    awaited: Vec<Signal>,
    /// How many `<send>`s to the chart itself have been written for each event.
    sent: BTreeMap<String, usize>,
    cancelled: BTreeSet<String>,
    /// Whether the chart sends itself anything but its timers' events.
    has_sends: bool,
    xml: xml::Writer,
}

impl<'a> Export<'a> {
    #[inline]
    fn new(chart: &'a Chart, vocabulary: &'a Vocabulary, ids: &'a Ids) -> Self {
        let (awaited, (sent, cancelled, xml)) = (chart.awaited_signals(), Default::default());
        Self { chart, vocabulary, ids, awaited, sent, cancelled, has_sends: false, xml }
    }

    #[inline]
    fn root(&mut self) {
        let (chart, root) = (self.chart, &self.chart[ROOT]);
        self.xml.open(
            "scxml",
            &[
                ("xmlns", "http://www.w3.org/2005/07/scxml"),
                ("version", "1.0"),
                // The default data model has no operators and no scripts.
                ("datamodel", "ecmascript"),
                ("name", &ids::legal_id(&root.label)),
                ("initial", &self.names_or_children(&root.initial, ROOT)),
            ],
        );
        self.docs(ROOT);
        if chart.semantics != Semantics::Scxml {
            self.xml.script("STATEMATE's step algorithm", semantics(chart.semantics));
        }
        if self.timers_can_tie() {
            self.xml.mark("timers that are due at one instant fire in document order in the chart, and here in the order of starting");
        }
        if let Some(action) = &root.initial_action {
            self.xml.script("an action on the chart's first transition", action.written());
        }
        let has_blocks =
            [&root.entry, &root.exit, &root.advance, &root.during].iter().any(|blocks| !blocks.is_empty())
                || root.restarts;
        if !has_blocks && root.transitions.is_empty() && !root.children.is_empty() {
            root.children.iter().for_each(|&child| self.state(child));
            return self.xml.close();
        }
        // `<scxml>` can hold no behaviour, so a state stands for the chart. A final in it would not finish the chart.
        let is_final = |state: &StateId| chart[*state].kind == Kind::Final;
        let starts_finished = match &root.initial[..] {
            [] => root.children.first().is_some_and(is_final),
            [only] => is_final(&only.state),
            _ => false,
        };
        if root.children.iter().any(is_final) && (starts_finished || !root.exit.is_empty()) {
            self.xml
                .script("the chart's own blocks run around its final states", "entry and exit of the chart");
        }
        self.xml.open("state", &[("id", &self.ids.states[ROOT.0])]);
        self.behaviour(ROOT);
        root.children.iter().filter(|child| !is_final(child)).for_each(|&child| self.state(child));
        self.xml.close();
        chart.finals_of(ROOT).into_iter().for_each(|child| self.state(child));
        self.xml.close();
    }

    #[inline]
    fn state(&mut self, id: StateId) {
        let (chart, state, ids) = (self.chart, &self.chart[id], self.ids);
        let element = match state.kind {
            Kind::State => "state",
            Kind::Parallel => "parallel",
            Kind::Final => "final",
        };
        self.mark_renamed(&state.label, &ids.states[id.0]);
        let initial = self.names(&state.initial);
        let is_attribute = state.kind == Kind::State && state.initial_action.is_none();
        self.xml.open(
            element,
            &[("id", &ids.states[id.0]), ("initial", if is_attribute { &initial } else { "" })],
        );
        self.docs(id);
        if state.kind == Kind::Parallel && !initial.is_empty() {
            self.xml.open("onentry", &[]);
            self.xml.script("where a parallel state starts", &format!("initial {initial}"));
            self.xml.close();
        } else if state.initial_action.is_some() {
            self.xml.open("initial", &[]);
            self.default_transition(id, &state.initial, state.initial_action.as_ref());
        }
        for &number in &state.histories {
            let (history, name) = (&chart[number], &ids.histories[number.0]);
            self.mark_renamed(&history.label, name);
            self.xml
                .open("history", &[("id", name), ("type", if history.deep { "deep" } else { "shallow" })]);
            self.default_transition(id, chart.history_default(number), history.default_action.as_ref());
        }
        self.behaviour(id);
        state.children.iter().for_each(|&child| self.state(child));
        self.xml.close();
    }

    #[inline]
    fn mark_renamed(&mut self, name: &str, written: &str) {
        if name != written {
            self.xml.mark(&format!("the name {name}, which is {written} here"));
        }
    }

    #[inline]
    fn event_name(&mut self, name: &str) -> String {
        let legal = ids::legal_event(name);
        self.mark_renamed(name, &legal);
        legal
    }

    /// Fills and closes an `<initial>` or a `<history>` of `owner`.
    #[inline]
    fn default_transition(&mut self, owner: StateId, targets: &[Target], action: Option<&Call>) {
        self.xml.open("transition", &[("target", &self.names_or_children(targets, owner))]);
        if let Some(action) = action {
            self.action(action);
        }
        self.xml.close();
        self.xml.close();
    }

    #[inline]
    fn behaviour(&mut self, id: StateId) {
        let state = &self.chart[id];
        let (mut timers, clauses) = (state.timed(), self.clauses(id));
        timers.retain(|timer| timer.purpose == Purpose::Transition);
        for (element, kind, blocks, advance, during) in [
            ("onentry", SignalKind::Entered, &state.entry, &state.advance[..], &state.during[..]),
            ("onexit", SignalKind::Exited, &state.exit, &[], &[]),
        ] {
            let signal = Signal { kind, state: id };
            let is_awaited = self.awaited.contains(&signal);
            let clauses = if kind == SignalKind::Entered { &clauses[..] } else { &[] };
            if blocks.is_empty()
                && timers.is_empty()
                && advance.is_empty()
                && during.is_empty()
                && clauses.is_empty()
                && !is_awaited
            {
                continue;
            }
            self.xml.open(element, &[]);
            clauses.iter().for_each(|clause| self.xml.script("a part of a task or a decision", clause));
            blocks.iter().for_each(|block| self.action(block));
            for timer in &timers {
                match kind {
                    SignalKind::Entered => {
                        if timer.timer().is_some_and(|timer| timer.is_staggered) {
                            self.xml.mark("a staggered first period, which is a whole one here");
                        }
                        self.start_timer(timer);
                    }
                    _ => self.cancel(&timer_event(timer.id)),
                }
            }
            if is_awaited {
                self.xml.empty("raise", &[("event", &self.ids.signal_event(signal))]);
            }
            for block in advance {
                let text = format!("advance {{ {} }}", block.written());
                self.xml.script("a block that runs whenever time has passed", &text);
            }
            for block in during {
                let text = format!("during {{ {} }}", block.written());
                self.xml.script("a block that runs on every tick", &text);
            }
            self.xml.close();
        }
        for transition in &state.transitions {
            if transition.purpose == Purpose::Transition {
                self.transition(transition);
            } else if transition.is_next_step() {
                self.next_step(transition);
            }
        }
    }

    #[inline]
    fn docs(&mut self, state: StateId) {
        let docs = self.chart[state].docs_text();
        docs.lines().filter(|line| !line.is_empty()).for_each(|line| self.xml.comment(line));
    }

    #[inline]
    fn names(&self, targets: &[Target]) -> String {
        let names = targets.iter().map(|target| match target.history {
            Some(history) => self.ids.histories[history.0].as_str(),
            None => self.ids.states[target.state.0].as_str(),
        });
        Vec::from_iter(names).join(" ")
    }

    /// Without `targets`, the children that `owner` starts in. SCXML wants those spelt out.
    #[inline]
    fn names_or_children(&self, targets: &[Target], owner: StateId) -> String {
        if !targets.is_empty() {
            return self.names(targets);
        }
        let count = if self.chart[owner].kind == Kind::Parallel { usize::MAX } else { 1 };
        let children = self.chart[owner].children.iter().take(count);
        Vec::from_iter(children.map(|child| self.ids.states[child.0].as_str())).join(" ")
    }

    /// Whether a timer can be running beside a `send!`, or beside a timer that started at another time.
    #[inline]
    fn timers_can_tie(&self) -> bool {
        let timers = timers(self.chart);
        let overlap = |one: &Transition, other: &Transition| {
            if one.source == other.source {
                return repeats(one) || repeats(other);
            }
            let shared = self.chart.common_ancestor(one.source, other.source);
            shared == one.source || shared == other.source || self.chart[shared].kind == Kind::Parallel
        };
        (!timers.is_empty() && self.has_sends)
            || (0..timers.len())
                .any(|index| timers[..index].iter().any(|other| overlap(timers[index], other)))
    }
}

#[inline]
fn timers(chart: &Chart) -> Vec<&Transition> {
    let mut timers = chart.transitions();
    timers.retain(|transition| transition.timer().is_some() && transition.purpose == Purpose::Transition);
    timers
}

/// Whether `transition` is an `every`.
#[inline]
fn repeats(transition: &Transition) -> bool {
    transition.timer().is_some_and(|timer| timer.repeats)
}
