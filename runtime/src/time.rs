//! Time as machines count it.

use core::time::Duration;

/// A span of time in whole nanoseconds, as a machine stores it.
///
/// Games pass [`Duration`]s. Only a hand-written [`Machine`](crate::Machine) with timers of its
/// own meets this type, which is several times faster to compare and subtract.
///
/// ```
/// use core::time::Duration;
/// use walkon::Nanos;
///
/// let left = Nanos::from(Duration::from_secs(2)).minus(Nanos::new(500_000_000));
/// assert_eq!(left.to_duration(), Some(Duration::from_millis(1500)));
/// assert_eq!(Nanos::NEVER.minus(left), Nanos::NEVER);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// Packed, so that a timer does not pad a machine of a few bytes out to a multiple of eight.
#[repr(Rust, packed)]
pub struct Nanos(u64);

impl Nanos {
    /// No time: a timer with this much left is due.
    pub const ZERO: Self = Self(0);

    /// The time left on a timer that is not running. Spans of over 584 years become this too.
    pub const NEVER: Self = Self(u64::MAX);

    /// Marks a timer that is to be started at the next step. No time passes for it until then.
    pub(crate) const UNSTARTED: Self = Self(u64::MAX - 1);

    /// A tick must stay short of the timers that never fire.
    pub(crate) const LONGEST_TICK: Self = Self(Self::UNSTARTED.0 - 1);

    /// A span of `nanoseconds`.
    #[inline]
    #[must_use]
    pub const fn new(nanoseconds: u64) -> Self {
        Self(nanoseconds)
    }

    /// The number of nanoseconds.
    #[inline]
    #[must_use]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// What is left after `elapsed`. It stops at zero, and [`NEVER`](Self::NEVER) stays as it is.
    #[inline]
    #[must_use]
    pub const fn minus(self, elapsed: Self) -> Self {
        // Without a branch: whether a timer is running is hard to predict across a crowd.
        let if_running = ((self.0 >= Self::UNSTARTED.0) as u64).wrapping_sub(1);
        Self(self.0.saturating_sub(elapsed.0 & if_running))
    }

    /// The same span, or `None` for [`NEVER`](Self::NEVER).
    #[inline]
    #[must_use]
    pub const fn to_duration(self) -> Option<Duration> {
        if self.0 == u64::MAX { None } else { Some(Duration::from_nanos(self.0)) }
    }

    /// The length of a tick.
    #[inline]
    pub(crate) fn of_tick(dt: Duration) -> Self {
        Self::from(dt).min(Self::LONGEST_TICK)
    }

    /// The time left on a new timer, which must not look like a marked one.
    #[inline]
    pub(crate) fn as_delay(self) -> Self {
        if self == Self::UNSTARTED { Self::NEVER } else { self }
    }
}

impl From<Duration> for Nanos {
    #[inline]
    fn from(duration: Duration) -> Self {
        let whole = duration.as_secs().saturating_mul(1_000_000_000);
        Self(whole.saturating_add(u64::from(duration.subsec_nanos())))
    }
}
