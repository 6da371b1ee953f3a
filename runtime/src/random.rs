//! The random streams of a running chart. Their values are the same on every platform.

use core::ops::{Range, RangeInclusive};
use core::time::Duration;

use crate::draw::range::{Interval, Ranged};
use crate::mix::mix;
use crate::{Gene, Nanos};

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Any primitive number, so that a weight or a probability needs no cast.
#[diagnostic::on_unimplemented(
    message = "a weight, a score or a chance is a number, and `{Self}` is not",
    note = "for a condition, write `if condition {{ 1 }} else {{ 0 }}`"
)]
pub trait Number {
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Number for $number {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

impl<N: Number + Copy> Number for &N {
    #[inline]
    fn to_f64(self) -> f64 {
        (*self).to_f64()
    }
}

/// What `random!` takes.
#[diagnostic::on_unimplemented(
    message = "`random!` takes a range with both ends, and `{Self}` is not one",
    label = "write `low..high` or `low..=high`"
)]
pub trait TwoEnded<T> {
    /// Its start, and the whole of it.
    fn split(self) -> (T, Interval<T>);
}

impl<T: Copy> TwoEnded<T> for Range<T> {
    #[inline]
    fn split(self) -> (T, Interval<T>) {
        (self.start, Interval::exclusive(self.start, self.end))
    }
}

impl<T: Copy> TwoEnded<T> for RangeInclusive<T> {
    #[inline]
    fn split(self) -> (T, Interval<T>) {
        (*self.start(), Interval::inclusive(*self.start(), *self.end()))
    }
}

/// A SplitMix64 generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stream(pub(crate) u64);

impl Stream {
    /// The stream that `seed` gives for one `purpose`. Different purposes are independent.
    #[inline]
    #[must_use]
    pub const fn new(seed: u64, purpose: u64) -> Self {
        Self(mix(seed ^ mix(purpose.wrapping_add(GOLDEN_GAMMA))))
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// Uniform in [0, 1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given probability. NaN is never.
    #[inline]
    pub fn chance(&mut self, probability: impl Number) -> bool {
        self.unit() < probability.to_f64()
    }

    /// Any value of `range` with equal odds, or its start if it is empty or not finite.
    #[inline]
    pub fn within<T: Ranged>(&mut self, range: impl TwoEnded<T>) -> T {
        let (start, interval) = range.split();
        let gene = Gene::new(self.unit());
        interval.ends().map_or(start, |(low, high)| T::uniform(gene, low, high))
    }

    /// The index of a weight, drawn in proportion, or `None` if no weight is above zero.
    #[inline]
    pub fn choose(&mut self, weights: &[f64]) -> Option<usize> {
        // Capped so that the sum of any number of them stays finite.
        let usable = || {
            let capped = weights.iter().map(|weight| weight.clamp(0.0, 1e300));
            capped.enumerate().filter(|&(_, weight)| weight > 0.0)
        };
        let mut rest = self.unit() * usable().map(|(_, weight)| weight).sum::<f64>();
        let mut chosen = None;
        for (index, weight) in usable() {
            chosen = Some(index);
            rest -= weight;
            if rest < 0.0 {
                break;
            }
        }
        chosen
    }

    /// The first period of a staggered timer: above zero, and up to `period`. An endless one stays so.
    #[inline]
    pub fn stagger(&mut self, period: Duration) -> Duration {
        let first = self.delay(Duration::from_nanos(1).min(period), period, true);
        if Nanos::from(period) == Nanos::NEVER { period } else { first }
    }

    /// A delay from `start` to `end`, or `start` if the range is empty.
    #[inline]
    pub fn delay(&mut self, start: Duration, end: Duration, inclusive: bool) -> Duration {
        let width = Nanos::from(end.saturating_sub(start)).get();
        let choices = u128::from(width) + u128::from(inclusive);
        let offset = (u128::from(self.bits()) * choices) >> 64;
        start.saturating_add(Duration::from_nanos(offset as u64))
    }
}
