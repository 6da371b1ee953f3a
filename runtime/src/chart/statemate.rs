//! STATEMATE's steps: everything that is sensed together is reacted to together.
//!
//! A generated `step` offers each enabled transition to a [`Choices`], which settles priorities.
//! What a step raises is sensed in the next one, and only then.

use core::ops::Range;
use core::time::Duration;

use super::backlog::{Backlog, Deferred};
use super::effects::{Effects, Outbox, Queue, Signal};
use super::run::{Reactions, Taken, cut_short};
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
    fn take_due(&mut self, context: &mut C) -> Option<Signal<Self::Event>> {
        let _ = context;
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
}

/// Events from outside.
struct Given<'a, E>(&'a [E]);

impl<E> Sensed<E> for Given<'_, E> {
    fn events<'a>(&'a self) -> impl Iterator<Item = &'a E>
    where
        E: 'a,
    {
        self.0.iter()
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

/// What one route of a chart does to the configuration. Routes are numbered by priority.
pub enum Claim {
    /// It exits what is inside the first of these nodes.
    Exits(Range<u16>),
    /// It is a targetless reaction of this node.
    Stays(u16),
    /// It defers its event for this node, unless another route takes the event.
    Defers(u16),
}

/// The routes that are enabled in one step, at most `N`, each with the event that enabled it.
pub struct Choices<'a, E, const N: usize> {
    claims: &'static [Claim],
    /// Sorted by route.
    offers: heapless::Vec<(u16, Option<&'a E>), N>,
}

impl<'a, E, const N: usize> Choices<'a, E, N> {
    /// No route is enabled yet. `claims` describes each.
    #[must_use]
    pub const fn none(claims: &'static [Claim]) -> Self {
        Self { claims, offers: heapless::Vec::new() }
    }

    /// Notes that `route` is enabled. The macro has counted how many can be.
    pub fn offer(&mut self, route: u16, event: Option<&'a E>) {
        let index = self.offers.partition_point(|&(other, _)| other <= route);
        self.offers.insert(index, (route, event)).ok();
    }

    /// Drops each route whose state is exited by one of a higher scope, and each deferral of an
    /// event that is taken care of. Returns the state that the first route stays inside.
    pub fn settle(&mut self) -> Taken {
        let claims = self.claims;
        let claim = |route: u16| &claims[usize::from(route)];
        let mut exited_until = 0;
        self.offers.retain(|&(route, _)| {
            let is_kept = claim(route).node() >= exited_until;
            if let (true, Claim::Exits(nodes)) = (is_kept, claim(route)) {
                exited_until = nodes.end;
            }
            is_kept
        });
        for index in (0..self.offers.len()).rev() {
            let (route, event) = self.offers[index];
            let is_rival = |(other, &(_, its)): (usize, &(u16, Option<&E>))| {
                other != index && its.zip(event).is_some_and(|(a, b)| core::ptr::eq(a, b))
            };
            if matches!(claim(route), Claim::Defers(_)) && self.offers.iter().enumerate().any(is_rival) {
                self.offers.remove(index);
            }
        }
        self.offers.first().map(|&(route, _)| claim(route).node())
    }

    /// The routes to take: first those that exit nothing.
    pub fn iter(&self) -> impl Iterator<Item = (u16, Option<&'a E>)> {
        let exits = |&(route, _): &(u16, _)| matches!(self.claims[usize::from(route)], Claim::Exits(_));
        let offers = self.offers.iter().copied();
        offers.clone().filter(move |offer| !exits(offer)).chain(offers.filter(exits))
    }
}

impl Claim {
    fn node(&self) -> u16 {
        match *self {
            Self::Exits(Range { start: node, .. }) | Self::Stays(node) | Self::Defers(node) => node,
        }
    }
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
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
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
        events: &[M::Event],
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        start(chart, context, host).map_err(|error| error.dropping_events(events.len()))?;
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
        let taken = chart.step(context, outbox, &Given(events));
        if taken.is_none() { Ok(()) } else { stabilise(chart, context, outbox, taken) }
    }

    /// [`Step::fire_with`](crate::Step::fire_with). Timers that are due together share a step.
    pub fn fire<M: Steps<C>, C: ?Sized>(
        chart: &mut M,
        context: &mut C,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let outbox = &mut Outbox { host, queue: &mut M::Queue::new() };
        while outbox.queue.waiting() < M::Queue::CAPACITY
            && let Some(signal) = chart.take_due(context)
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
            cut_short(chart, outbox.queue, steps, within)?;
            let sensed = core::mem::replace(outbox.queue, M::Queue::new());
            let mut taken = chart.step(context, outbox, &Queued(&sensed));
            if taken.is_none() {
                let Some((event, turn)) = chart.deferred().take_released() else { break };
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
        chart.enter(context, &mut Outbox { host, queue: &mut queue });
        keep(chart, &mut queue, 0)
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
        queue.push(Signal::Event(event.clone()));
        keep(chart, &mut queue, 0)
    }

    /// [`Step::fire_with`](crate::Step::fire_with).
    pub fn fire<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
        chart: &mut M,
        context: &mut C,
        _: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let mut queue = M::Queue::new();
        chart.take_due(context).into_iter().for_each(|signal| queue.push(signal));
        keep(chart, &mut queue, 0)
    }

    /// [`Step::update_with`](crate::Step::update_with).
    pub fn update<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
        chart: &mut M,
        context: &mut C,
        dt: Duration,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let (mut sensed, mut raised) = (M::Queue::new(), M::Queue::new());
        while sensed.waiting() + chart.sensed().iter().count() < N
            && let Some((event, _)) = chart.deferred().take_released()
        {
            sensed.push(Signal::Event(event));
        }
        while let Some(signal) = chart.sensed().pop() {
            sensed.push(signal);
        }
        let outbox = &mut Outbox { host, queue: &mut raised };
        let taken = chart.step(context, outbox, &Queued(&sensed));
        chart.during(context, outbox, dt);
        keep(chart, &mut raised, taken.unwrap_or(0))
    }

    /// Moves `queue` into the machine. A code is sensed once, however often it comes.
    fn keep<M: Steps<C> + Senses<N>, C: ?Sized, const N: usize>(
        chart: &mut M,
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
        cut_short(chart, queue, 0, within)
    }
}
