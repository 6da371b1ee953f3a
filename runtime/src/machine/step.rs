//! The `Step` trait, which runs a machine in a context, and the default implementation of a tick.

use core::borrow::Borrow;
use core::time::Duration;

use super::poll::{Found, Polled, poll};
use super::{Machine, announce};
use crate::host::detail::{self, Detail};
use crate::{Host, Nanos, StepError, StepErrorKind};

/// Runs a [`Machine`] in a context of type `C`.
///
/// A game calls [`start`](Self::start), [`dispatch`](Self::dispatch) and [`tick`](Self::tick),
/// or their `_with` forms to receive what the machine emits. Each fails with a [`StepError`] on
/// an endless loop or a full queue.
///
/// A component that is not a chart implements the parts that it needs:
///
/// ```
/// use core::time::Duration;
/// use walkon::{Host, StepError, prelude::*};
///
/// #[derive(Debug, PartialEq)]
/// enum Event { Starving }
///
/// #[derive(Default)]
/// struct Stomach { appetite: f32 }
///
/// impl Machine for Stomach {
///     type Event = Event;
///     type Data = Self;
///     fn data(&self) -> &Self { self }
///     fn data_mut(&mut self) -> &mut Self { self }
/// }
///
/// impl Step<f32> for Stomach {
///     fn update_with(
///         &mut self,
///         food: &mut f32,
///         dt: Duration,
///         host: &mut impl Host<Event>,
///     ) -> Result<(), StepError> {
///         *food -= self.appetite * dt.as_secs_f32();
///         if *food <= 0.0 {
///             host.emit(Event::Starving);
///         }
///         Ok(())
///     }
/// }
///
/// let mut emitted = Vec::new();
/// Stomach { appetite: 2.0 }.tick_with(&mut 1.0, Duration::from_secs(1), &mut emitted)?;
/// assert_eq!(emitted, [Event::Starving]);
/// # Ok::<(), StepError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run in a context of type `{C}`",
    note = "a chart runs in the type on its `context` line, in any type that implements the trait there, or in any type if it has no such line",
    note = "an NPC's `context` line must fit all its components: if the line is missing, the type is called `__Context` here"
)]
pub trait Step<C: ?Sized>: Machine {
    /// Enters the initial states. Does nothing if the machine has already started. The first dispatch or tick calls
    /// this if the game has not.
    #[inline]
    fn start(&mut self, context: &mut C) -> Result<(), StepError> {
        self.start_with(context, &mut ())
    }

    /// Handles `event` and everything that follows from it.
    #[inline]
    fn dispatch(&mut self, context: &mut C, event: &Self::Event) -> Result<(), StepError> {
        self.dispatch_with(context, event, &mut ())
    }

    /// Like [`dispatch`](Self::dispatch), but returns whether any transition took `event` or any state deferred it.
    /// Later consequences, such as a `when` that fires, do not count.
    ///
    /// An NPC returns whether any component took the event. A synchronous STATEMATE chart takes no step until its next
    /// tick, so it returns whether an active state has an `on` or a `defer` for the event's variant.
    #[inline]
    fn offer(&mut self, context: &mut C, event: &Self::Event) -> Result<bool, StepError> {
        self.offer_with(context, event, &mut ())
    }

    /// Handles several events: all in one step under STATEMATE semantics, and otherwise one by one.
    #[inline]
    fn dispatch_all(&mut self, context: &mut C, events: &[Self::Event]) -> Result<(), StepError> {
        self.dispatch_all_with(context, events, &mut ())
    }

    /// Lets `dt` pass: fires the timers that fall due, each at its own instant, then checks `when` guards and runs
    /// `during` blocks.
    ///
    /// That polling happens once per tick, so one long tick matches many short ones only for a machine that does not
    /// poll.
    #[inline(always)]
    fn tick(&mut self, context: &mut C, dt: Duration) -> Result<(), StepError> {
        self.tick_with(context, dt, &mut ())
    }

    /// Runs the exit actions of the active states, innermost first. A chart returns to being unstarted, but keeps its
    /// data and random streams. Does nothing to a chart that has finished or has not started.
    #[inline]
    fn stop(&mut self, context: &mut C) -> Result<(), StepError> {
        self.stop_with(context, &mut ())
    }

    /// Stops the machine, finished or not, and starts it anew. It keeps its data and random streams.
    #[inline]
    fn rerun(&mut self, context: &mut C) -> Result<(), StepError> {
        self.rerun_with(context, &mut ())
    }

    /// Claims again the pool places that the active states held before
    /// [`Pool::release_everyone`](crate::Pool::release_everyone). No action runs.
    ///
    /// Returns `false` if a claimed key has been removed from its pool or is full. The claiming state then stays active
    /// without a place, as after `Pool::remove`, unless the game ends it with [`rerun`](Self::rerun).
    #[inline]
    fn reclaim(&mut self, context: &mut C) -> bool {
        let _ = context;
        true
    }

    /// Applies any pending reload to the machine's charts now, instead of at its next step.
    #[doc(hidden)]
    #[inline(always)]
    fn __carry_over(&mut self, context: &mut C) {
        let _ = context;
    }

    /// Takes the machine out of every pool's waiting line. It rejoins when a `claim` next blocks one of its
    /// transitions. Call this for a machine that will not be ticked for a while. A paused member of a crowd needs no
    /// call.
    #[inline]
    fn stop_waiting(&mut self, context: &mut C) {
        let _ = context;
    }

    /// Reports what the machine is waiting for: its active states and their data, its timers, the events that it would
    /// take, and its guards and scores as evaluated in `context`. This draws no random numbers and changes nothing.
    ///
    /// For a member of a crowd, use [`Crowd::status`](crate::Crowd::status). A hand-written machine shows
    /// its active states and its next deadline.
    #[cfg(feature = "alloc")]
    #[must_use]
    fn status(&self, context: &C) -> crate::status::Status {
        let _ = context;
        crate::status::Status::of_hand_written(self)
    }

    /// [`status`](Self::status) of a sleeping machine whose timers are `lag` behind.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn __status_after(&self, context: &C, lag: Duration) -> crate::status::Status {
        crate::status::support::after(self.status(context), lag)
    }

    /// [`rerun`](Self::rerun), giving emitted events to `host`. A hand-written machine that can finish must implement
    /// this, unless its [`stop_with`](Self::stop_with) resets it to unfinished.
    fn rerun_with(&mut self, context: &mut C, host: &mut impl Host<Self::Event>) -> Result<(), StepError> {
        self.stop_with(context, host)?;
        self.start_with(context, host)
    }

    /// The second half of a rerun: starts a component that its NPC has already stopped.
    #[doc(hidden)]
    fn __restart_with(
        &mut self,
        context: &mut C,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        if self.is_finished() { self.rerun_with(context, host) } else { self.start_with(context, host) }
    }

    /// [`stop`](Self::stop), giving emitted events to `host`. An NPC calls it on a component that
    /// is being removed or replaced, whether or not that has started.
    #[inline]
    fn stop_with(&mut self, context: &mut C, host: &mut impl Host<Self::Event>) -> Result<(), StepError> {
        let _ = (context, host);
        Ok(())
    }

    /// [`start`](Self::start), giving emitted events to `host`. Every tick calls it, so an
    /// implementation must do nothing once it has started.
    #[inline]
    fn start_with(&mut self, context: &mut C, host: &mut impl Host<Self::Event>) -> Result<(), StepError> {
        let _ = (context, host);
        Ok(())
    }

    /// [`dispatch`](Self::dispatch), giving emitted events to `host`.
    #[inline]
    fn dispatch_with(
        &mut self,
        context: &mut C,
        event: &Self::Event,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        let _ = event;
        self.start_with(context, host)
    }

    /// [`offer`](Self::offer), giving emitted events to `host`. The default, for hand-written machines, passes the
    /// event to [`dispatch_with`](Self::dispatch_with) and returns `false`.
    #[inline]
    fn offer_with(
        &mut self,
        context: &mut C,
        event: &Self::Event,
        host: &mut impl Host<Self::Event>,
    ) -> Result<bool, StepError> {
        self.dispatch_with(context, event, host).map(|()| false)
    }

    /// [`dispatch_all`](Self::dispatch_all), giving emitted events to `host`.
    fn dispatch_all_with(
        &mut self,
        context: &mut C,
        events: &[Self::Event],
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        self.start_with(context, host).map_err(|error| error.dropping_events(events.len()))?;
        for (index, event) in events.iter().enumerate() {
            self.dispatch_with(context, event, host)
                .map_err(|error| error.dropping_events(events.len() - index - 1))?;
        }
        Ok(())
    }

    /// [`dispatch_all_with`](Self::dispatch_all_with) for events that come through a mapping.
    #[doc(hidden)]
    fn __dispatch_each_with(
        &mut self,
        context: &mut C,
        mut events: impl Iterator<Item: Borrow<Self::Event>>,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        let outcome = events.try_for_each(|event| self.dispatch_with(context, event.borrow(), host));
        outcome.map_err(|error| error.dropping_events(events.count()))
    }

    /// [`tick`](Self::tick), giving emitted events to `host`.
    ///
    /// An NPC runs its components on one clock, so it never calls this method on them. In a hand-written component,
    /// implement [`fire_with`](Self::fire_with) and [`update_with`](Self::update_with) instead.
    #[inline(always)]
    fn tick_with(
        &mut self,
        context: &mut C,
        dt: Duration,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        announce::carried_tick(host, self, context, Nanos::of_tick(dt));
        let outcome = tick(self, context, dt, host);
        detail::tell(host, Detail::TickEnded);
        outcome
    }

    /// Part of a tick: runs `advance` blocks. While the machine [is advancing](Machine::is_advancing), this is called
    /// after each non-zero [`elapse`](Machine::elapse), before any timer fires.
    #[inline]
    fn advance_with(
        &mut self,
        context: &mut C,
        dt: Duration,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        let _ = (context, dt, host);
        Ok(())
    }

    /// Part of a tick: fires one timer that has no time left.
    #[inline]
    fn fire_with(&mut self, context: &mut C, host: &mut impl Host<Self::Event>) -> Result<(), StepError> {
        let _ = (context, host);
        Ok(())
    }

    /// The last part of a tick, after the timers: checks `when` guards and runs `during` blocks.
    #[inline]
    fn update_with(
        &mut self,
        context: &mut C,
        dt: Duration,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        let _ = (context, dt, host);
        Ok(())
    }

    /// Evaluates the `polled` guards, stopping at the first that holds. The machine is an `Option` so that a crowd need
    /// not touch the member's memory for a guard that reads only the context.
    #[doc(hidden)]
    #[inline]
    fn __ask(_machine: Option<&Self>, _polled: Polled, _context: &C) -> Option<Found> {
        None
    }

    /// [`update_with`](Self::update_with), once a guard has been `found` to hold.
    #[doc(hidden)]
    #[inline(always)]
    fn __update_with(
        &mut self,
        context: &mut C,
        dt: Duration,
        _found: Found,
        host: &mut impl Host<Self::Event>,
    ) -> Result<(), StepError> {
        self.update_with(context, dt, host)
    }
}

#[inline(always)]
fn tick<M: Step<C> + ?Sized, C: ?Sized>(
    machine: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    machine.start_with(context, host).map_err(|error| error.dropping_time(dt))?;
    machine.__begin_tick();
    let time = Nanos::of_tick(dt);
    if machine.is_advancing() {
        pass_time(machine, context, time, host)?;
    } else if machine.time_left() > time {
        machine.elapse(time);
        detail::tell(host, Detail::Elapsed(time));
    } else {
        core::hint::cold_path();
        pass_time(machine, context, time, host)?;
    }
    poll(machine, context, dt, host)
}

/// Lets `time` pass, stopping at each deadline on the way to fire its timer.
#[inline(never)]
pub(crate) fn pass_time<M: Step<C> + ?Sized, C: ?Sized>(
    machine: &mut M,
    context: &mut C,
    mut time: Nanos,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    let mut fired_at_this_instant = 0;
    loop {
        let wait = machine.time_left();
        if machine.is_advancing() && wait.min(time) > Nanos::ZERO {
            let stretch = wait.min(time);
            machine.elapse(stretch);
            detail::tell(host, Detail::Elapsed(stretch));
            (time, fired_at_this_instant) = (time.minus(stretch), 0);
            let outcome = machine.advance_with(context, Duration::from_nanos(stretch.get()), host);
            outcome.map_err(|error| error.dropping_time(Duration::from_nanos(time.get())))?;
            // Events raised or emitted by the `advance` blocks may have started or stopped timers.
            continue;
        }
        if wait > time {
            machine.elapse(time);
            detail::tell(host, Detail::Elapsed(time));
            return Ok(());
        }
        if wait > Nanos::ZERO {
            machine.elapse(wait);
            detail::tell(host, Detail::Elapsed(wait));
            time = time.minus(wait);
            fired_at_this_instant = 0;
        }
        fired_at_this_instant += 1;
        let outcome = if fired_at_this_instant > M::STEP_LIMIT {
            let kind = StepErrorKind::EndlessLoop;
            Err(detail::failed(host, StepError::new(kind, M::STEP_LIMIT, machine.place())))
        } else {
            machine.fire_with(context, host)
        };
        outcome.map_err(|error| error.dropping_time(Duration::from_nanos(time.get())))?;
    }
}
