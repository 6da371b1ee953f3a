//! The settings of a training run, and their ranges.

use walkon::neural::Shape;

use super::TrainErrorKind::{Setting, TooLarge};
use super::{Dataset, TrainError, Trained, fit};

/// Small enough to embed at compile time and to hold on the stack.
const MOST_WEIGHTS: usize = 50_000;

/// Seeded backpropagation with momentum. The same settings and rows give the same file on every
/// platform. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Trainer {
    pub(super) hidden: usize,
    pub(super) extra_layers: usize,
    pub(super) seed: u64,
    pub(super) rate: f64,
    pub(super) momentum: f64,
    pub(super) validation: f64,
    pub(super) epochs: u32,
    pub(super) target_loss: f64,
    pub(super) restarts: u32,
}

/// Where a run has got to, after one pass over the rows. Restarts and epochs count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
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
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The neurons in each hidden layer. The default is 8.
    pub fn hidden(self, hidden: usize) -> Self {
        Self { hidden, ..self }
    }

    /// The hidden layers after the first. The default is 0.
    pub fn extra_layers(self, extra_layers: usize) -> Self {
        Self { extra_layers, ..self }
    }

    /// Decides the split, the first weights and the order of the rows. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The learning rate, above 0 and at most 100. The default is 0.05.
    pub fn rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    /// The share of each step that carries into the next, from 0 to below 1. The default is 0.9.
    pub fn momentum(self, momentum: f64) -> Self {
        Self { momentum, ..self }
    }

    /// The share of rows held out to pick the best network, from 0 to below 1. The default is 0.2.
    /// With 0, the training rows pick it.
    pub fn validation(self, validation: f64) -> Self {
        Self { validation, ..self }
    }

    /// The most passes over the training rows in each restart. The default is 500.
    pub fn epochs(self, epochs: u32) -> Self {
        Self { epochs, ..self }
    }

    /// A restart ends once its validation loss is this low. The default is 0.0001.
    pub fn target_loss(self, target_loss: f64) -> Self {
        Self { target_loss, ..self }
    }

    /// How many times to train from fresh weights. The default is 4.
    pub fn restarts(self, restarts: u32) -> Self {
        Self { restarts, ..self }
    }

    /// The network with the lowest validation loss, of any epoch of any restart.
    ///
    /// # Errors
    /// If a setting is out of range, there would be over 50,000 weights, or rows are too few.
    pub fn run(&self, data: &Dataset) -> Result<Trained, TrainError> {
        self.run_with(data, |_| {})
    }

    /// As [`run`](Self::run), calling `watch` after each epoch.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_with(&self, data: &Dataset, mut watch: impl FnMut(Epoch)) -> Result<Trained, TrainError> {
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
