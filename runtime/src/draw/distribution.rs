//! How values are spread within a range.

use core::time::Duration;

use super::normal;
use super::range::interpolate;
use super::tunable::Shape;

/// A way to spread values over a range, written after `~` in [`variants!`](crate::variants).
///
/// ```
/// /// Crowds values toward the low end.
/// struct Skewed;
///
/// impl walkon::Distribution for Skewed {
///     fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
///         low + (high - low) * gene * gene
///     }
/// }
///
/// walkon::variants! {
///     npc Merchant {
///         params { gold: u32 in 0..=1000 ~ Skewed; }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a distribution",
    note = "write `uniform`, `normal(mean, sd)`, `triangular(mode)` or `log_uniform`, or implement `Distribution`"
)]
pub trait Distribution {
    /// Maps `gene` to a value between `low` and `high`, such that this fraction of all NPCs fall below it: the inverse
    /// CDF.
    ///
    /// The result should not decrease as `gene` rises through `[0, 1)`. It is clamped to the range, and NaN fails the
    /// spawn. A `Duration` is given in seconds. An integer range is widened by a half at each end, and the result
    /// rounded.
    ///
    /// To get the same NPCs on every platform, take functions such as `powf` from `libm`.
    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64;

    /// Which of the built-in distributions this is.
    #[doc(hidden)]
    fn __shape(&self) -> Shape {
        Shape::Custom
    }
}

impl<D: Distribution + ?Sized> Distribution for &D {
    #[inline]
    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
        (**self).quantile(gene, low, high)
    }
}

/// An argument of a built-in distribution.
#[diagnostic::on_unimplemented(message = "expected a number or a `Duration`, found `{Self}`")]
pub trait Real {
    /// The value on the scale that [`Distribution::quantile`] works in.
    fn real(self) -> f64;
}

macro_rules! reals {
    ($($number:ty)*) => {$(
        impl Real for $number {
            #[inline(always)]
            fn real(self) -> f64 {
                self as f64
            }
        }
    )*};
}

reals!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

impl Real for Duration {
    #[inline(always)]
    fn real(self) -> f64 {
        self.as_secs_f64()
    }
}

/// `uniform`. Only its shape is used: the values come from each type's own exact arithmetic.
pub(crate) struct Uniform;

impl Distribution for Uniform {
    fn __shape(&self) -> Shape {
        Shape::Uniform
    }

    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
        interpolate(gene, low, high)
    }
}

/// `normal(mean, sd)`, truncated to the range.
pub struct Normal(pub f64, pub f64);

impl Distribution for Normal {
    fn __shape(&self) -> Shape {
        Shape::Normal(Some(self.0), Some(self.1))
    }

    #[inline(always)]
    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
        let Self(mean, sd) = *self;
        if !(mean.is_finite() && (0.0..f64::INFINITY).contains(&sd)) {
            return f64::NAN;
        }
        let (from, to) = ((low - mean) / sd, (high - mean) / sd);
        // In standard deviations: the range's distance from the mean, and its width, which `to - from` may lose to
        // rounding.
        let (distance, width) = (from.max(-to), (high - low) / sd);
        let fall = distance * width;
        if sd == 0.0 || distance > 1e100 {
            // All the weight is at the point of the range nearest to the mean.
            mean
        } else if fall > 0.01 && (distance > 1e7 || width < 1e-6) {
            // Measured from the mean, the values would be lost to rounding.
            let depth = |gene| normal::depth_in_tail(gene, fall);
            if from > 0.0 {
                interpolate(depth(gene), low, high)
            } else {
                interpolate(depth(1.0 - gene), high, low)
            }
        } else if to - from < 1e-6 {
            // Too thin a slice for the curve to differ from flat, or for its area to be computed.
            interpolate(gene, low, high)
        } else {
            mean + sd * normal::truncated_quantile(gene, from, to)
        }
    }
}

/// `triangular(mode)`: likeliest at the mode, and falling in a line to each end.
pub struct Triangular(pub f64);

impl Distribution for Triangular {
    fn __shape(&self) -> Shape {
        Shape::Triangular(Some(self.0))
    }

    #[inline]
    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
        let Self(mode) = *self;
        // `0.1` is a hair outside an `f32` range that starts at `0.1`.
        let slack = mode.abs() * f64::from(f32::EPSILON);
        if !(mode.is_finite() && (low - slack..=high + slack).contains(&mode)) {
            return f64::NAN;
        }
        if low == high {
            return low;
        }
        // Halved so that the widest range does not overflow.
        let peak = ((mode / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0)).clamp(0.0, 1.0);
        let along =
            if gene < peak { libm::sqrt(gene * peak) } else { 1.0 - libm::sqrt((1.0 - gene) * (1.0 - peak)) };
        interpolate(along, low, high)
    }
}

/// `log_uniform`: every doubling is as likely as any other.
pub struct LogUniform;

impl Distribution for LogUniform {
    fn __shape(&self) -> Shape {
        Shape::LogUniform
    }

    #[inline]
    fn quantile(&self, gene: f64, low: f64, high: f64) -> f64 {
        if low <= 0.0 {
            return f64::NAN;
        }
        libm::exp(interpolate(gene, libm::log(low), libm::log(high)))
    }
}
