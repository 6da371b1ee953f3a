//! Telling effects from noise: forward selection, with a permutation test of the largest statistic.
//!
//! A draw is compared with the strongest of *all* the draws under shuffled scores, so one test covers
//! them all. What is found is taken out of the scores, so that a large effect does not hide a small one.

use rayon::prelude::*;

use super::factor::Factor;
use crate::random::Random;
use crate::statistics::{RISK, mean};

const SHUFFLES: u64 = 999;
/// Sweeps over the found draws. They are nearly independent, so their fits settle at once.
const SWEEPS: usize = 8;
/// Scores have a variance of 1, and one below this is rounding.
const NO_VARIANCE: f64 = 1e-10;

pub(super) struct Model<'a> {
    factors: &'a [Factor],
    /// The scores less the effects that were found.
    residuals: Vec<f64>,
    /// For each draw that was found, what each of its groups adds.
    offsets: Vec<Option<Vec<f64>>>,
    pub p_values: Vec<f64>,
}

impl<'a> Model<'a> {
    /// `scores` have a mean of 0 and a variance of 1, or are all 0.
    pub fn select(factors: &'a [Factor], scores: Vec<f64>) -> Self {
        let count = factors.len();
        let mut model =
            Self { factors, residuals: scores, offsets: vec![None; count], p_values: vec![1.0; count] };
        // Shuffling is the cost, so one set of shuffles serves until it finds no more.
        loop {
            let noise = model.strongest_in_noise();
            let found = std::iter::from_fn(|| model.find_one(&noise)).count();
            if found == 0 {
                return model;
            }
        }
    }

    pub fn is_found(&self, factor: usize) -> bool {
        self.offsets[factor].is_some()
    }

    /// The scores less the effects of all the other draws that were found.
    pub fn scores_for(&self, factor: usize) -> Vec<f64> {
        let mut scores = self.residuals.clone();
        for ((_, npcs), offset) in
            self.factors[factor].groups.iter().zip(self.offsets[factor].iter().flatten())
        {
            npcs.iter().for_each(|&npc| scores[npc] += offset);
        }
        scores
    }

    /// The degrees of freedom that the other draws have taken.
    pub fn spent_besides(&self, factor: usize) -> usize {
        let others = self.offsets.iter().enumerate().filter(|&(other, _)| other != factor);
        others.filter_map(|(_, offsets)| Some(offsets.as_ref()?.len() - 1)).sum()
    }

    fn strengths(&self, scores: &[f64]) -> impl Iterator<Item = (usize, f64)> {
        let open = (0..self.factors.len()).filter(|&factor| !self.is_found(factor));
        open.map(|factor| (factor, strength(&self.factors[factor], scores)))
    }

    fn strongest_in_noise(&self) -> Vec<f64> {
        let strongest = |shuffle| {
            let mut scores = self.residuals.clone();
            Random::new(0, shuffle).shuffle(&mut scores);
            self.strengths(&scores).map(|(_, strength)| strength).fold(f64::NEG_INFINITY, f64::max)
        };
        (0..SHUFFLES).into_par_iter().map(strongest).collect()
    }

    fn find_one(&mut self, noise: &[f64]) -> Option<()> {
        let strengths: Vec<_> = self.strengths(&self.residuals).collect();
        for &(factor, strength) in &strengths {
            // The margin keeps a tie a tie, in whichever order its sums were taken.
            let as_strong = noise.iter().filter(|&&noise| noise >= strength - 1e-9).count();
            self.p_values[factor] = (as_strong + 1) as f64 / (noise.len() + 1) as f64;
        }
        let (strongest, _) = strengths.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (self.p_values[strongest] <= RISK).then(|| {
            self.offsets[strongest] = Some(vec![0.0; self.factors[strongest].groups.len()]);
            (0..SWEEPS).for_each(|_| self.sweep());
        })
    }

    fn sweep(&mut self) {
        for (factor, offsets) in self.factors.iter().zip(&mut self.offsets) {
            let Some(offsets) = offsets else { continue };
            // Having made the draw at all is the effect of another draw.
            let centre = mean(factor.npcs().map(|npc| self.residuals[npc]));
            for ((_, npcs), offset) in factor.groups.iter().zip(offsets) {
                let step = mean(npcs.iter().map(|&npc| self.residuals[npc])) - centre;
                npcs.iter().for_each(|&npc| self.residuals[npc] -= step);
                *offset += step;
            }
        }
    }
}

/// How far apart the groups are, on a scale that does not depend on their number: Wilson and Hilferty's
/// cube root makes a chi-square nearly normal.
fn strength(factor: &Factor, scores: &[f64]) -> f64 {
    let (between, total) = factor.squares(scores);
    let count = factor.count() as f64;
    if total < NO_VARIANCE * count {
        return f64::NEG_INFINITY;
    }
    let freedom = (factor.groups.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    (libm::cbrt((count - 1.0) * between / total / freedom) - 1.0 + variance) / libm::sqrt(variance)
}
