//! A network as its file holds it, and how well it does on some rows.

use walkon::neural::Shape;

use super::Score;
use super::dataset::Example;
use super::perceptron::Perceptron;
use crate::statistics::mean;

/// Each input's mean and standard deviation.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Normalisation {
    pub(super) means: Vec<f32>,
    pub(super) deviations: Vec<f32>,
}

impl Normalisation {
    pub(super) fn of(rows: &[Example<'_>], inputs: usize) -> Self {
        let columns = (0..inputs).map(|column| {
            let values = || rows.iter().map(|(inputs, _)| f64::from(inputs[column]));
            let centre = mean(values());
            let variance = mean(values().map(|x| (x - centre) * (x - centre)));
            let deviation = libm::sqrt(variance) as f32;
            // A column that never changes has no spread to divide by.
            (centre as f32, if deviation > 0.0 { deviation } else { 1.0 })
        });
        let (means, deviations) = columns.unzip();
        Self { means, deviations }
    }

    pub(super) fn apply(&self, inputs: &[f32]) -> impl Iterator<Item = f64> {
        let columns = inputs.iter().zip(&self.means).zip(&self.deviations);
        columns.map(|((&x, &mean), &deviation)| (f64::from(x) - f64::from(mean)) / f64::from(deviation))
    }
}

/// All of a network's numbers, rounded to `f32`, so that its scores are those a game will get.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    pub(super) shape: Shape,
    pub(super) normalisation: Normalisation,
    pub(super) weights: Vec<f32>,
}

impl Model {
    /// `rows` is not empty.
    pub(super) fn score(&self, rows: &[Example<'_>]) -> Score {
        let mut perceptron = Perceptron::new(self.shape);
        let weights: Vec<f64> = self.weights.iter().copied().map(f64::from).collect();
        let (mut squares, mut right) = (0.0, 0_usize);
        for (inputs, targets) in rows {
            let mut agrees = true;
            let outputs = perceptron.forward(&weights, self.normalisation.apply(inputs));
            for (&output, &target) in outputs.iter().zip(*targets) {
                let output = output as f32;
                let miss = f64::from(output) - f64::from(target);
                squares += miss * miss;
                agrees &= is_yes(output) == is_yes(target);
            }
            right += usize::from(agrees);
        }
        let count = rows.len() as f64;
        Score {
            rows: rows.len(),
            loss: squares / (2.0 * count * self.shape.outputs as f64),
            accuracy: right as f64 / count,
        }
    }
}

fn is_yes(output: f32) -> bool {
    output >= 0.5
}
