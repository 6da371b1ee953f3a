//! When a member next needs a turn, in 32 bits, so that a million of them are quick to scan.

use crate::machine::poll::Polled;
use crate::{Machine, Nanos, Pacer};

/// Alarms count in units of 2^20 ns, about a millisecond. Rounding down only wakes a member early.
const SHIFT: u32 = 20;

/// The crowd's clock starts again before this, after 13 days, so it never reaches a late alarm.
pub const HORIZON: u64 = 1 << (30 + SHIFT);

/// A time, with the sign bit set if its member has a turn on every tick until then.
/// Every vector unit has a signed comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alarm(i32);

impl Alarm {
    /// It takes a step on every tick, and is always up to date.
    pub const AWAKE: Self = Self(i32::MIN);
    /// It has no timer, or is not there.
    pub const NEVER: Self = Self(i32::MAX);

    /// Never zero, which is the time of [`AWAKE`](Self::AWAKE).
    #[inline]
    pub fn at(time: u64) -> Self {
        Self((time.min(HORIZON) >> SHIFT) as i32 + 1)
    }

    /// The alarm for a member that is up to date at `now`, and is polling `polled`.
    #[inline]
    pub fn of(member: &impl Machine, polled: Polled, now: u64) -> Self {
        if polled.is_busy() || !member.is_started() {
            return Self::AWAKE;
        }
        let (left, is_polling) = (member.time_left(), polled != Polled::NOTHING);
        // A stopwatch needs the lag, which only a member with an alarm has.
        if left == Nanos::NEVER && !is_polling && !member.__has_stopwatch() {
            return Self::NEVER;
        }
        Self(Self::at(now.saturating_add(left.get())).0 | i32::from(is_polling) << 31)
    }

    /// The same for a member with a pacer, whose clock always needs the lag.
    #[inline]
    pub fn of_paced(member: &impl Machine, pacer: &Pacer, now: u64) -> Self {
        Self::at(now.saturating_add(pacer.rest(member).get()))
    }

    /// Whether its member may need a step by `limit`, and not only to have its guards asked.
    #[inline]
    pub fn has_rung(self, limit: Self) -> bool {
        self.0 & i32::MAX <= limit.0
    }

    /// Whether its member has a turn on every tick.
    #[inline]
    pub fn is_polling(self) -> bool {
        self.0 < 0
    }

    /// How far behind `now` the timers of its member are.
    #[inline]
    pub fn lag(self, slept_at: u64, now: u64) -> Nanos {
        if self == Self::AWAKE || self == Self::NEVER { Nanos::ZERO } else { Nanos::new(now - slept_at) }
    }
}
