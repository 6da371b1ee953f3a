//! What a recorder remembers of one chart, to name its parts and to find causes.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::time::Duration;

use super::{Text, TransitionRef};
use crate::host::detail::Origin;
use crate::outline::{Outline, StateKind, Target, Trigger, read};

/// A recorder does not see `cancel!`, so it must forget waiting events by itself.
const MAX_WAITING: usize = 1024;

/// Entries go by their ids.
pub(super) struct Lane {
    pub slot: Option<&'static str>,
    pub text: &'static str,
    pub outline: Outline,
    /// The latest entry and exit of each state.
    pub entered: Vec<Option<u64>>,
    pub exited: Vec<Option<u64>>,
    pub transitions: Vec<Latest>,
    pub waiting: VecDeque<Waiting>,
}

/// The latest entries about one transition.
pub(super) struct Latest {
    pub timer: Option<u64>,
    /// By arm.
    pub taken: Vec<Option<u64>>,
    /// By guard.
    pub refused: Vec<Option<u64>>,
}

/// An event, and the entry that a reaction to it is put down to.
#[derive(Clone)]
pub(super) struct Stimulus {
    pub event: Text,
    pub cause: Option<u64>,
}

/// An event that the chart has stored.
pub(super) struct Waiting {
    pub origin: Origin,
    pub stimulus: Stimulus,
    pub due: Duration,
}

impl Lane {
    pub fn new(slot: Option<&'static str>, text: &'static str) -> Self {
        let outline = read::outline(text);
        let transitions = outline.transitions.iter().map(|transition| Latest {
            timer: None,
            taken: vec![None; transition.arms.len().max(1)],
            refused: vec![None; transition.guards.len()],
        });
        let (transitions, never) = (transitions.collect(), vec![None; outline.states.len()]);
        Self {
            slot,
            text,
            outline,
            entered: never.clone(),
            exited: never,
            transitions,
            waiting: VecDeque::new(),
        }
    }

    pub fn store(&mut self, origin: Origin, stimulus: Stimulus, due: Duration) {
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Waiting { origin, stimulus, due });
    }

    /// Removes the stored `event`, and returns the entry that stored it.
    pub fn fetch(&mut self, origin: Origin, event: &str, now: Duration) -> Option<u64> {
        let is_like = |other: &Waiting| other.origin == origin && other.stimulus.event == event;
        let is_due = |other: &Waiting| is_like(other) && (origin != Origin::Sent || other.due == now);
        let index =
            self.waiting.iter().position(is_due).or_else(|| self.waiting.iter().rposition(is_like))?;
        self.waiting.remove(index)?.stimulus.cause
    }

    /// What triggered transition number `index`, given the entry of the event at hand.
    pub fn trigger_of(&self, index: usize, event: Option<u64>) -> Option<u64> {
        let transition = &self.outline.transitions[index];
        match transition.trigger {
            Trigger::Event(_) | Trigger::Defer(_) => event,
            Trigger::After | Trigger::Every => self.transitions[index].timer,
            Trigger::Entered(state) => self.entered[state],
            Trigger::Exited(state) => self.exited[state],
            Trigger::Done(state) => self.completion_of(state),
            Trigger::Eventless => self.entered[transition.source],
        }
    }

    /// The latest entry of a final state that completes `state`, or one of its regions.
    fn completion_of(&self, state: usize) -> Option<u64> {
        let (states, parent) = (&self.outline.states, &self.outline.states[state]);
        let each = parent.children.iter().map(|&child| match states[child].kind {
            StateKind::Final => self.entered[child],
            _ if parent.kind == StateKind::Parallel => self.completion_of(child),
            _ => None,
        });
        each.max().flatten()
    }
}

/// Transition number `index`. With an `arm`, its trigger has the guards that let it through.
pub(super) fn describe(outline: &Outline, index: usize, arm: Option<usize>) -> TransitionRef {
    let transition = &outline.transitions[index];
    let trigger = if arm.is_none() || transition.guards.is_empty() {
        transition.trigger_text.into()
    } else {
        let guards = Vec::from_iter(transition.guards.iter().map(|guard| guard.text)).join(" and ");
        let link = if transition.trigger_text == "when" { "" } else { " if" };
        format!("{}{link} {guards}", transition.trigger_text).into()
    };
    let arms = transition.arms.iter().enumerate().filter(|(each, _)| arm.is_none_or(|arm| arm == *each));
    let targets = arms.flat_map(|(_, arm)| &arm.targets).map(|target| match *target {
        Target::State(state) => outline.states[state].name.into(),
        Target::History(history) => outline.histories[history].name.into(),
    });
    TransitionRef {
        index,
        arm,
        source: outline.states[transition.source].name.into(),
        trigger,
        targets: targets.collect(),
        file: transition.location.file.into(),
        line: transition.location.line,
    }
}
