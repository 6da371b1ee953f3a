//! The Bradley-Terry model.

use walkon::difficulty::win_chance;

use crate::statistics::mean;

/// The precision of a normal prior with a deviation of 3. It keeps the unbeaten finite.
const PRIOR: f64 = 1.0 / 9.0;

/// The likeliest ratings, given each entrant's opponents and scores, by Newton's method on one at a time.
pub(super) fn fit(records: &[Vec<(usize, f64)>]) -> Vec<f64> {
    let mut ratings = vec![0.0; records.len()];
    for _ in 0..1000 {
        let mut largest_step = 0.0_f64;
        for (entrant, record) in records.iter().enumerate() {
            let (mut slope, mut curvature) = (-PRIOR * ratings[entrant], PRIOR);
            for &(opponent, score) in record {
                let expected = win_chance(ratings[entrant] - ratings[opponent]);
                slope += score - expected;
                curvature += expected * (1.0 - expected);
            }
            let step = (slope / curvature).clamp(-1.0, 1.0);
            ratings[entrant] += step;
            largest_step = largest_step.max(step.abs());
        }
        // The optimum has a mean of 0, which the weak prior alone would take long to reach.
        let centre = mean(ratings.iter().copied());
        ratings.iter_mut().for_each(|rating| *rating -= centre);
        if largest_step < 1e-7 {
            break;
        }
    }
    ratings
}
