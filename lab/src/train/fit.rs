//! The training loop.

use walkon::neural::{NetworkFile, Shape};

use super::TrainErrorKind::{Setting, Table};
use super::dataset::Example;
use super::model::{Model, Normalisation};
use super::perceptron::{Descent, Perceptron};
use super::{Dataset, Epoch, TrainError, Trained, Trainer};
use crate::random::Random;

/// Restart `n` draws from stream `n`, so adding restarts changes none of the earlier ones.
const SPLIT_STREAM: u64 = 0;

pub(super) fn fit(
    settings: &Trainer,
    shape: Shape,
    data: &Dataset,
    watch: &mut dyn FnMut(Epoch),
) -> Result<Trained, TrainError> {
    let (training, validation) = split(settings, data)?;
    let judges = if validation.is_empty() { &training } else { &validation };
    let normalisation = Normalisation::of(&training, shape.inputs);
    let mut model = Model { shape, normalisation, weights: vec![0.0; shape.weights()] };
    let (mut best, mut best_loss, mut best_at) = (model.clone(), f64::INFINITY, (0, 0));

    for restart in 1..=settings.restarts {
        let mut run = Run::new(settings, shape, restart, &training);
        for epoch in 1..=settings.epochs {
            run.epoch(&mut model);
            let loss = model.score(judges).loss;
            if loss < best_loss {
                (best, best_loss, best_at) = (model.clone(), loss, (restart, epoch));
            }
            watch(Epoch { restart, epoch, loss, best_loss });
            if loss <= settings.target_loss {
                break;
            }
        }
    }

    Ok(Trained {
        training: best.score(&training),
        validation: (!validation.is_empty()).then(|| best.score(&validation)),
        restart: best_at.0,
        epoch: best_at.1,
        bytes: encode(&best, data)?,
        inputs: data.input_names().to_vec(),
        outputs: data.output_names().to_vec(),
        model: best,
    })
}

/// The training rows and the validation rows.
fn split<'a>(
    settings: &Trainer,
    data: &'a Dataset,
) -> Result<(Vec<Example<'a>>, Vec<Example<'a>>), TrainError> {
    let mut rows: Vec<_> = data.rows().collect();
    Random::new(settings.seed, SPLIT_STREAM).shuffle(&mut rows);
    let share = libm::round(rows.len() as f64 * settings.validation) as usize;
    let held_out = share.max(usize::from(settings.validation > 0.0));
    if held_out >= rows.len() {
        let counts = format!("of {}, validation takes {}", rows.len(), held_out.min(rows.len()));
        return Err(Table.because(format!("no rows are left to train on: {counts}")));
    }
    let validation = rows.split_off(rows.len() - held_out);
    Ok((rows, validation))
}

fn encode(model: &Model, data: &Dataset) -> Result<Vec<u8>, TrainError> {
    let names = data.input_names().iter().chain(data.output_names()).map(String::as_str);
    let Normalisation { means, deviations } = &model.normalisation;
    let numbers = [&means[..], deviations, &model.weights].concat();
    NetworkFile::encode(model.shape, &names.collect::<Vec<_>>(), &numbers)
        .map_err(|error| Setting.because(format!("training diverged, so lower the rate: {error}")))
}

/// One restart.
struct Run<'a> {
    rows: Vec<Example<'a>>,
    random: Random,
    perceptron: Perceptron,
    descent: Descent,
    weights: Vec<f64>,
}

impl<'a> Run<'a> {
    fn new(settings: &Trainer, shape: Shape, restart: u32, rows: &[Example<'a>]) -> Self {
        let mut random = Random::new(settings.seed, restart.into());
        let perceptron = Perceptron::new(shape);
        let weights = perceptron.random_weights(&mut random);
        let velocity = vec![0.0; weights.len()];
        let descent = Descent { rate: settings.rate, momentum: settings.momentum, velocity };
        Self { rows: rows.to_vec(), random, perceptron, descent, weights }
    }

    /// Takes a step for each row, in a fresh order, and leaves the new weights in `model`.
    fn epoch(&mut self, model: &mut Model) {
        let mut gradient = vec![0.0; self.weights.len()];
        self.random.shuffle(&mut self.rows);
        for (inputs, targets) in &self.rows {
            self.perceptron.forward(&self.weights, model.normalisation.apply(inputs));
            self.perceptron.backward(&self.weights, targets, &mut gradient);
            self.descent.step(&mut self.weights, &gradient);
        }
        model.weights = self.weights.iter().map(|&weight| weight as f32).collect();
    }
}
