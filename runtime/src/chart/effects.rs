//! Where a step puts the events that it raises and emits.

use heapless::Deque;

use crate::Host;

/// What actions can do besides changing data.
pub trait Effects<E> {
    /// `raise!`: queues `event` for this chart.
    fn raise(&mut self, event: E);

    /// `emit!`: gives `event` to the host.
    fn emit(&mut self, event: E);

    /// Queues the completion of the state numbered `node`.
    fn done(&mut self, node: u16);
}

/// Something that a chart has yet to react to in this step.
pub enum Signal<E> {
    Event(E),
    Done(u16),
}

/// A chart's internal queue. It lives on the stack for one step.
pub trait Queue<E> {
    const CAPACITY: usize;

    fn new() -> Self;
    fn push(&mut self, signal: Signal<E>);
    fn pop(&mut self) -> Option<Signal<E>>;
    fn waiting(&self) -> usize;
    /// How many signals found no room.
    fn refused(&self) -> usize;
}

/// The queue of a chart that never queues anything.
impl<E> Queue<E> for () {
    const CAPACITY: usize = 0;

    #[inline]
    fn new() {}

    #[inline]
    fn push(&mut self, _: Signal<E>) {}

    #[inline]
    fn pop(&mut self) -> Option<Signal<E>> {
        None
    }

    #[inline]
    fn waiting(&self) -> usize {
        0
    }

    #[inline]
    fn refused(&self) -> usize {
        0
    }
}

/// A queue with room for `N` signals.
pub struct RaiseQueue<E, const N: usize> {
    signals: Deque<Signal<E>, N>,
    refused: usize,
}

impl<E, const N: usize> Queue<E> for RaiseQueue<E, N> {
    const CAPACITY: usize = N;

    #[inline]
    fn new() -> Self {
        Self { signals: Deque::new(), refused: 0 }
    }

    #[inline]
    fn push(&mut self, signal: Signal<E>) {
        if self.signals.push_back(signal).is_err() {
            self.refused = self.refused.saturating_add(1);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<Signal<E>> {
        self.signals.pop_front()
    }

    #[inline]
    fn waiting(&self) -> usize {
        self.signals.len()
    }

    #[inline]
    fn refused(&self) -> usize {
        self.refused
    }
}

/// The effects of one step.
pub(super) struct Outbox<'a, H, Q> {
    pub host: &'a mut H,
    pub queue: &'a mut Q,
}

impl<E, H: Host<E>, Q: Queue<E>> Effects<E> for Outbox<'_, H, Q> {
    #[inline]
    fn raise(&mut self, event: E) {
        self.queue.push(Signal::Event(event));
    }

    #[inline]
    fn emit(&mut self, event: E) {
        self.host.emit(event);
    }

    #[inline]
    fn done(&mut self, node: u16) {
        self.queue.push(Signal::Done(node));
    }
}
