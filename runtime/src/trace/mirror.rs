//! A recorder's mirror of one chart: its model, its queues and the latest entry about each of its parts.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use walkon_model::{Chart, Implied, Kind, Purpose, SignalKind, StateId, Transition, Trigger, Verb};

use super::{StateRef, Text, TransitionRef};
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
    pub tasks: Vec<Task>,
    pub transitions: Vec<Latest>,
    pub waiting: VecDeque<Waiting>,
}

/// What is known of one state as a task, and as a `select`.
#[derive(Clone, Default)]
pub(super) struct Task {
    pub is_active: bool,
    /// Whether its last choice found no child.
    pub is_idle: bool,
    pub ended: Option<u64>,
    pub choice: Option<u64>,
    /// The latest entry of a `reconsider`.
    pub asked: Option<u64>,
    /// The transition and arm that have asked again since, and get a line only if something new comes of it.
    pub polled: Option<(usize, usize)>,
}

/// The latest entries about one transition.
pub(super) struct Latest {
    pub timer: Option<u64>,
    /// By arm.
    pub taken: Vec<Option<u64>>,
    /// By guard.
    pub refused: Vec<Option<u64>>,
    /// By arm and clause.
    pub held: BTreeMap<(usize, usize), u64>,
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
                held: BTreeMap::new(),
            });
        }
        let (entered, exited) = (vec![None; chart.states.len()], vec![None; chart.states.len()]);
        let tasks = vec![Task::default(); chart.states.len()];
        Self { slot, outline, chart, triggers, entered, exited, tasks, transitions, waiting: VecDeque::new() }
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
        let own = &self.tasks[transition.source.0];
        match transition.trigger {
            _ if transition.purpose == Purpose::Implied(Implied::Reconsider) => own.asked,
            _ if transition.is_implied() => match transition.arms[0].verb {
                Some(Verb::Complete(parallel)) => {
                    self.chart[parallel].children.iter().map(|region| self.tasks[region.0].ended).max()?
                }
                _ => own.ended,
            },
            Trigger::Event(_) => event,
            Trigger::Timer(_) => self.transitions[transition.id.0].timer,
            Trigger::Signal(signal) => match signal.kind {
                SignalKind::Entered => self.entered[signal.state.0],
                SignalKind::Exited => self.exited[signal.state.0],
                SignalKind::Done => self.tasks[signal.state.0].ended.or(self.completion_of(signal.state)),
            },
            Trigger::Eventless { .. } | Trigger::None => self.entered[transition.source.0],
        }
    }

    /// What started the timer of `transition`.
    #[inline]
    pub fn start_of(&self, transition: &Transition) -> Option<u64> {
        match transition.purpose {
            Purpose::Retry => self.tasks[transition.source.0].ended,
            Purpose::Cooldown { .. } => self.exited[transition.source.0],
            _ => self.entered[transition.source.0],
        }
    }

    #[inline]
    pub fn active_child(&self, state: StateId) -> Option<StateId> {
        self.chart[state].children.iter().copied().find(|child| self.tasks[child.0].is_active)
    }

    #[inline]
    pub fn state(&self, state: StateId) -> StateRef {
        StateRef { index: state.0, name: self.chart[state].label.clone() }
    }

    /// A `requires`, `cooldown` or `commit`, with its condition.
    #[inline]
    pub fn clause(&self, clause: &Transition) -> TransitionRef {
        TransitionRef::new(&self.chart, clause, None, self.chart.guarded_trigger_text(clause).into())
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
        let trigger = if arm.is_none() || (transition.written_guards().is_empty() && !transition.is_hold()) {
            self.triggers[transition.id.0].into()
        } else {
            self.chart.taken_text(transition).into()
        };
        TransitionRef::new(&self.chart, transition, arm, trigger)
    }
}

impl TransitionRef {
    #[inline]
    pub(super) fn new(chart: &Chart, transition: &Transition, arm: Option<usize>, trigger: Text) -> Self {
        let (mut targets, mut verbs) = (Vec::new(), Vec::new());
        for (index, each) in transition.arms.iter().enumerate() {
            if arm.is_none_or(|arm| arm == index) {
                targets.extend(each.targets.iter().map(|target| chart.label_of(target).clone()));
                verbs.extend(each.verb_text().map(Text::from));
            }
        }
        Self {
            index: transition.id.0,
            arm,
            source: chart[transition.source].label.clone(),
            trigger,
            targets,
            verbs,
            file: transition.location.file.clone(),
            line: transition.location.line,
        }
    }
}
