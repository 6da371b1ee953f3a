//! Where a step puts the events that it raises and emits.

use heapless::Deque;

use crate::host::Note;
use crate::host::detail::{self, Detail, Origin};
use crate::{Host, StateId, StepErrorKind};

/// What actions can do besides changing data.
pub trait Effects<E> {
    /// `raise!`: queues `event` for this chart.
    fn raise(&mut self, event: E);

    /// `emit!`: gives `event` to the host.
    fn emit(&mut self, event: E);

    /// Queues what the chart calls signal number `code`: a state being done, entered or exited.
    fn signal(&mut self, code: u16);

    /// Notes that an event found no room in a store that holds `limit`.
    fn refuse(&mut self, kind: StepErrorKind, limit: usize);

    /// Tells a host that is watching.
    fn entered(&mut self, state: impl StateId);

    /// Tells a host that is watching.
    fn exited(&mut self, state: impl StateId);

    /// Tells a host that is recording. So do the methods below, which number transitions as the outline does.
    fn tell(&mut self, detail: Detail<'_, E>);

    /// The timer of `transition` has fallen due.
    #[inline(always)]
    fn timer(&mut self, transition: usize) {
        self.tell(Detail::Timer(transition));
    }

    /// An event that the chart sent itself has arrived.
    #[inline(always)]
    fn arrived(&mut self, event: &E) {
        self.tell(Detail::Handling { origin: Origin::Sent, event: Some(event), arrival: 0 });
    }

    /// What follows is about the event at `arrival` among those that are sensed together.
    #[inline(always)]
    fn attending(&mut self, arrival: usize) {
        self.tell(Detail::Attending(arrival));
    }

    /// A guard has said no. Returns that answer.
    #[inline(always)]
    fn refused(&mut self, transition: usize, guard: usize) -> bool {
        self.tell(Detail::Refused { transition, guard });
        false
    }

    /// A transition begins.
    #[inline(always)]
    fn taken(&mut self, transition: usize, arm: usize) {
        self.tell(Detail::Taken { transition, arm });
    }

    /// One of several transitions that are taken together goes on.
    #[inline(always)]
    fn resumed(&mut self, transition: usize) {
        self.tell(Detail::Resumed(transition));
    }

    /// The `during` blocks of the state numbered `node` come next.
    #[inline(always)]
    fn during(&mut self, node: usize) {
        self.tell(Detail::During(node));
    }
}

/// Something that a chart has yet to react to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signal<E> {
    /// One of the user's events.
    Event(E),
    /// Something that happened to a state or a timer, by the number that the chart gives it.
    Code(u16),
}

/// Events that found no room: where the first did not, and how many there were.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub kind: StepErrorKind,
    pub limit: usize,
    pub count: usize,
}

/// A chart's internal queue. It lives on the stack for one step.
pub trait Queue<E> {
    const CAPACITY: usize;

    fn new() -> Self;
    fn push(&mut self, signal: Signal<E>);
    fn pop(&mut self) -> Option<Signal<E>>;
    fn waiting(&self) -> usize;
    fn signals<'a>(&'a self) -> impl Iterator<Item = &'a Signal<E>>
    where
        E: 'a;
    fn refuse(&mut self, kind: StepErrorKind, limit: usize);
    fn refusal(&self) -> Option<Refusal>;

    /// Whether there is nothing to react to and nothing to report.
    #[inline]
    fn is_idle(&self) -> bool {
        self.waiting() == 0 && self.refusal().is_none()
    }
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

    fn signals<'a>(&'a self) -> impl Iterator<Item = &'a Signal<E>>
    where
        E: 'a,
    {
        core::iter::empty()
    }

    fn refuse(&mut self, _: StepErrorKind, _: usize) {}

    #[inline]
    fn refusal(&self) -> Option<Refusal> {
        None
    }
}

/// A queue with room for `N` signals.
pub struct RaiseQueue<E, const N: usize> {
    signals: Deque<Signal<E>, N>,
    refusal: Option<Refusal>,
}

impl<E, const N: usize> Queue<E> for RaiseQueue<E, N> {
    const CAPACITY: usize = N;

    #[inline]
    fn new() -> Self {
        Self { signals: Deque::new(), refusal: None }
    }

    #[inline]
    fn push(&mut self, signal: Signal<E>) {
        if self.signals.push_back(signal).is_err() {
            self.refuse(StepErrorKind::QueueFull, N);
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

    fn signals<'a>(&'a self) -> impl Iterator<Item = &'a Signal<E>>
    where
        E: 'a,
    {
        self.signals.iter()
    }

    #[cold]
    fn refuse(&mut self, kind: StepErrorKind, limit: usize) {
        let refusal = self.refusal.get_or_insert(Refusal { kind, limit, count: 0 });
        refusal.count = refusal.count.saturating_add(1);
    }

    #[inline]
    fn refusal(&self) -> Option<Refusal> {
        self.refusal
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
        self.tell(Detail::Raised(Some(&event)));
        self.queue.push(Signal::Event(event));
    }

    #[inline]
    fn emit(&mut self, event: E) {
        self.host.emit(event);
    }

    #[inline]
    fn signal(&mut self, code: u16) {
        self.queue.push(Signal::Code(code));
    }

    #[inline]
    fn refuse(&mut self, kind: StepErrorKind, limit: usize) {
        self.queue.refuse(kind, limit);
    }

    #[inline(always)]
    fn entered(&mut self, state: impl StateId) {
        if H::IS_WATCHING {
            self.host.note(Note::Entered(state.into()));
        }
    }

    #[inline(always)]
    fn exited(&mut self, state: impl StateId) {
        if H::IS_WATCHING {
            self.host.note(Note::Exited(state.into()));
        }
    }

    #[inline(always)]
    fn tell(&mut self, detail: Detail<'_, E>) {
        detail::tell(self.host, detail);
    }
}
