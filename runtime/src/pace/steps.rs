//! The steps of a paced machine, in a context.

use core::mem::take;
use core::time::Duration;

use super::pacer::{Pacer, sum};
use crate::host::detail::{self, Detail};
use crate::machine::{announce, pass_time, poll::poll};
use crate::{Host, Nanos, Step, StepError};

impl Pacer {
    /// [`Step::tick_with`] at this pace. `dt` is the game's time, and so are a recorder's times.
    ///
    /// # Errors
    ///
    /// As for a tick.
    pub fn tick_with<M: Step<C>, C: ?Sized>(
        &mut self,
        machine: &mut M,
        context: &mut C,
        dt: Duration,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let time = Nanos::of_tick(dt);
        announce::carried_tick(host, machine, context, time);
        let outcome = if self.skip(machine, dt) {
            detail::tell(host, Detail::Elapsed(time));
            Ok(())
        } else {
            self.tick(machine, context, time, host)
        };
        detail::tell(host, Detail::TickEnded);
        outcome
    }

    /// Runs `advance` blocks for the time since the last poll, and then calls [`Step::dispatch_with`].
    ///
    /// # Errors
    ///
    /// The first error of either part. The event is dispatched even if `advance` fails.
    pub fn dispatch_with<M: Step<C>, C: ?Sized>(
        &mut self,
        machine: &mut M,
        context: &mut C,
        event: &M::Event,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let paid = self.pay(machine, context, Nanos::ZERO, host);
        let dispatched = machine.dispatch_with(context, event, host);
        self.leave_lines_if_paused(machine, context);
        paid.and(dispatched)
    }

    /// Runs `advance` blocks for the time since the last poll, and then calls [`Step::stop_with`].
    ///
    /// # Errors
    ///
    /// The first error of either part. The machine is stopped even if `advance` fails.
    pub fn stop_with<M: Step<C>, C: ?Sized>(
        &mut self,
        machine: &mut M,
        context: &mut C,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let paid = self.pay(machine, context, Nanos::ZERO, host);
        self.gathered = 0;
        paid.and(machine.stop_with(context, host))
    }

    fn tick<M: Step<C>, C: ?Sized>(
        &mut self,
        machine: &mut M,
        context: &mut C,
        time: Nanos,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let (own, is_poll_due) = self.run(time);
        let started = machine.start_with(context, host).map_err(|error| error.dropping_time(span(own.get())));
        detail::tell(host, Detail::Scaled(own));
        self.leave_lines_if_paused(machine, context);
        if self.pace.is_paused() {
            return started;
        }
        let passed = started.and_then(|()| self.pass(machine, context, own, host));
        if machine.is_polling() {
            self.gathered = sum(self.gathered, own);
        }
        // A synchronous STATEMATE chart reacts to timers and events only when it is polled.
        if !is_poll_due && !machine.__awaits_step() {
            return passed;
        }
        let gathered = span(take(&mut self.gathered));
        passed?;
        poll(machine, context, gathered, host)
    }

    /// A paused machine will not ask again, so it must not hold up a pool. Any step can put it back in line.
    fn leave_lines_if_paused<M: Step<C>, C: ?Sized>(&mut self, machine: &mut M, context: &mut C) {
        self.must_leave_lines = false;
        if self.pace.is_paused() {
            machine.stop_waiting(context);
        }
    }

    /// Lets `own` pass. What `advance` is owed goes with the first stretch, so that it runs only once.
    fn pass<M: Step<C>, C: ?Sized>(
        &mut self,
        machine: &mut M,
        context: &mut C,
        mut own: Nanos,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        machine.__begin_tick();
        if self.unpaid > 0 {
            let stretch = own.min(machine.time_left());
            machine.elapse(stretch);
            detail::tell(host, Detail::Elapsed(stretch));
            own = own.minus(stretch);
            self.pay(machine, context, stretch, host)
                .map_err(|error| error.dropping_time(span(own.get())))?;
        }
        pass_time(machine, context, own, host)
    }

    /// Gives `advance` what it is owed, and `more`.
    fn pay<M: Step<C>, C: ?Sized>(
        &mut self,
        machine: &mut M,
        context: &mut C,
        more: Nanos,
        host: &mut impl Host<M::Event>,
    ) -> Result<(), StepError> {
        let owed = sum(take(&mut self.unpaid), more);
        if owed == 0 || !machine.is_advancing() {
            return Ok(());
        }
        machine.start_with(context, host).map_err(|error| error.dropping_time(span(owed)))?;
        machine.advance_with(context, span(owed), host)
    }
}

#[inline]
fn span(nanoseconds: u64) -> Duration {
    Duration::from_nanos(nanoseconds)
}
