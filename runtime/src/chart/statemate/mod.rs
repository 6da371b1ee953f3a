//! STATEMATE's step semantics: all the events that are *sensed* (present) in one step are handled together.
//!
//! A generated `step` offers each enabled transition to a [`Choices`](super::Choices), which settles priorities.
//! What a step raises is sensed in the next one, and only then.

pub mod asynchronous;
pub mod synchronous;

use core::borrow::Borrow;
use core::cell::Cell;

use super::effects::{Effects, Queue, Signal};
use super::run::{Reactions, Taken};
use crate::Host;
use crate::host::detail::{self, Detail, Origin};

/// The generated part of a chart with STATEMATE's semantics.
pub trait Steps<C: ?Sized>: Reactions<C> {
    /// Takes one step.
    fn step(
        &mut self,
        context: &mut C,
        effects: &mut impl Effects<Self::Event>,
        sensed: &impl Sensed<Self::Event>,
    ) -> Taken;

    /// Whether [`on_event`](Reactions::on_event) can replace a full step for `event` alone, provided that no `when` is
    /// active.
    #[inline]
    fn is_direct(_event: &Self::Event) -> bool {
        false
    }

    /// Lets `is_in!` see what `on_event` has done.
    #[inline]
    fn end_step(&mut self) {}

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

    /// Passes a closure that says whether the step takes or defers any of the events. Only `offer` calls the closure.
    #[inline(always)]
    fn note_taken(&self, _: impl FnOnce() -> bool) {}
}

/// One event from outside, and whether it has been taken.
struct Offered<'a, E>(&'a E, Cell<bool>);

impl<E> Sensed<E> for Offered<'_, E> {
    fn events<'a>(&'a self) -> impl Iterator<Item = &'a E>
    where
        E: 'a,
    {
        core::iter::once(self.0)
    }

    fn has(&self, _: u16) -> bool {
        false
    }

    fn note_taken(&self, is_taken: impl FnOnce() -> bool) {
        self.1.set(is_taken());
    }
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
