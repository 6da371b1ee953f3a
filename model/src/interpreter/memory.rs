//! What a chart remembers between calls.

use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use crate::chart::Chart;
use crate::code::{ROOT, StateId};
use crate::mark::{Mark, MarkKind};
use crate::task::Ending;
use crate::transition::{Signal, TransitionId};

/// An event, and the state that alone hears it. That is the chart itself, unless a private sub-chart has made it.
#[derive(Clone)]
pub struct Addressed<E> {
    pub event: E,
    pub audience: StateId,
}

/// Something that a transition can react to.
#[derive(Clone)]
pub enum Stimulus<E> {
    Event(Addressed<E>),
    /// A deferred event that has returned from this place among the others.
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
    /// By state.
    pub is_active: Vec<bool>,
    /// For each history, what was active when its state was last exited.
    pub histories: Vec<Option<Vec<bool>>>,
    /// For each transition, the time left on its timer while that runs.
    pub timers: Vec<Option<Duration>>,
    /// The same when its state was last exited, for a `resume`.
    pub kept_timers: Vec<Option<Duration>>,
    /// For each state, how long it has been active since it was last entered afresh.
    pub elapsed: Vec<Duration>,
    /// A state's marks stay when it is exited, until it is entered afresh.
    pub marks: Vec<Mark>,
    /// Each with the state that holds it, until that is exited.
    pub deferred: Vec<(Addressed<E>, Option<StateId>)>,
    /// Each with the time left, or none until the next tick begins.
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

    /// Counts `time` down, which must be no more than is left.
    pub fn elapse(&mut self, time: Duration) {
        let sent = self.sent.iter_mut().map(|(_, left)| left);
        self.timers.iter_mut().chain(sent).flatten().for_each(|left| *left -= time);
        for (elapsed, _) in self.elapsed.iter_mut().zip(&self.is_active).filter(|(_, is_active)| **is_active)
        {
            *elapsed = elapsed.saturating_add(time);
        }
    }
}
