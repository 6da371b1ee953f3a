//! The result of training.

use std::path::Path;

use walkon::neural::Shape;

use super::TrainErrorKind::Table;
use super::error::listed;
use super::model::Model;
use super::{Dataset, TrainError};
use crate::file::write_atomically;

/// How well a network does on some rows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// How many rows there are.
    pub rows: usize,
    /// The mean of `(output - recorded)² / 2`, over rows and outputs.
    pub loss: f64,
    /// The share of rows in which every output is on the recorded side of 0.5.
    pub accuracy: f64,
}

/// A trained network, and how it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Trained {
    /// Its score on the rows that it learnt from.
    pub training: Score,
    /// Its score on the rows held out. They picked it, so this flatters it a little.
    pub validation: Option<Score>,
    /// The restart that gave it, from 1.
    pub restart: u32,
    /// The epoch of that restart, from 1.
    pub epoch: u32,
    pub(super) model: Model,
    pub(super) inputs: Vec<String>,
    pub(super) outputs: Vec<String>,
    pub(super) bytes: Vec<u8>,
}

impl Trained {
    /// The sizes of the `Network` that loads it.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.model.shape
    }

    /// The network file, for `Network::from_bytes`.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Writes the network file.
    ///
    /// # Errors
    /// If it cannot be written. An older file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TrainError> {
        let path = path.as_ref();
        write_atomically(path, &self.bytes).map_err(|error| TrainError::io("write", &error).in_file(path))
    }

    /// Its score on other rows, with the very outputs that a game gets.
    ///
    /// # Errors
    /// If there are no rows, or the columns are not those that it was trained on.
    pub fn score(&self, data: &Dataset) -> Result<Score, TrainError> {
        if data.input_names() != self.inputs || data.output_names() != self.outputs {
            return Err(Table.because(format!(
                "the network goes from {} to {}, but the rows from {} to {}",
                listed(&self.inputs),
                listed(&self.outputs),
                listed(data.input_names()),
                listed(data.output_names()),
            )));
        }
        let rows: Vec<_> = data.rows().collect();
        if rows.is_empty() {
            return Err(Table.because("there are no rows to score"));
        }
        Ok(self.model.score(&rows))
    }
}
