//! When a member next needs a turn, in 32 bits, so that a million of them are quick to scan.

use crate::{Machine, Nanos, Pacer};

/// Alarms count in units of 2^20 ns, about a millisecond. Rounding down only wakes a member early.
const SHIFT: u32 = 20;

/// The crowd's clock starts again before this, after 13 days, so it never reaches a late alarm.
pub const HORIZON: u64 = 1 << (30 + SHIFT);

/// Signed, because that is the comparison that every vector unit has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Alarm(i32);

impl Alarm {
    /// It has a turn on every tick, and is always up to date.
    pub const AWAKE: Self = Self(-1);
    /// It has no timer, or is not there.
    pub const NEVER: Self = Self(i32::MAX);

    #[inline]
    pub fn at(time: u64) -> Self {
        Self((time.min(HORIZON) >> SHIFT) as i32)
    }

    /// The alarm for a member that is up to date at `now`.
    #[inline]
    pub fn of(member: &impl Machine, now: u64) -> Self {
        if member.is_polling() || !member.is_started() {
            return Self::AWAKE;
        }
        match member.time_left() {
            // A stopwatch needs the lag, which only a member with an alarm has.
            Nanos::NEVER if !member.__has_stopwatch() => Self::NEVER,
            left => Self::at(now.saturating_add(left.get())),
        }
    }

    /// The same for a member with a pacer, whose clock always needs the lag.
    #[inline]
    pub fn of_paced(member: &impl Machine, pacer: &Pacer, now: u64) -> Self {
        Self::at(now.saturating_add(pacer.rest(member).get()))
    }

    /// How far behind `now` the timers of its member are.
    #[inline]
    pub fn lag(self, slept_at: u64, now: u64) -> Nanos {
        if self == Self::AWAKE || self == Self::NEVER { Nanos::ZERO } else { Nanos::new(now - slept_at) }
    }
}

/// A bit for each of up to 64 `alarms` that has rung by `limit`.
#[inline]
pub fn rung(alarms: &[Alarm], limit: Alarm) -> u64 {
    let Ok(alarms) = <&[Alarm; 64]>::try_from(alarms) else {
        return alarms.iter().rev().fold(0, |bits, &alarm| bits << 1 | u64::from(alarm <= limit));
    };
    // Written so that the compiler compares many at once. The product gathers a bit from each byte.
    let flags = alarms.map(|alarm| u8::from(alarm <= limit));
    let bytes = flags
        .as_chunks()
        .0
        .iter()
        .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    bytes.enumerate().fold(0, |bits, (index, byte)| bits | byte << (8 * index))
}
