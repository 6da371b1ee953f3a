//! What is believed of a player's skill: a probability for each point of a grid.

use core::array;

use super::win_chance;

pub(crate) const POINTS: usize = 64;
/// The gap between points, in log-odds.
const STEP: f64 = 0.25;
/// How far the grid reaches on each side of its centre.
const REACH: f64 = STEP * (POINTS - 1) as f64 / 2.0;
/// The chance in each match that skill jumps anywhere, as when a friend takes the controls.
const JUMP: f64 = 0.003;
/// Past this lead a match is as good as decided. The cap keeps every likelihood above zero.
const DECISIVE: f64 = 40.0;

/// The weights are integers, so they are small and every format stores them exactly. One is above zero.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Belief {
    pub(crate) centre: f64,
    pub(crate) weights: [u16; POINTS],
}

impl Belief {
    pub(crate) fn normal(mean: f64, deviation: f64) -> Self {
        let density = |point| libm::exp(-0.5 * square(offset(point) / deviation));
        Self { centre: mean, weights: rounded(array::from_fn(density)) }
    }

    pub(crate) fn mean(&self) -> f64 {
        self.centre + self.average(|offset| offset)
    }

    pub(crate) fn deviation(&self) -> f64 {
        let mean = self.average(|offset| offset);
        libm::sqrt(self.average(|offset| square(offset - mean)))
    }

    /// The expected score against `rating`, over every skill that the player may have.
    pub(crate) fn chance_against(&self, rating: f64) -> f64 {
        self.average(|offset| win_chance(self.centre + offset - rating))
    }

    /// The rating against which the expected score is `target`, by bisection.
    pub(crate) fn rating_for(&self, target: f64) -> f64 {
        let (mut rating, mut stride) = (self.centre, REACH);
        while stride > 0.005 {
            rating += if self.chance_against(rating) > target { stride } else { -stride };
            stride /= 2.0;
        }
        rating
    }

    /// Applies Bayes' rule to a `score` from 0 to 1, and lets skill wander by `drift` before the next match.
    pub(crate) fn learn(&mut self, rating: f64, score: f64, drift: f64) {
        let mut odds: [f64; POINTS] = array::from_fn(|point| {
            let lead = (self.centre + offset(point) - rating).clamp(-DECISIVE, DECISIVE);
            // This is p^score · (1 - p)^(1 - score).
            f64::from(self.weights[point]) * libm::exp(score * lead) * win_chance(-lead)
        });
        diffuse(&mut odds, drift);
        let floor = odds.iter().sum::<f64>() * JUMP / POINTS as f64;
        self.weights = rounded(odds.map(|odds| odds + floor));
        self.follow();
    }

    /// Slides the grid after a player who is leaving it.
    fn follow(&mut self) {
        let lead = self.average(|offset| offset);
        if lead > REACH / 2.0 {
            self.weights.copy_within(1.., 0);
            self.centre += STEP;
        } else if lead < -REACH / 2.0 {
            self.weights.copy_within(..POINTS - 1, 1);
            self.centre -= STEP;
        }
    }

    /// The expectation of a function of the offset from the centre.
    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        let weights = self.weights.iter().map(|&weight| f64::from(weight));
        let sum: f64 = weights.clone().enumerate().map(|(point, weight)| weight * of(offset(point))).sum();
        sum / weights.sum::<f64>()
    }
}

/// Adds a variance of `drift²` by leaking to each side, in passes small enough to stay smooth.
fn diffuse(odds: &mut [f64; POINTS], drift: f64) {
    let leak = square(drift / STEP) / 2.0;
    let passes = libm::ceil(leak * 4.0);
    for _ in 0..passes as u32 {
        *odds = array::from_fn(|point| {
            let sides = odds[point.saturating_sub(1)] + odds[(point + 1).min(POINTS - 1)];
            odds[point] + leak / passes * (sides - 2.0 * odds[point])
        });
    }
}

fn rounded(odds: [f64; POINTS]) -> [u16; POINTS] {
    let scale = f64::from(u16::MAX) / odds.iter().copied().fold(0.0, f64::max);
    odds.map(|odds| (odds * scale + 0.5) as u16)
}

fn offset(point: usize) -> f64 {
    point as f64 * STEP - REACH
}

fn square(value: f64) -> f64 {
    value * value
}
