//! The time at which a member next needs a turn, packed into 32 bits so that a million alarms are quick to scan.

use crate::machine::poll::Polled;
use crate::{Machine, Nanos, Pacer};

/// Alarms count in units of 2^20 ns, about a millisecond. Rounding down only wakes a member early.
const SHIFT: u32 = 20;

/// The crowd's clock is reset before it reaches this time (13 days), so it never reaches an alarm clamped to it.
pub const HORIZON: u64 = 1 << (30 + SHIFT);

/// A wake time. The sign bit is set if the member has a turn on every tick until then. It is signed because every SIMD
/// instruction set has a signed comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alarm(i32);

impl Alarm {
    /// The member takes a step on every tick, so its timers are always up to date.
    pub const AWAKE: Self = Self(i32::MIN);
    /// The member has no timer, or the row is vacant.
    pub const NEVER: Self = Self(i32::MAX);

    /// An alarm for `time`. Its time is never zero, which is reserved for [`AWAKE`](Self::AWAKE).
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
        // `NEVER` does not track lag, which a member with a stopwatch needs.
        if left == Nanos::NEVER && !is_polling && !member.__has_stopwatch() {
            return Self::NEVER;
        }
        Self(Self::at(now.saturating_add(left.get())).0 | i32::from(is_polling) << 31)
    }

    /// Like `of`, for a member with a pacer. Never `NEVER`, since the pacer's clock always needs the lag.
    #[inline]
    pub fn of_paced(member: &impl Machine, pacer: &Pacer, now: u64) -> Self {
        Self::at(now.saturating_add(pacer.rest(member).get()))
    }

    /// Whether the member may need a full step by `limit`, as opposed to only having its guards polled.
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
