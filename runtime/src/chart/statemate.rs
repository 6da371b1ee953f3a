//! STATEMATE's steps: everything that is sensed together is reacted to together.
//!
//! A generated `step` offers each enabled transition to a [`Choices`](super::Choices), which settles priorities.
//! What a step raises is sensed in the next one, and only then.

use core::borrow::Borrow;
use core::cell::Cell;
use core::time::Duration;

use super::backlog::{Backlog, Deferred};
use super::effects::{Effects, Outbox, Queue, Signal};
use super::run::{Reactions, Taken, cut_short};
use crate::trace::detail::{self, Detail, Origin};
use crate::{Host, StepError, StepErrorKind};

/// The generated part of a chart with STATEMATE's semantics.
pub trait Steps<C: ?Sized>: Reactions<C> {
    /// Takes one step.
    fn step(
        &mut self,
        context: &mut C,
        effects: &mut impl Effects<Self::Event>,
        sensed: &impl Sensed<Self::Event>,
    ) -> Taken;

    /// Stops or restarts the first timer that is due, and says what is to be sensed for it.
    fn take_due(
        &mut self,
        context: &mut C,
        effects: &mut impl Effects<Self::Event>,
    ) -> Option<Signal<Self::Event>> {
        let _ = (context, effects);
        None
    }
}

/// What is sensed in one step.
pub trait Sensed<E> {
    /// The events, in order of arrival.
    fn events<'a>(&'a self) -> impl Iterator<Item = &'a E>
    where
        E: 'a;

    /// Whether the chart's signal numbered `code` is among them.
    fn has(&self, code: u16) -> bool;

    /// Notes that the step defers the first of the events.
    fn defer_first(&self) {}
}

/// Events from outside.
struct Given<'a, B>(&'a [B]);

impl<E, B: Borrow<E>> Sensed<E> for Given<'_, B> {
    fn events<'a>(&'a self) -> impl Iterator<Item = &'a E>
    where
        E: 'a,
    {
        self.0.iter().map(B::borrow)
    }

    fn has(&self, _: u16) -> bool {
        false
    }
}

/// What an earlier step or the clock has queued.
struct Queued<'a, Q>(&'a Q);

impl<E, Q: Queue<E>> Sensed<E> for Queued<'_, Q> {
    fn events<'a>(&'a self) -> impl Iterator<Item = &'a E>
    where
        E: 'a,
    {
        self.0.signals().filter_map(|signal| match signal {
            Signal::Event(event) => Some(event),
            Signal::Code(_) => None,
        })
    }

    fn has(&self, code: u16) -> bool {
        self.0.signals().any(|signal| matches!(signal, Signal::Code(own) if *own == code))
    }
}

/// An event that was deferred, ahead of what has come since.
struct Replayed<'a, E, Q> {
    event: Option<&'a E>,
    others: Queued<'a, Q>,
    is_deferred_again: Cell<bool>,
}

impl<E, Q: Queue<E>> Sensed<E> for Replayed<'_, E, Q> {
    fn events<'a>(&'a self) -> impl Iterator<Item = &'a E>
    where
        E: 'a,
    {
        self.event.into_iter().chain(self.others.events())
    }

    fn has(&self, code: u16) -> bool {
        self.others.has(code)
    }

    fn defer_first(&self) {
        self.is_deferred_again.set(true);
    }
}

/// Tells a recorder the events of the next step, which come after `earlier` others.
#[inline(always)]
fn tell_sensed<E, H: Host<E>>(host: &mut H, origin: Origin, earlier: usize, sensed: &impl Sensed<E>) {
    if H::IS_RECORDING {
        for (arrival, event) in (earlier..).zip(sensed.events()) {
            detail::handling(host, origin, arrival, event);
        }
    }
}

#[inline(always)]
fn take_due<M: Steps<C>, C: ?Sized>(
    chart: &mut M,
    context: &mut C,
    effects: &mut impl Effects<M::Event>,
) -> Option<Signal<M::Event>> {
    let due = chart.take_due(context, effects);
    if let Some(Signal::Event(event)) = &due {
        effects.tell(Detail::Kept(Origin::Sent, Some(event)));
    }
    due
}

/// The asynchronous time model: after each stimulus, steps are taken until the chart is stable.
pub mod asynchronous {
    use super::*;

    /// [`Step::start_with`](crate::Step::start_with).
    #[inline]
    pub fn start<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        if chart.is_started() {
            return Ok(());
        }
        detail::chart(host, chart);
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
        outbox.tell(Detail::Started);
        chart.enter(context, outbox);
        stabilise(chart, context, outbox, None)
    }

    /// [`Step::dispatch_with`](crate::Step::dispatch_with).
    pub fn dispatch<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        event: &M::Event,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        dispatch_all(chart, context, core::slice::from_ref(event), host)
    }

    /// [`Step::dispatch_all_with`](crate::Step::dispatch_all_with).
    pub fn dispatch_all<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        events: &[impl Borrow<M::Event>],
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        start(chart, context, host).map_err(|error| error.dropping_events(events.len()))?;
        detail::chart(host, chart);
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
        tell_sensed(outbox.host, Origin::Outside, 0, &Given(events));
        let taken = chart.step(context, outbox, &Given(events));
        if taken.is_none() { Ok(()) } else { stabilise(chart, context, outbox, taken) }
    }

    /// [`Step::fire_with`](crate::Step::fire_with). Timers that are due together share a step.
    pub fn fire<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        detail::chart(host, chart);
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
        while outbox.queue.waiting() < M::Queue::CAPACITY
            && let Some(signal) = take_due(chart, context, outbox)
        {
            outbox.queue.push(signal);
        }
        stabilise(chart, context, outbox, None)
    }

    /// [`Step::update_with`](crate::Step::update_with).
    pub fn update<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        dt: Duration,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        detail::chart(host, chart);
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
        stabilise(chart, context, outbox, None)?;
        chart.during(context, outbox, dt);
        if outbox.queue.is_idle() { Ok(()) } else { stabilise(chart, context, outbox, None) }
    }

    fn stabilise<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        outbox: &mut Outbox<'_, impl Host<M::Event>, M::Queue>,
        taken: Taken,
    ) -> Result<(), StepError> {
        let (mut steps, mut within) = (usize::from(taken.is_some()), taken.unwrap_or(0));
        while !chart.is_finished() {
            cut_short(chart, outbox.host, outbox.queue, steps, within)?;
            let sensed = core::mem::replace(outbox.queue, M::Queue::new());
            tell_sensed(outbox.host, Origin::Queued, 0, &Queued(&sensed));
            let mut taken = chart.step(context, outbox, &Queued(&sensed));
            if taken.is_none() {
                let Some((event, turn)) = chart.deferred().take_released() else { break };
                detail::handling(outbox.host, Origin::Deferred, 0, &event);
                taken = chart.step(context, outbox, &Given(core::slice::from_ref(&event)));
                chart.deferred().restore_order(turn);
            }
            steps += usize::from(taken.is_some());
            within = taken.unwrap_or(within);
        }
        Ok(())
    }
}

/// The synchronous time model: one step on each tick, which senses all that came since the last.
pub mod synchronous {
    use super::*;

    /// A chart that keeps up to `N` signals for its next step.
    pub trait Senses<const N: usize>: crate::Machine {
        /// Those signals.
        fn sensed(&mut self) -> &mut Backlog<Signal<Self::Event>, N>;
    }

    /// [`Step::start_with`](crate::Step::start_with).
    #[inline]
    pub fn start<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
        chart: &mut M,
        context: &mut C,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        if chart.is_started() {
            return Ok(());
        }
        let mut queue = M::Queue::new();
        detail::chart(host, chart);
        detail::tell(host, Detail::Started);
        chart.enter(context, &mut Outbox { host, queue: &mut queue });
        keep(chart, host, &mut queue, 0)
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
        detail::chart(host, chart);
        detail::tell(host, Detail::Kept(Origin::Outside, Some(event)));
        queue.push(Signal::Event(event.clone()));
        keep(chart, host, &mut queue, 0)
    }

    /// [`Step::fire_with`](crate::Step::fire_with).
    pub fn fire<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
        chart: &mut M,
        context: &mut C,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let mut queue = M::Queue::new();
        detail::chart(host, chart);
        let due = take_due(chart, context, &mut Outbox { host, queue: &mut queue });
        due.into_iter().for_each(|signal| queue.push(signal));
        keep(chart, host, &mut queue, 0)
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
        detail::chart(host, chart);
        let outbox = &mut Outbox { host, queue: &mut raised };
        // One at a time, since a transition would swallow all but one of several.
        let (event, turn) = chart.deferred().take_released().unzip();
        if let Some(event) = &event {
            detail::handling(outbox.host, Origin::Deferred, 0, event);
        }
        tell_sensed(outbox.host, Origin::Queued, event.is_some().into(), &Queued(&sensed));
        let sensed =
            Replayed { event: event.as_ref(), others: Queued(&sensed), is_deferred_again: Cell::new(false) };
        let taken = chart.step(context, outbox, &sensed);
        if let Some(turn) = turn.filter(|_| sensed.is_deferred_again.get()) {
            chart.deferred().restore_order(turn);
        }
        chart.during(context, outbox, dt);
        keep(chart, host, &mut raised, taken.unwrap_or(0))
    }

    /// Moves `queue` into the machine. A code is sensed once, however often it comes.
    fn keep<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
        chart: &mut M,
        host: &mut impl Host<M::Event>,
        queue: &mut M::Queue,
        within: u16,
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
        cut_short(chart, host, queue, 0, within)
    }
}
