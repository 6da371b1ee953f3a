//! Means, and Student's intervals around them.

use std::f64::consts::{PI, SQRT_2};

/// The chance that an interval misses, or that noise is called an effect.
pub(crate) const RISK: f64 = 0.05;

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The mean of finite values, if there are any. It is finite even where their sum is not.
pub(crate) fn finite_mean(values: &[f64]) -> Option<f64> {
    let plain = mean(values.iter().copied());
    let of_shares = || values.iter().map(|value| value / values.len() as f64).sum::<f64>();
    (!values.is_empty())
        .then(|| if plain.is_finite() { plain } else { of_shares().clamp(f64::MIN, f64::MAX) })
}

/// How many standard errors an interval must reach to each side, to miss with a chance of `risk`.
pub(crate) fn reach(risk: f64, freedom: usize) -> f64 {
    let (mut low, mut high) = (0.0, 1e6);
    for _ in 0..64 {
        let middle = f64::midpoint(low, high);
        if tails(middle, freedom) > risk { low = middle } else { high = middle }
    }
    high
}

/// The chance that Student's t is beyond `±t`, by its finite series in the angle.
fn tails(t: f64, freedom: usize) -> f64 {
    if freedom > 200 {
        // The series would be long, and this normal point is right to four decimals.
        let freedom = freedom as f64;
        let z = (8.0 * freedom + 1.0) / (8.0 * freedom + 3.0)
            * libm::sqrt(freedom * libm::log1p(t * t / freedom));
        return libm::erfc(z / SQRT_2);
    }
    let angle = libm::atan(t / libm::sqrt(freedom as f64));
    let (sine, cosine) = libm::sincos(angle);
    let is_odd = freedom % 2 == 1;
    let (mut term, mut sum) = (if is_odd { cosine } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom.saturating_sub(1)).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    1.0 - if is_odd { (angle + sine * sum) * 2.0 / PI } else { sine * sum }
}
