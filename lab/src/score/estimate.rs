//! A mean, with its 95% confidence interval.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use crate::statistics::{RISK, finite_mean, reach};

/// The 97.5% point of the normal distribution.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A mean, with its 95% confidence interval.
///
/// ```
/// use walkon_lab::score::Estimate;
///
/// // Ten wins out of ten do not prove a rate of 100%.
/// assert_eq!(format!("{:.2}", Estimate::of_rate(&[1.0; 10]).unwrap()), "1.00 (0.72 to 1.00)");
/// assert_eq!(format!("{:.1}", Estimate::of(&[4.0, 5.0, 6.0]).unwrap()), "5.0 (2.5 to 7.5)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the samples.
    pub mean: f64,
    /// The interval's lower end. One sample bounds only a rate: else this is infinite, and `null` in JSON.
    #[serde(deserialize_with = "end::<_, -1>")]
    pub low: f64,
    /// The interval's upper end, which may be infinite likewise.
    #[serde(deserialize_with = "end::<_, 1>")]
    pub high: f64,
    /// How many samples there were: one for each seed.
    pub samples: usize,
}

fn end<'de, D: Deserializer<'de>, const SIGN: i8>(deserializer: D) -> Result<f64, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f64::from(SIGN) * f64::INFINITY))
}

impl Estimate {
    /// The mean behind independent `samples`, with Student's interval, unless there are none or one is not
    /// finite.
    #[must_use]
    pub fn of(samples: &[f64]) -> Option<Self> {
        Self::new(samples, false)
    }

    /// The rate behind independent `outcomes`, such as 1 for a win, 0.5 for a draw and 0 for a loss, with
    /// Wilson's interval. It is `None` if there are none, or one is outside 0 to 1.
    #[must_use]
    pub fn of_rate(outcomes: &[f64]) -> Option<Self> {
        let is_rate = outcomes.iter().all(|outcome| (0.0..=1.0).contains(outcome));
        if is_rate { Self::new(outcomes, true) } else { None }
    }

    /// A trial does not say what kind of number it gives, so those that are all 0, 0.5 or 1 count as a rate.
    pub(crate) fn of_trials(samples: &[f64]) -> Option<Self> {
        Self::new(samples, samples.iter().copied().all(is_outcome))
    }

    /// The mean, and the low and the high end.
    pub(crate) fn row(self) -> [f64; 3] {
        [self.mean, self.low, self.high]
    }

    pub(super) fn new(samples: &[f64], is_rate: bool) -> Option<Self> {
        if !samples.iter().all(|sample| sample.is_finite()) {
            return None;
        }
        let (mean, count) = (finite_mean(samples)?, samples.len());
        let (low, high) = if is_rate { wilson(mean, count as f64) } else { student(mean, samples) };
        Some(Self { mean, low, high, samples: count })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(3);
        write!(f, "{:.digits$} ({:.digits$} to {:.digits$})", self.mean, self.low, self.high)
    }
}

/// Whether `value` could be a loss, a draw or a win.
pub(super) fn is_outcome(value: f64) -> bool {
    [0.0, 0.5, 1.0].contains(&value)
}

fn wilson(rate: f64, count: f64) -> (f64, f64) {
    let weight = Z * Z / count;
    let centre = (rate + weight / 2.0) / (1.0 + weight);
    let reach = libm::sqrt(weight * (rate * (1.0 - rate) + weight / 4.0)) / (1.0 + weight);
    ((centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0))
}

fn student(mean: f64, samples: &[f64]) -> (f64, f64) {
    let freedom = samples.len() - 1;
    if freedom == 0 {
        return (f64::NEG_INFINITY, f64::INFINITY);
    }
    let squares: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
    let reach = reach(RISK, freedom) * libm::sqrt(squares / freedom as f64 / samples.len() as f64);
    (mean - reach, mean + reach)
}
