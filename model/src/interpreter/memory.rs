//! The state that an interpreted machine keeps between calls, and the stimuli that it queues.

use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use crate::chart::Chart;
use crate::code::{ROOT, StateId};
use crate::mark::{Mark, MarkKind};
use crate::task::Ending;
use crate::transition::{Signal, TransitionId};

/// The placeholder time left on a timer that a newer version of the chart has added, until the next step starts it.
pub const UNSTARTED: Duration = Duration::from_nanos(u64::MAX - 1);

/// An event and its *audience*, the state inside which it is heard. That is the root, unless a private sub-chart made
/// the event.
#[derive(Clone)]
pub struct Addressed<E> {
    pub event: E,
    pub audience: StateId,
}

/// Something that a transition can react to.
#[derive(Clone)]
pub enum Stimulus<E> {
    Event(Addressed<E>),
    /// A released deferred event, with the index that it had among the deferred events.
    Returned(Addressed<E>, usize),
    Signal(Signal),
    Timeout(TransitionId),
}

impl<E> Stimulus<E> {
    /// An event from the game.
    pub fn outside(event: E) -> Self {
        Self::Event(Addressed { event, audience: ROOT })
    }

    pub fn event(&self) -> Option<&E> {
        match self {
            Self::Event(own) | Self::Returned(own, _) => Some(&own.event),
            Self::Signal(_) | Self::Timeout(_) => None,
        }
    }
}

/// All that a chart remembers from one call to the next, besides its data.
#[derive(Clone)]
pub struct Memory<E> {
    /// Indexed by state.
    pub is_active: Vec<bool>,
    /// For each history, what was active when its state was last exited.
    pub histories: Vec<Option<Vec<bool>>>,
    /// For each transition, the time left on its timer while that runs.
    pub timers: Vec<Option<Duration>>,
    /// For each transition, the time left on its timer when its state was last exited, for a `resume`.
    pub kept_timers: Vec<Option<Duration>>,
    /// For each state, how long it has been active since it was last entered afresh.
    pub elapsed: Vec<Duration>,
    /// A state's marks stay when it is exited, until it is entered afresh.
    pub marks: Vec<Mark>,
    /// The deferred events, each with the state that holds it, or `None` once that state has been exited.
    pub deferred: Vec<(Addressed<E>, Option<StateId>)>,
    /// The events from `send!`, each with its time left, or `None` until the next tick begins.
    pub sent: Vec<(Addressed<E>, Option<Duration>)>,
    /// Only a synchronous chart keeps anything here between calls.
    pub queue: Vec<Stimulus<E>>,
}

impl<E> Memory<E> {
    pub fn new(chart: &Chart) -> Self {
        Self {
            is_active: vec![false; chart.states.len()],
            histories: vec![None; chart.histories.len()],
            timers: vec![None; chart.transitions().len()],
            kept_timers: vec![None; chart.transitions().len()],
            elapsed: vec![Duration::ZERO; chart.states.len()],
            marks: Vec::new(),
            deferred: Vec::new(),
            sent: Vec::new(),
            queue: Vec::new(),
        }
    }

    /// How the chart has finished, if it has.
    pub fn ending(&self, chart: &Chart) -> Option<Ending> {
        let end = chart.finals_of(ROOT).into_iter().find(|end| self.is_active[end.0]);
        let is_marked = |&ending: &Ending| self.marks.contains(&MarkKind::Ended(ending).of(ROOT));
        end.map(|end| chart.ending_of(end)).or_else(|| Ending::BOTH.into_iter().find(is_marked))
    }

    /// The time until the next timer or sent event is due.
    pub fn time_left(&self) -> Option<Duration> {
        let sent = self.sent.iter().map(|(_, left)| left);
        self.timers.iter().chain(sent).flatten().min().copied()
    }

    /// Advances the timers and stopwatches by `time`, which must not exceed the time left.
    pub fn elapse(&mut self, time: Duration) {
        let sent = self.sent.iter_mut().map(|(_, left)| left);
        self.timers.iter_mut().chain(sent).flatten().for_each(|left| *left -= time);
        for (elapsed, _) in self.elapsed.iter_mut().zip(&self.is_active).filter(|(_, is_active)| **is_active)
        {
            *elapsed = elapsed.saturating_add(time);
        }
    }
}
