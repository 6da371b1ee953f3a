//! Run to completion: the loop around a chart's generated reactions.

use core::time::Duration;

use super::backlog::Deferred;
use super::effects::{Effects, Envelope, Outbox, Queue, Refusal, Signal};
use super::shape::{Shape, place, routes};
use crate::error::Trail;
use crate::host::detail::{self, Detail, Origin};
use crate::machine::{announce, poll::Found};
use crate::{Host, StepError, StepErrorKind};

/// If transitions were taken, the number of one of them in [`Shape::ROUTES`].
pub(super) type Taken = Option<u16>;

/// The generated part of a chart. Each `on_` method takes at most one microstep.
#[allow(unused_variables)]
pub trait Reactions<C: ?Sized>: Shape {
    /// `()` if the chart never queues anything.
    type Queue: Queue<Self::Event>;

    /// Enters the initial states or, after a load, whatever the save lacked.
    fn enter(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>);

    /// Moves a machine whose chart has been reloaded over to the new one.
    #[inline(always)]
    fn carry_over(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>) {}

    /// Takes the transitions that `event` enables.
    #[inline]
    fn on_event(
        &mut self,
        context: &mut C,
        effects: &mut impl Effects<Self::Event>,
        event: &Self::Event,
    ) -> Taken {
        None
    }

    /// Takes the transitions that wait for the signal numbered `code`.
    #[inline]
    fn on_signal(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>, code: u16) -> Taken {
        None
    }

    /// Takes the `when` and `always` transitions that are enabled.
    #[inline]
    fn on_eventless(
        &mut self,
        context: &mut C,
        effects: &mut impl Effects<Self::Event>,
        found: Found,
    ) -> Taken {
        None
    }

    /// Fires the first timer that is due.
    #[inline]
    fn on_timer(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>) -> Taken {
        None
    }

    /// Runs the `during` blocks of the active states.
    #[inline]
    fn during(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>, dt: Duration) {}

    /// Runs their `advance` blocks.
    #[inline]
    fn advance(&mut self, context: &mut C, effects: &mut impl Effects<Self::Event>, dt: Duration) {}

    /// Clears the state that lasts only while one event, timer or tick is being handled.
    #[inline]
    fn end_call(&mut self) {}
}

/// [`Step::start_with`](crate::Step::start_with) for a chart.
#[inline]
pub fn start<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    if chart.is_started() { Ok(()) } else { first_step(chart, context, host) }
}

/// Applies any pending reload, and returns whether the machine then counts as started.
#[inline(always)]
pub(super) fn is_carried_over<M: Reactions<C>, C: ?Sized>(chart: &mut M, context: &mut C) -> bool {
    cfg!(feature = "hot") && {
        chart.carry_over(context, &mut Outbox { host: &mut (), queue: &mut () });
        chart.is_started()
    }
}

#[cold]
#[inline(never)]
fn first_step<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    if is_carried_over(chart, context) {
        return Ok(());
    }
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    outbox.tell(Detail::Started);
    chart.enter(context, outbox);
    settle_call(chart, context, outbox, None)
}

/// [`Step::dispatch_with`](crate::Step::dispatch_with) for a chart.
#[inline]
pub fn dispatch<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    handle(chart, context, event, host, &mut false)
}

/// [`Step::offer_with`](crate::Step::offer_with) for a chart.
#[inline]
pub fn offer<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut impl Host<M::Event>,
) -> Result<bool, StepError> {
    let mut is_taken = false;
    handle(chart, context, event, host, &mut is_taken).map(|()| is_taken)
}

/// Always inlined, so that nothing is left of `is_taken` in a dispatch.
#[inline(always)]
fn handle<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    event: &M::Event,
    host: &mut impl Host<M::Event>,
    is_taken: &mut bool,
) -> Result<(), StepError> {
    start(chart, context, host).map_err(|error| error.dropping_events(1))?;
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    detail::handling(outbox.host, Origin::Outside, 0, event);
    let taken = chart.on_event(context, outbox, event);
    *is_taken = taken.is_some();
    settle_call(chart, context, outbox, taken)
}

/// [`Step::fire_with`](crate::Step::fire_with) for a chart.
#[inline]
pub fn fire<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    let taken = chart.on_timer(context, outbox);
    settle_call(chart, context, outbox, taken)
}

/// [`Step::advance_with`](crate::Step::advance_with) for a chart.
#[inline]
pub fn advance<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    chart.advance(context, outbox, dt);
    if outbox.queue.is_idle() { Ok(()) } else { settle_call(chart, context, outbox, None) }
}

/// [`Step::update_with`](crate::Step::update_with) for a chart.
#[inline]
pub fn update<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    update_found(chart, context, dt, Found::UNASKED, host)
}

/// Like `update`, when a guard has already been `found` to hold.
#[inline]
pub fn update_found<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    dt: Duration,
    found: Found,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    announce::chart(host, chart);
    let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
    let mut outcome = settle(chart, context, outbox, None, found);
    if outcome.is_ok() {
        chart.during(context, outbox, dt);
        if !outbox.queue.is_idle() {
            outcome = run_to_completion(chart, context, outbox, None, None);
        }
    }
    chart.end_call();
    outcome
}

/// [`settle`], as the last part of a call.
#[inline(always)]
fn settle_call<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    outbox: &mut Outbox<'_, impl Host<M::Event>, M::Queue>,
    taken: Taken,
) -> Result<(), StepError> {
    let outcome = settle(chart, context, outbox, taken, Found::UNASKED);
    chart.end_call();
    outcome
}

/// Finishes a step that began with `taken`. Nearly always nothing follows, so that case is inline.
#[inline]
fn settle<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    outbox: &mut Outbox<'_, impl Host<M::Event>, M::Queue>,
    taken: Taken,
    found: Found,
) -> Result<(), StepError> {
    if !outbox.queue.is_idle() || chart.deferred().has_released() {
        run_to_completion(chart, context, outbox, taken, None)
    } else if let next @ Some(_) = chart.on_eventless(context, outbox, found) {
        run_to_completion(chart, context, outbox, taken, next)
    } else {
        Ok(())
    }
}

#[inline(never)]
fn run_to_completion<M: Reactions<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    outbox: &mut Outbox<'_, impl Host<M::Event>, M::Queue>,
    first: Taken,
    second: Taken,
) -> Result<(), StepError> {
    let mut trail = Trail::EMPTY.then(first).then(second);
    while !chart.is_finished() {
        cut_short(chart, outbox.host, outbox.queue, trail)?;
        let mut taken = chart.on_eventless(context, outbox, Found::UNASKED);
        if taken.is_none() {
            taken = match outbox.queue.pop() {
                Some(Signal::Event(event)) => {
                    detail::handling(outbox.host, Origin::Queued, 0, &event);
                    chart.on_event(context, outbox, &event)
                }
                Some(Signal::Code(code)) => chart.on_signal(context, outbox, code),
                None => {
                    let Some((event, envelope)) = chart.deferred().take_released() else { break };
                    detail::handling(outbox.host, Origin::Deferred, 0, &event);
                    outbox.open(envelope);
                    let taken = chart.on_event(context, outbox, &event);
                    outbox.open(Envelope::default());
                    taken
                }
            };
        }
        trail = trail.then(taken);
    }
    Ok(())
}

/// Fails if the step limit or a queue's capacity was exceeded, and drops all the events that are waiting.
#[inline]
pub(super) fn cut_short<M: Shape>(
    chart: &mut M,
    host: &mut impl Host<M::Event>,
    queue: &impl Queue<M::Event>,
    trail: Trail,
) -> Result<(), StepError> {
    let endless = || {
        (trail.steps() > M::STEP_LIMIT).then_some(Refusal {
            kind: StepErrorKind::EndlessLoop,
            limit: M::STEP_LIMIT,
            count: 0,
        })
    };
    let Some(Refusal { kind, limit, count }) = queue.refusal().or_else(endless) else { return Ok(()) };
    let dropped = (queue.waiting() + chart.deferred().drop_released()).saturating_add(count);
    let routes = trail.latest(routes(chart));
    let error = StepError::new(kind, limit, place(chart, routes.scope())).after(routes);
    Err(detail::failed(host, error.dropping_events(dropped)))
}
