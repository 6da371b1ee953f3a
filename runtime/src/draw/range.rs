//! The types that can be drawn from a range.

use core::time::Duration;

use super::Gene;
use super::error::{Bounds, End};
use super::tunable::{Amount, RangeSetting, Scalar};
use crate::mix::mix;

/// A range as it was written.
#[derive(Clone, Copy)]
pub struct Interval<T> {
    low: T,
    high: T,
    inclusive: bool,
}

impl<T> Interval<T> {
    /// `low..=high`
    #[inline(always)]
    pub fn inclusive(low: T, high: T) -> Self {
        Self { low, high, inclusive: true }
    }

    /// `low..high`
    #[inline(always)]
    pub fn exclusive(low: T, high: T) -> Self {
        Self { low, high, inclusive: false }
    }
}

impl<T: Ranged> Interval<T> {
    /// The least and the greatest value inside, unless the range is empty or not finite.
    #[inline(always)]
    pub(crate) fn ends(self) -> Option<(T, T)> {
        let last = if self.inclusive { self.high } else { self.high.previous()? };
        (self.low.is_finite() && self.high.is_finite() && self.low <= last).then_some((self.low, last))
    }

    /// This range with the ends that `setting` gives.
    pub(crate) fn tuned(self, setting: RangeSetting) -> Self {
        let (high, inclusive) =
            setting.high.map_or((self.high, self.inclusive), |(high, inclusive)| (T::of(high), inclusive));
        Self { low: setting.low.map_or(self.low, T::of), high, inclusive }
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        Bounds { low: self.low.end(), high: self.high.end(), inclusive: self.inclusive }
    }
}

/// A type with ranges. Wherever `low` and `high` appear they are both included, and in order.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be drawn from a range",
    label = "not a number or a `Duration`",
    note = "write `= chance(..)` for a `bool`, or `= one_of {{ .. }}` for any other type"
)]
pub trait Ranged: Copy + PartialOrd {
    /// Which values it holds.
    const SCALAR: Scalar;

    /// `amount`, which has been checked against [`SCALAR`](Self::SCALAR).
    fn of(amount: Amount) -> Self;

    /// The greatest value below this one.
    fn previous(self) -> Option<Self>;

    /// Whether this can be the end of a range.
    #[inline(always)]
    fn is_finite(self) -> bool {
        true
    }

    /// The value at `gene` when all are equally likely.
    fn uniform(gene: Gene, low: Self, high: Self) -> Self;

    /// The stretch of real numbers that rounds into the range.
    fn real_range(low: Self, high: Self) -> (f64, f64);

    /// The value in the range that is nearest to `real`.
    fn nearest(real: f64, low: Self, high: Self) -> Self;

    /// The value as an error shows it.
    fn end(self) -> End;
}

/// The point `quantile` of the way from `low` to `high`.
#[inline(always)]
pub(crate) fn interpolate(quantile: f64, low: f64, high: f64) -> f64 {
    let width = high - low;
    if width.is_finite() { low + width * quantile } else { low * (1.0 - quantile) + high * quantile }
}

/// `floor(gene · (last + 1))`. It depends on the size of a range and not on its type, so `usize`
/// gives the same values on every platform, and a parameter can move to a wider type.
#[inline(always)]
fn offset(gene: Gene, last: u128) -> u128 {
    if last <= u128::from(u32::MAX) {
        return (u128::from(gene.step()) * (last + 1)) >> Gene::BITS;
    }
    // A gene alone would leave the low bits of a wide range empty, so hash it to get more.
    let first = mix(!gene.step());
    let filler = u128::from(first) << 64 | u128::from(mix(first));
    let fraction = u128::from(gene.step()) << (u128::BITS - Gene::BITS) | filler >> Gene::BITS;
    last.checked_add(1).map_or(fraction, |count| upper_half_of_product(fraction, count))
}

#[inline]
fn upper_half_of_product(a: u128, b: u128) -> u128 {
    let halves = |n: u128| (n >> 64, n & u128::from(u64::MAX));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let (carry, middle) = halves(a_high * b_low + ((a_low * b_low) >> 64));
    a_high * b_high + carry + ((a_low * b_high + middle) >> 64)
}

macro_rules! ranged_integers {
    ($($integer:ty)*) => {$(
        impl Ranged for $integer {
            const SCALAR: Scalar = {
                let most = if (Self::MAX as i128) < 0 { i128::MAX } else { Self::MAX as i128 };
                Scalar::Whole(Self::MIN as i128, most)
            };

            fn of(amount: Amount) -> Self {
                if let Amount::Whole(whole) = amount { whole as Self } else { amount.real() as Self }
            }

            #[inline(always)]
            fn previous(self) -> Option<Self> {
                self.checked_sub(1)
            }

            #[inline(always)]
            fn uniform(gene: Gene, low: Self, high: Self) -> Self {
                low.wrapping_add(offset(gene, high.abs_diff(low) as u128) as Self)
            }

            #[inline(always)]
            fn real_range(low: Self, high: Self) -> (f64, f64) {
                (low as f64 - 0.5, high as f64 + 0.5)
            }

            #[inline(always)]
            fn nearest(real: f64, low: Self, high: Self) -> Self {
                (libm::round(real) as Self).clamp(low, high)
            }

            fn end(self) -> End {
                let signed = i64::try_from(self).map(End::Signed);
                signed.or(u64::try_from(self).map(End::Unsigned)).unwrap_or(End::Double(self as f64))
            }
        }
    )*};
}

ranged_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! ranged_floats {
    ($($float:ty => $end:ident),*) => {$(
        impl Ranged for $float {
            const SCALAR: Scalar = Scalar::Real(Self::MAX as f64);

            fn of(amount: Amount) -> Self {
                amount.real() as Self
            }

            #[inline(always)]
            fn previous(self) -> Option<Self> {
                Some(self.next_down())
            }

            #[inline(always)]
            fn is_finite(self) -> bool {
                <$float>::is_finite(self)
            }

            #[inline(always)]
            fn uniform(gene: Gene, low: Self, high: Self) -> Self {
                Self::nearest(interpolate(gene.quantile(), low.into(), high.into()), low, high)
            }

            #[inline(always)]
            fn real_range(low: Self, high: Self) -> (f64, f64) {
                (low.into(), high.into())
            }

            #[inline(always)]
            fn nearest(real: f64, low: Self, high: Self) -> Self {
                (real as Self).clamp(low, high)
            }

            fn end(self) -> End {
                End::$end(self)
            }
        }
    )*};
}

ranged_floats!(f32 => Single, f64 => Double);

impl Ranged for Duration {
    const SCALAR: Scalar = Scalar::Time;

    fn of(amount: Amount) -> Self {
        if let Amount::Time(time) = amount { time } else { Self::ZERO }
    }

    #[inline(always)]
    fn previous(self) -> Option<Self> {
        self.checked_sub(Self::from_nanos(1))
    }

    #[inline(always)]
    fn uniform(gene: Gene, low: Self, high: Self) -> Self {
        Self::from_nanos_u128(u128::uniform(gene, low.as_nanos(), high.as_nanos()))
    }

    #[inline(always)]
    fn real_range(low: Self, high: Self) -> (f64, f64) {
        (low.as_secs_f64(), high.as_secs_f64())
    }

    #[inline(always)]
    fn nearest(seconds: f64, low: Self, high: Self) -> Self {
        Self::from_nanos_u128(u128::nearest(seconds * 1e9, low.as_nanos(), high.as_nanos()))
    }

    fn end(self) -> End {
        End::Duration(self)
    }
}
