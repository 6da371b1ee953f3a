//! A recorder's mirror of one chart: its model, its queues and the latest entry about each of its parts.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use walkon_model::{Chart, Kind, SignalKind, StateId, Transition, Trigger};

use super::{Text, TransitionRef};
use crate::embedded::{self, Captions};
use crate::host::detail::Origin;

/// A recorder does not see what an error drops, so it must forget waiting events by itself.
const MAX_WAITING: usize = 1024;

/// Entries go by their ids.
pub(super) struct ChartMirror {
    pub slot: Option<&'static str>,
    pub outline: &'static str,
    pub chart: Chart,
    /// The text of each transition's trigger, kept so that an entry need not allocate one.
    triggers: Vec<&'static str>,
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

impl ChartMirror {
    #[inline]
    pub fn new(slot: Option<&'static str>, outline: &'static str) -> Self {
        let embedded = embedded::decode(outline);
        let (captions, chart) = (Captions::of(&embedded), embedded.chart);
        let (mut triggers, mut transitions) = (Vec::new(), Vec::new());
        for transition in chart.transitions() {
            triggers.push(captions.get(&chart.trigger_text(transition)).unwrap_or_default());
            transitions.push(Latest {
                timer: None,
                taken: vec![None; transition.arms.len().max(1)],
                refused: vec![None; transition.written_guards().len()],
            });
        }
        let (entered, exited) = (vec![None; chart.states.len()], vec![None; chart.states.len()]);
        Self { slot, outline, chart, triggers, entered, exited, transitions, waiting: VecDeque::new() }
    }

    #[inline]
    pub fn store(&mut self, origin: Origin, stimulus: Stimulus, due: Duration) {
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Waiting { origin, stimulus, due });
    }

    /// Removes the stored `event`, and returns the entry that stored it.
    #[inline]
    pub fn fetch(&mut self, origin: Origin, event: &str, now: Duration) -> Option<u64> {
        let is_like = |other: &Waiting| other.origin == origin && other.stimulus.event == event;
        let is_due = |other: &Waiting| is_like(other) && (origin != Origin::Sent || other.due == now);
        let index =
            self.waiting.iter().position(is_due).or_else(|| self.waiting.iter().rposition(is_like))?;
        self.waiting.remove(index)?.stimulus.cause
    }

    /// Removes the stored `event`, which `newer` others follow. Where the mirror's order is not the
    /// machine's, it removes the oldest that reads the same.
    #[inline]
    pub fn forget(&mut self, origin: Origin, event: &str, newer: usize) {
        let stored = || (0..self.waiting.len()).filter(|&index| self.waiting[index].origin == origin);
        let is_like = |&index: &usize| self.waiting[index].stimulus.event == event;
        if let Some(index) = stored().nth_back(newer).filter(is_like).or_else(|| stored().find(is_like)) {
            self.waiting.remove(index);
        }
    }

    /// What triggered `transition`, given the entry of the event at hand.
    #[inline]
    pub fn trigger_of(&self, transition: &Transition, event: Option<u64>) -> Option<u64> {
        match transition.trigger {
            Trigger::Event(_) => event,
            Trigger::Timer(_) => self.transitions[transition.id.0].timer,
            Trigger::Signal(signal) => match signal.kind {
                SignalKind::Entered => self.entered[signal.state.0],
                SignalKind::Exited => self.exited[signal.state.0],
                SignalKind::Done => self.completion_of(signal.state),
            },
            Trigger::Eventless { .. } | Trigger::None => self.entered[transition.source.0],
        }
    }

    /// The latest entry of a final state that completes `state`, or one of its regions.
    #[inline]
    fn completion_of(&self, state: StateId) -> Option<u64> {
        let parent = &self.chart[state];
        let each = parent.children.iter().map(|&child| match self.chart[child].kind {
            Kind::Final => self.entered[child.0],
            _ if parent.kind == Kind::Parallel => self.completion_of(child),
            _ => None,
        });
        each.max().flatten()
    }

    /// With an `arm`, the trigger has the guards that let it through.
    #[inline]
    pub fn describe(&self, transition: &Transition, arm: Option<usize>) -> TransitionRef {
        let trigger = if arm.is_none() || transition.written_guards().is_empty() {
            self.triggers[transition.id.0].into()
        } else {
            self.chart.guarded_trigger_text(transition).into()
        };
        TransitionRef::new(&self.chart, transition, arm, trigger)
    }
}

impl TransitionRef {
    #[inline]
    pub(super) fn new(chart: &Chart, transition: &Transition, arm: Option<usize>, trigger: Text) -> Self {
        let mut targets = Vec::new();
        for (index, each) in transition.arms.iter().enumerate() {
            if arm.is_none_or(|arm| arm == index) {
                targets.extend(each.targets.iter().map(|target| chart.label_of(target).clone()));
            }
        }
        Self {
            index: transition.id.0,
            arm,
            source: chart[transition.source].label.clone(),
            trigger,
            targets,
            file: transition.location.file.clone(),
            line: transition.location.line,
        }
    }
}
