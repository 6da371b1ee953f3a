//! A clock for one machine: how fast its time runs, and how often it polls.

mod pacer;
mod scale;
mod steps;

use core::time::Duration;

pub use pacer::Pacer;
#[cfg(feature = "serde")]
pub(crate) use scale::Carry;
use scale::Scale;

/// The longest period, 292 years, which every format can store.
const LONGEST: u64 = i64::MAX as u64;

/// How fast time runs for one machine, and how often it polls. `docs/crowd.md` has the rules.
///
/// Give it to `Crowd::set_pace`, or to a [`Pacer`].
///
/// ```
/// use core::time::Duration;
/// use walkon::Pace;
///
/// let far_and_slowed = Pace::every(Duration::from_secs(2)).scaled(1, 3);
/// assert_eq!(far_and_slowed.scaled(3, 2).scale(), (1, 2));
/// assert_eq!(far_and_slowed.scaled(0, 1), Pace::PAUSED);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pace {
    /// In nanoseconds of the game's time. Zero is every tick.
    pub(crate) period: u64,
    pub(crate) scale: Scale,
}

impl Pace {
    /// Normal speed, with a poll on every tick.
    pub const FULL: Self = Self { period: 0, scale: Scale::ONE };

    /// No time passes and nothing is polled, but events still arrive.
    pub const PAUSED: Self = Self { period: 0, scale: Scale::ZERO };

    /// Runs `when`, `during` and `advance` only once in each `period` of game time, and gives them all the
    /// time since their last run. Timers and events are not delayed. A period of zero means every tick.
    #[must_use]
    pub const fn every(period: Duration) -> Self {
        let nanos = period.as_nanos();
        Self { period: if nanos > LONGEST as u128 { LONGEST } else { nanos as u64 }, scale: Scale::ONE }
    }

    /// The same pace with the machine's time multiplied by `numerator / denominator`. The period
    /// stays as it is.
    ///
    /// Scales multiply. A numerator of zero pauses, and a denominator of zero counts as one.
    #[must_use]
    pub const fn scaled(self, numerator: u32, denominator: u32) -> Self {
        let scaled = Self { period: self.period, scale: self.scale.times(numerator, denominator) };
        if scaled.is_paused() { Self::PAUSED } else { scaled }
    }

    /// The time between polls, which is zero unless [`every`](Self::every) has set it.
    #[must_use]
    pub const fn period(self) -> Duration {
        Duration::from_nanos(self.period)
    }

    /// The numerator and denominator of its scale, in lowest terms.
    #[must_use]
    pub const fn scale(self) -> (u32, u32) {
        (self.scale.numerator, self.scale.denominator)
    }

    /// Whether no time passes at this pace, as with [`PAUSED`](Self::PAUSED).
    #[inline]
    #[must_use]
    pub const fn is_paused(self) -> bool {
        self.scale.numerator == 0
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::FULL
    }
}
