//! Keeps a private sub-chart's events from reaching the rest of the chart.
//!
//! Each stored or queued event has an *audience*: the node of the only state that receives it, or 0 for the whole
//! chart. A chart without private sub-charts stores no audiences.

use core::ops::Range;

use heapless::Deque;

use super::effects::{Envelope, Queue, RaiseQueue, Refusal, Signal};
use super::shape::Shape;
use crate::StepErrorKind;

/// The range of nodes for code that belongs to the chart itself, not to a private sub-chart.
pub const WHOLE_CHART: Range<u16> = 0..u16::MAX;

/// How a machine stores an event's audience: as a `u16`, or as `()` if it is always the whole chart.
pub trait Audience: Copy {
    /// The state numbered `node`.
    fn of(node: u16) -> Self;

    /// Its state's number.
    fn node(self) -> u16;
}

impl Audience for () {
    #[inline]
    fn of(_: u16) {}

    #[inline]
    fn node(self) -> u16 {
        0
    }
}

impl Audience for u16 {
    #[inline]
    fn of(node: u16) -> Self {
        node
    }

    #[inline]
    fn node(self) -> u16 {
        self
    }
}

/// Whether the state numbered `node` hears an event for `audience`.
#[inline]
#[must_use]
pub fn hears<M: Shape>(node: u16, audience: u16) -> bool {
    audience == 0 || (audience..M::NODES[usize::from(audience)].end).contains(&node)
}

/// The queue of a chart that has private sub-charts.
pub struct PrivateQueue<E, const N: usize> {
    signals: RaiseQueue<E, N>,
    /// One for each signal.
    audiences: Deque<u16, N>,
    /// The audience of the event being handled.
    audience: u16,
    speaker: Range<u16>,
}

impl<E, const N: usize> Queue<E> for PrivateQueue<E, N> {
    const CAPACITY: usize = N;

    fn new() -> Self {
        Self { signals: RaiseQueue::new(), audiences: Deque::new(), audience: 0, speaker: WHOLE_CHART }
    }

    fn push(&mut self, signal: Signal<E>) {
        // Both fill up together, and `signals` reports it.
        self.audiences.push_back(self.speaker.start).ok();
        self.signals.push(signal);
    }

    fn pop(&mut self) -> Option<Signal<E>> {
        self.audience = self.audiences.pop_front().unwrap_or(0);
        self.signals.pop()
    }

    fn waiting(&self) -> usize {
        self.signals.waiting()
    }

    fn signals<'a>(&'a self) -> impl Iterator<Item = &'a Signal<E>>
    where
        E: 'a,
    {
        self.signals.signals()
    }

    fn refuse(&mut self, kind: StepErrorKind, limit: usize) {
        self.signals.refuse(kind, limit);
    }

    fn refusal(&self) -> Option<Refusal> {
        self.signals.refusal()
    }

    fn open(&mut self, envelope: Envelope) {
        self.audience = envelope.audience;
        self.signals.open(envelope);
    }

    fn envelope(&self) -> Envelope {
        Envelope { audience: self.audience, ..self.signals.envelope() }
    }

    fn speak_for(&mut self, nodes: Range<u16>) {
        self.speaker = nodes;
    }

    fn speaker(&self) -> Range<u16> {
        self.speaker.clone()
    }
}
