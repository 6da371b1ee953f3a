//! The asynchronous time model: after each stimulus, steps are taken until the chart is stable.

use core::borrow::Borrow;
use core::cell::Cell;
use core::time::Duration;

use super::{Given, Offered, Queued, Sensed, Steps, take_due, tell_sensed};
use crate::chart::backlog::Deferred;
use crate::chart::effects::{Effects, Outbox, Queue};
use crate::chart::run::{Taken, cut_short, is_carried_over};
use crate::error::Trail;
use crate::host::detail::{self, Detail, Origin};
use crate::machine::announce;
use crate::{Host, StepError};

/// [`Step::start_with`](crate::Step::start_with).
#[inline]
pub fn start<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    if chart.is_started() || is_carried_over(chart, context) {
        return Ok(());
    }
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    outbox.tell(Detail::Started);
    chart.enter(context, outbox);
    stabilise(chart, context, outbox, None)
}

/// [`Step::dispatch_with`](crate::Step::dispatch_with).
#[inline]
pub fn dispatch<M: Steps<C>, C: ?Sized, H: Host<M::Event>>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut H,
) -> Result<(), StepError> {
    // A recorder wants to know which event each transition has taken.
    if H::IS_RECORDING || !chart.is_started() || !M::is_direct(event) || chart.is_polling() {
        return dispatch_all(chart, context, core::slice::from_ref(event), host);
    }
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    let taken = chart.on_event(context, outbox, event);
    chart.end_step();
    let is_stable = outbox.queue.is_idle() && !chart.is_polling() && !chart.deferred().has_released();
    if taken.is_none() || is_stable { Ok(()) } else { stabilise(chart, context, outbox, taken) }
}

/// [`Step::offer_with`](crate::Step::offer_with). A `when` may share the event's step, and does not count.
pub fn offer<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut impl Host<M::Event>,
) -> Result<bool, StepError> {
    start(chart, context, host).map_err(|error| error.dropping_events(1))?;
    let offered = Offered(event, Cell::new(false));
    sense(chart, context, &offered, host).map(|()| offered.1.get())
}

/// [`Step::dispatch_all_with`](crate::Step::dispatch_all_with).
#[inline(never)]
pub fn dispatch_all<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    events: &[impl Borrow<M::Event>],
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    start(chart, context, host).map_err(|error| error.dropping_events(events.len()))?;
    sense(chart, context, &Given(events), host)
}

/// Takes the step that senses `events`, and those that follow from it.
#[inline(always)]
fn sense<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    events: &impl Sensed<M::Event>,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    tell_sensed(outbox.host, Origin::Outside, 0, events);
    let taken = chart.step(context, outbox, events);
    if taken.is_none() { Ok(()) } else { stabilise(chart, context, outbox, taken) }
}

/// [`Step::fire_with`](crate::Step::fire_with). Timers that are due together share a step.
pub fn fire<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    while outbox.queue.waiting() < M::Queue::CAPACITY
        && let Some(signal) = take_due(chart, context, outbox)
    {
        outbox.queue.push(signal);
    }
    stabilise(chart, context, outbox, None)
}

/// [`Step::advance_with`](crate::Step::advance_with).
pub fn advance<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    chart.advance(context, outbox, dt);
    if outbox.queue.is_idle() { Ok(()) } else { stabilise(chart, context, outbox, None) }
}

/// [`Step::update_with`](crate::Step::update_with).
pub fn update<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    stabilise(chart, context, outbox, None)?;
    chart.during(context, outbox, dt);
    if outbox.queue.is_idle() { Ok(()) } else { stabilise(chart, context, outbox, None) }
}

#[inline(never)]
fn stabilise<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    outbox: &mut Outbox<'_, impl Host<M::Event>, M::Queue>,
    taken: Taken,
) -> Result<(), StepError> {
    let mut trail = Trail::EMPTY.then(taken);
    while !chart.is_finished() {
        cut_short(chart, outbox.host, outbox.queue, trail)?;
        if outbox.queue.is_idle() && !chart.is_polling() && !chart.deferred().has_released() {
            break;
        }
        let sensed = core::mem::replace(outbox.queue, M::Queue::new());
        tell_sensed(outbox.host, Origin::Queued, 0, &Queued(&sensed));
        let mut taken = chart.step(context, outbox, &Queued(&sensed));
        if taken.is_none() {
            let Some((event, envelope)) = chart.deferred().take_released() else { break };
            detail::handling(outbox.host, Origin::Deferred, 0, &event);
            outbox.open(envelope);
            taken = chart.step(context, outbox, &Given(core::slice::from_ref(&event)));
        }
        trail = trail.then(taken);
    }
    Ok(())
}
