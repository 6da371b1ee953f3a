//! What a paced machine's clock remembers, and the time that passes for it without a context.

use core::time::Duration;

use super::scale::Carry;
use super::{LONGEST, Pace};
use crate::{Machine, Nanos};

/// Runs one machine at a [`Pace`]. A `Crowd` and the Bevy plugin keep one for each paced machine,
/// and a game with a loop of its own can do the same.
///
/// Give the machine its ticks, events and stop through the pacer, and save the two together.
///
/// ```
/// use core::time::Duration;
/// use walkon::{Pace, Pacer, prelude::*};
///
/// statechart! {
///     chart Snail {
///         context polls: Vec<u128>;
///         during(dt) { polls.push(dt.as_millis()); }
///     }
/// }
///
/// let (mut snail, mut pacer, mut polls) = (Snail::new(), Pacer::new(0), Vec::new());
/// pacer.set_pace(Pace::every(Duration::from_secs(1)).scaled(1, 4));
/// for _ in 0..20 {
///     pacer.tick_with(&mut snail, &mut polls, Duration::from_millis(100), &mut ())?;
/// }
/// assert_eq!(polls, [250, 250]);
/// # Ok::<(), walkon::StepError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
// One cache line, since a crowd reads it at random.
#[repr(align(64))]
pub struct Pacer {
    pub(crate) pace: Pace,
    /// Where its phase comes from.
    pub(crate) number: u32,
    pub(crate) carry: Carry,
    /// The last period that it was given, or zero. It runs on through a pause, which so keeps the phase.
    pub(crate) cycle: u64,
    /// The game's time until the cycle ends: above zero, and at most the cycle.
    pub(crate) wait: u64,
    /// The machine's time that the next `during` gets.
    pub(crate) gathered: u64,
    /// The machine's time that has been taken off its timers, but that `advance` has yet to get.
    pub(crate) unpaid: u64,
    /// It is paused, and its machine may still be in the line of a pool.
    pub(crate) must_leave_lines: bool,
}

impl Pacer {
    /// A pacer at [`Pace::FULL`]. `number` decides when in each period it polls. Give pacers consecutive
    /// numbers to spread their polls evenly.
    #[must_use]
    pub const fn new(number: u32) -> Self {
        Self {
            pace: Pace::FULL,
            number,
            carry: Carry::NONE,
            cycle: 0,
            wait: 0,
            gathered: 0,
            unpaid: 0,
            must_leave_lines: false,
        }
    }

    /// Its pace.
    #[inline]
    #[must_use]
    pub const fn pace(&self) -> Pace {
        self.pace
    }

    /// Changes the pace. Time that has passed since the last poll is not lost.
    pub fn set_pace(&mut self, pace: Pace) {
        if core::mem::replace(&mut self.pace, pace) == pace {
            return;
        }
        self.must_leave_lines = pace.is_paused();
        if pace == Pace::FULL {
            (self.carry, self.cycle, self.wait) = (Carry::NONE, 0, 0);
        }
        self.carry = self.carry.for_scale(pace.scale);
        if pace.period > 0 {
            // The same share of the period is left, so that no run of changes can put a poll off for ever.
            let (left, whole) = if self.cycle > 0 { (self.wait, self.cycle) } else { self.phase() };
            self.wait = (u128::from(left) * u128::from(pace.period)).div_ceil(whole.into()) as u64;
            self.cycle = pace.period;
        }
    }

    /// The share of its first period that it waits. Multiples of the golden ratio never bunch.
    fn phase(&self) -> (u64, u64) {
        ((1 << 32) - u64::from(self.number.wrapping_mul(0x9e37_79b9)), 1 << 32)
    }

    /// Lets `dt` pass without a context, and returns `true`, if `machine` has nothing to do in that time.
    /// Otherwise it changes nothing and returns `false`: call [`tick_with`](Self::tick_with) instead.
    #[inline]
    pub fn skip(&mut self, machine: &mut impl Machine, dt: Duration) -> bool {
        let time = Nanos::of_tick(dt);
        let is_idle = self.rest(machine) > time;
        if is_idle {
            self.sleep(machine, time);
        }
        is_idle
    }

    /// The game's time until `machine` needs a turn. Zero is the next tick, however short.
    #[doc(hidden)]
    #[inline]
    pub fn rest(&self, machine: &impl Machine) -> Nanos {
        if !machine.is_started() || self.must_leave_lines {
            return Nanos::ZERO;
        }
        if self.pace.is_paused() {
            return Nanos::NEVER;
        }
        if machine.__awaits_tick() {
            return Nanos::ZERO;
        }
        let timer = self.time_for(machine.time_left());
        if machine.is_polling() { timer.min(self.until_poll()) } else { timer }
    }

    /// The game's time in which `own` passes for the machine.
    #[inline]
    pub(crate) fn time_for(&self, own: Nanos) -> Nanos {
        self.carry.time_for(self.pace.scale, own)
    }

    #[inline]
    fn until_poll(&self) -> Nanos {
        Nanos::new(if self.pace.period == 0 { 0 } else { self.wait })
    }

    /// Accounts for `time` in which `machine` has had no turn. No timer fires.
    #[doc(hidden)]
    #[inline]
    pub fn sleep(&mut self, machine: &mut impl Machine, time: Nanos) {
        let (own, is_poll_due) = self.run(time);
        // A machine that polls sleeps through a poll only if a patch has since made it poll.
        if is_poll_due && (time > Nanos::ZERO || !machine.is_polling()) {
            (self.gathered, self.unpaid) = (0, 0);
        } else if machine.is_polling() {
            self.gathered = sum(self.gathered, own);
            self.unpaid = if machine.is_advancing() { sum(self.unpaid, own) } else { 0 };
        }
        // Only a patch can have left a timer shorter than this.
        machine.elapse(own.min(machine.time_left()));
    }

    /// Moves the clock on by the game's `time`. Returns the machine's share, and whether a poll fell due.
    #[inline]
    pub(super) fn run(&mut self, time: Nanos) -> (Nanos, bool) {
        let is_poll_due = !self.pace.is_paused() && time >= self.until_poll();
        if self.cycle > 0 {
            self.wait = match time.get().checked_sub(self.wait) {
                Some(past) if past < self.cycle => self.cycle - past,
                Some(past) => self.cycle - past % self.cycle,
                None => self.wait - time.get(),
            };
        }
        let own;
        (own, self.carry) = self.carry.apply(self.pace.scale, time);
        (own, is_poll_due)
    }

    /// Whether the machine would do the same without it.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.pace == Pace::FULL && self.gathered == 0 && self.unpaid == 0
    }
}

#[inline]
pub(super) fn sum(kept: u64, more: Nanos) -> u64 {
    kept.saturating_add(more.get()).min(LONGEST)
}
