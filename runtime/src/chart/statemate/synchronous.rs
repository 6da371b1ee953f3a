//! The synchronous time model: one step per tick, which handles all the events that have arrived since the previous
//! step.

use core::time::Duration;

use super::{Queued, Replayed, Steps, take_due, tell_sensed};
use crate::chart::backlog::{Backlog, Deferred};
use crate::chart::effects::{Outbox, Queue, Signal};
use crate::chart::run::{Taken, cut_short, is_carried_over};
use crate::error::Trail;
use crate::host::detail::{self, Detail, Origin};
use crate::machine::announce;
use crate::{Host, StepError, StepErrorKind};

/// A chart that keeps up to `N` signals for its next step.
pub trait Senses<const N: usize>: crate::Machine {
    /// The signals that are waiting for the next step.
    fn sensed(&mut self) -> &mut Backlog<Signal<Self::Event>, N>;

    /// Whether an active state has an `on` or a `defer` for the variant of `event`.
    fn awaits(&self, event: &Self::Event) -> bool;
}

/// [`Step::start_with`](crate::Step::start_with).
#[inline]
pub fn start<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    if chart.is_started() || is_carried_over(chart, context) {
        return Ok(());
    }
    let mut queue = M::Queue::new();
    announce::chart(host, chart);
    detail::tell(host, Detail::Started);
    chart.enter(context, &mut Outbox { host, queue: &mut queue });
    keep(chart, host, &mut queue, None)
}

/// [`Step::dispatch_with`](crate::Step::dispatch_with).
pub fn dispatch<M: Steps<C, Event: Clone> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    start(chart, context, host).map_err(|error| error.dropping_events(1))?;
    let mut queue = M::Queue::new();
    announce::chart(host, chart);
    detail::tell(host, Detail::Kept(Origin::Outside, Some(event)));
    queue.push(Signal::Event(event.clone()));
    keep(chart, host, &mut queue, None)
}

/// [`Step::offer_with`](crate::Step::offer_with). The states that are active now will sense the event,
/// but their guards run only then.
pub fn offer<M: Steps<C, Event: Clone> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut impl Host<M::Event>,
) -> Result<bool, StepError> {
    dispatch(chart, context, event, host).map(|()| !chart.is_finished() && chart.awaits(event))
}

/// [`Step::fire_with`](crate::Step::fire_with).
pub fn fire<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    let mut queue = M::Queue::new();
    announce::chart(host, chart);
    let due = take_due(chart, context, &mut Outbox { host, queue: &mut queue });
    due.into_iter().for_each(|signal| queue.push(signal));
    keep(chart, host, &mut queue, None)
}

/// [`Step::advance_with`](crate::Step::advance_with). What it raises is sensed by this tick's step.
pub fn advance<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    let mut queue = M::Queue::new();
    announce::chart(host, chart);
    chart.advance(context, &mut Outbox { host, queue: &mut queue }, dt);
    keep(chart, host, &mut queue, None)
}

/// [`Step::update_with`](crate::Step::update_with).
pub fn update<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    let (mut sensed, mut raised) = (M::Queue::new(), M::Queue::new());
    while let Some(signal) = chart.sensed().pop() {
        sensed.push(signal);
    }
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut raised };
    // One at a time, since a transition would swallow all but one of several.
    let (event, envelope) = chart.deferred().take_released().unzip();
    if let Some(event) = &event {
        detail::handling(outbox.host, Origin::Deferred, 0, event);
    }
    tell_sensed(outbox.host, Origin::Queued, event.is_some().into(), &Queued(&sensed));
    outbox.queue.open(envelope.unwrap_or_default());
    let sensed = Replayed { event: event.as_ref(), others: Queued(&sensed) };
    let taken = chart.step(context, outbox, &sensed);
    chart.during(context, outbox, dt);
    keep(chart, host, &mut raised, taken)
}

/// Moves `queue` into the machine for its next step. A signal code is stored only once, however often it was queued.
fn keep<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
    chart: &mut M,
    host: &mut impl Host<M::Event>,
    queue: &mut M::Queue,
    taken: Taken,
) -> Result<(), StepError> {
    if chart.is_finished() {
        return Ok(());
    }
    while let Some(signal) = queue.pop() {
        let is_repeat =
            |kept: &Signal<_>| matches!((kept, &signal), (Signal::Code(a), Signal::Code(b)) if a == b);
        if !chart.sensed().iter().any(is_repeat) && !chart.sensed().push(signal) {
            queue.refuse(StepErrorKind::QueueFull, N);
        }
    }
    cut_short(chart, host, queue, Trail::EMPTY.then(taken))
}
