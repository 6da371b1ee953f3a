//! What both searches report: a candidate, and the work that went into finding it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Axis;
use crate::run::{RunError, stored};
use crate::score::{Drawn, Estimate};

/// A candidate, as measured on seeds that took no part in the search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found<T> {
    /// The genes, the numbers or the network.
    pub candidate: T,
    /// Its value on each of the space's [`axes`](super::Space::axes). A gene is from 0 to 1.
    pub values: Vec<f64>,
    /// For genes, what they came to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<Drawn>,
    /// Its score.
    pub score: Estimate,
    /// The mean of each measure, over the trials that gave it.
    pub measures: BTreeMap<String, f64>,
}

impl<T> Found<T> {
    /// Refuses what was read from a file unless its values fit the file's `axes`.
    pub(super) fn check(&self, axes: &[Axis]) -> Result<(), String> {
        if self.values.len() != axes.len() {
            return Err(format!("a candidate has {} values for {} axes", self.values.len(), axes.len()));
        }
        for (Axis { name, min, max }, value) in axes.iter().zip(&self.values) {
            if !(min..=max).contains(&value) {
                return Err(format!("`{}` is {value:?}, outside {min:?}..={max:?}", name.escape_debug()));
            }
        }
        Ok(())
    }
}

impl<T: Serialize> Found<T> {
    /// Writes the candidate alone as JSON, atomically. A game loads genes and networks without the lab.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), RunError> {
        stored::write(path.as_ref(), &self.candidate)
    }
}

/// The work that a search did, and what went wrong in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effort {
    /// How many trials were run, failed ones included.
    pub trials: u64,
    /// How many candidates were invalid, and so never tried.
    pub invalid: u64,
    /// How many trials failed.
    pub failed: u64,
    /// The first hundred of those.
    pub failures: Vec<Failure>,
}

/// A trial that failed, with what is needed to run it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The candidate's value on each of the space's [`axes`](super::Space::axes).
    pub values: Vec<f64>,
    /// The seed of the trial.
    pub seed: u64,
    /// The panic, the error, or the number that was not finite.
    pub message: String,
}

impl Effort {
    const KEPT_FAILURES: usize = 100;

    pub(super) fn fail(&mut self, failure: impl FnOnce() -> Failure) {
        self.failed += 1;
        if self.failures.len() < Self::KEPT_FAILURES {
            self.failures.push(failure());
        }
    }
}
