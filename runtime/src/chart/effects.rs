//! Where a step puts the events that it raises and emits.

use core::ops::Range;

use heapless::Deque;

use super::audience::WHOLE_CHART;
use crate::host::Note;
use crate::host::detail::{self, Detail, Origin};
use crate::{AnyState, Ending, Host, StepErrorKind};

/// What actions can do besides changing data.
#[diagnostic::on_unimplemented(
    message = "a sub-chart raises, sends or emits `{E}`, but the outer chart has another event enum",
    label = "this needs the events `{E}`",
    note = "give both charts the same enum, or make the inner one a component with a mapping"
)]
pub trait Effects<E> {
    /// `raise!`: queues `event` for this chart.
    fn raise(&mut self, event: E);

    /// `emit!`: gives `event` to the host.
    fn emit(&mut self, event: E);

    /// Queues what the chart calls signal number `code`: a state being done, entered or exited.
    fn signal(&mut self, code: u16);

    /// Records that an event was dropped because a queue of capacity `limit` was full.
    fn refuse(&mut self, kind: StepErrorKind, limit: usize);

    /// Sets the envelope of the event that is handled next.
    fn open(&mut self, envelope: Envelope);

    /// The envelope of the event being handled.
    fn envelope(&self) -> Envelope;

    /// Attributes the code that runs next to the private sub-chart with these nodes, or to the [`WHOLE_CHART`].
    fn speak_for(&mut self, nodes: Range<u16>);

    /// The nodes of the chart or private sub-chart that the running code belongs to.
    fn speaker(&self) -> Range<u16>;

    /// Reports to a watching host that `state` was entered.
    fn entered(&mut self, state: impl Into<AnyState>);

    /// Reports to a watching host that `state` was exited.
    fn exited(&mut self, state: impl Into<AnyState>);

    /// Reports `detail` to a recording host. So do the methods below, which number transitions as the outline does.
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

    /// A guard was false. Returns false.
    #[inline(always)]
    fn refused(&mut self, transition: usize, guard: usize) -> bool {
        self.tell(Detail::Refused { transition, guard });
        false
    }

    /// The `requires`, `cooldown` or `commit` numbered `clause` holds an arm back. Returns false.
    #[inline(always)]
    fn held(&mut self, transition: usize, arm: usize, clause: usize) -> bool {
        self.tell(Detail::Held { transition, arm, clause });
        false
    }

    /// A `requires` or `cooldown` refuses its state, at the entry or in a choice. Returns false.
    #[inline(always)]
    fn barred(&mut self, clause: usize) -> bool {
        self.tell(Detail::Barred(clause));
        false
    }

    /// The `select` numbered `node` begins to choose.
    #[inline(always)]
    fn choosing(&mut self, node: usize) {
        self.tell(Detail::Choosing(node));
    }

    /// The `select` skips the child numbered `node`, which has been tried. Returns false.
    #[inline(always)]
    fn left_out(&mut self, node: usize) -> bool {
        self.tell(Detail::LeftOut(node));
        false
    }

    /// The child numbered `node` has this score. Returns the score.
    #[inline(always)]
    fn scored(&mut self, node: usize, score: f64) -> f64 {
        self.tell(Detail::Scored { node, score });
        score
    }

    /// The task numbered `node` ends, or fails and will retry.
    #[inline(always)]
    fn ended(&mut self, node: usize, ending: Ending) {
        self.tell(Detail::Ended { node, ending });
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

/// Metadata of an event that the chart had stored. The default is for an event from outside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Envelope {
    /// The event's former index among the deferred events, if it was deferred.
    pub place: Option<u16>,
    /// The node of the only state that receives the event, or 0 for the whole chart.
    pub audience: u16,
}

/// A queue overflow: the kind and limit of the first queue that was full, and how many events were dropped.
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

    /// These four methods back the [`Effects`] methods of the same names. The defaults suit a chart that does not need
    /// them.
    #[inline]
    fn open(&mut self, _: Envelope) {}

    #[inline]
    fn envelope(&self) -> Envelope {
        Envelope::default()
    }

    #[inline]
    fn speak_for(&mut self, _: Range<u16>) {}

    #[inline]
    fn speaker(&self) -> Range<u16> {
        WHOLE_CHART
    }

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
    /// As in the [`Envelope`] of the event at hand.
    place: Option<u16>,
}

impl<E, const N: usize> Queue<E> for RaiseQueue<E, N> {
    const CAPACITY: usize = N;

    #[inline]
    fn new() -> Self {
        Self { signals: Deque::new(), refusal: None, place: None }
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

    #[inline]
    fn open(&mut self, envelope: Envelope) {
        self.place = envelope.place;
    }

    #[inline]
    fn envelope(&self) -> Envelope {
        Envelope { place: self.place, audience: 0 }
    }
}

/// The effects of one step.
pub(crate) struct Outbox<'a, H, Q> {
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

    #[inline]
    fn open(&mut self, envelope: Envelope) {
        self.queue.open(envelope);
    }

    #[inline]
    fn envelope(&self) -> Envelope {
        self.queue.envelope()
    }

    #[inline]
    fn speak_for(&mut self, nodes: Range<u16>) {
        self.queue.speak_for(nodes);
    }

    #[inline]
    fn speaker(&self) -> Range<u16> {
        self.queue.speaker()
    }

    #[inline(always)]
    fn entered(&mut self, state: impl Into<AnyState>) {
        if H::IS_WATCHING {
            self.host.note(Note::Entered(state.into()));
        }
    }

    #[inline(always)]
    fn exited(&mut self, state: impl Into<AnyState>) {
        if H::IS_WATCHING {
            self.host.note(Note::Exited(state.into()));
        }
    }

    #[inline(always)]
    fn tell(&mut self, detail: Detail<'_, E>) {
        detail::tell(self.host, detail);
    }
}
