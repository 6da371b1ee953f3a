//! The settings of a training run, and their ranges.

use walkon::neural::Shape;

use super::TrainErrorKind::{Setting, TooLarge};
use super::{Dataset, TrainError, Trained, fit};

/// Small enough to embed at compile time and to hold on the stack.
const MOST_WEIGHTS: usize = 50_000;

/// Seeded backpropagation with momentum. The same settings and rows give the same file on every
/// platform.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trainer {
    /// The neurons in each hidden layer: 8 by default.
    pub hidden: usize,
    /// The hidden layers after the first: 0.
    pub extra_layers: usize,
    /// Decides the split, the first weights and the order of the rows: 0.
    pub seed: u64,
    /// The learning rate, above 0 and at most 100: 0.05.
    pub rate: f64,
    /// The share of each step that carries into the next, from 0 to below 1: 0.9.
    pub momentum: f64,
    /// The share of rows held out to pick the best network, from 0 to below 1: 0.2.
    /// With 0, the training rows pick it.
    pub validation: f64,
    /// The most passes over the training rows in each restart: 500.
    pub epochs: u32,
    /// A restart ends once its validation loss is this low: 0.0001.
    pub target_loss: f64,
    /// How many times to train from fresh weights: 4.
    pub restarts: u32,
}

/// Where a run has got to. Restarts and epochs count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The restart under way.
    pub restart: u32,
    /// The epoch of it that has just ended.
    pub epoch: u32,
    /// The validation loss now.
    pub loss: f64,
    /// The lowest validation loss of any restart so far.
    pub best_loss: f64,
}

impl Default for Trainer {
    fn default() -> Self {
        Self {
            hidden: 8,
            extra_layers: 0,
            seed: 0,
            rate: 0.05,
            momentum: 0.9,
            validation: 0.2,
            epochs: 500,
            target_loss: 1e-4,
            restarts: 4,
        }
    }
}

impl Trainer {
    /// The network with the lowest validation loss, of any epoch of any restart.
    ///
    /// # Errors
    /// If a setting is out of range, there would be over 50,000 weights, or rows are too few.
    pub fn train(&self, data: &Dataset) -> Result<Trained, TrainError> {
        self.train_with(data, |_| {})
    }

    /// As [`train`](Self::train), calling `watch` after each epoch.
    ///
    /// # Errors
    /// As [`train`](Self::train).
    pub fn train_with(&self, data: &Dataset, mut watch: impl FnMut(Progress)) -> Result<Trained, TrainError> {
        self.check()?;
        let (inputs, outputs) = (data.input_names().len(), data.output_names().len());
        let shape = Shape::new(inputs, self.hidden, outputs, self.extra_layers);
        if shape.weights() > MOST_WEIGHTS {
            return Err(TooLarge.because(format!("a {shape} has over {MOST_WEIGHTS} weights")));
        }
        fit::fit(self, shape, data, &mut watch)
    }

    fn check(&self) -> Result<(), TrainError> {
        const SHARE: &str = "from 0 to below 1";
        let is_share = |value| (0.0..1.0).contains(&value);
        let ranges = [
            ("hidden", self.hidden as f64, self.hidden > 0, "at least 1"),
            ("epochs", self.epochs.into(), self.epochs > 0, "at least 1"),
            ("restarts", self.restarts.into(), self.restarts > 0, "at least 1"),
            ("rate", self.rate, self.rate > 0.0 && self.rate <= 100.0, "above 0 and at most 100"),
            ("momentum", self.momentum, is_share(self.momentum), SHARE),
            ("validation", self.validation, is_share(self.validation), SHARE),
            ("target loss", self.target_loss, self.target_loss >= 0.0, "at least 0"),
        ];
        match ranges.into_iter().find(|&(_, _, holds, _)| !holds) {
            Some((name, value, _, range)) => {
                Err(Setting.because(format!("{name} is {value}, but must be {range}")))
            }
            None => Ok(()),
        }
    }
}
