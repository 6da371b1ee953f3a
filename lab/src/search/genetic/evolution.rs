//! What the genetic algorithm returns.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::format::Format;
use crate::run::{RunError, stored};
use crate::search::{Axis, Effort, Found, axis};

pub(super) const FORMAT: Format = Format { name: "walkon-evolution", version: 1 };

/// The result of [`Genetic::run`](super::Genetic::run).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evolution<T> {
    #[serde(flatten)]
    pub(super) format: Format,
    /// The search's seed.
    pub seed: u64,
    /// The name of the objective.
    pub objective: String,
    /// What was varied.
    pub axes: Vec<Axis>,
    /// The winner. Its score is from seeds that neither bred it nor picked it, so luck does not inflate it.
    pub best: Found<T>,
    /// Whether it stopped because the population had converged.
    pub converged: bool,
    /// Each generation, from the first.
    pub history: Vec<Generation>,
    /// The work done, and the trials that failed.
    pub effort: Effort,
}

/// One generation, on its own seeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// The highest score, which noise flatters. `None` if every candidate had a trial fail.
    pub best: Option<f64>,
    /// The mean score of the candidates that had no trial fail.
    pub mean: Option<f64>,
    /// The mean distance from the population's centre, as [`Convergence`](super::Convergence) measures it.
    pub spread: f64,
    /// The mutation rate of its children.
    pub mutation: f64,
}

impl<T: Serialize> Evolution<T> {
    /// The whole result as JSON, under the name and version of its format.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are all strings")
    }

    /// Writes [`to_json`](Self::to_json) to a file, atomically.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), RunError> {
        stored::write(path.as_ref(), self)
    }
}

impl<T: DeserializeOwned> Evolution<T> {
    /// Reads what [`save`](Self::save) wrote, as in `Evolution::<Genes<Archer>>::load(path)`.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or newer, or holds another kind of candidate.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RunError> {
        let path = path.as_ref();
        FORMAT.read::<Stored<T>>(path)?.checked().map_err(|problem| stored::faulty(path, problem))
    }
}

#[derive(Deserialize)]
struct Stored<T> {
    seed: u64,
    objective: String,
    axes: Vec<Axis>,
    best: Found<T>,
    converged: bool,
    history: Vec<Generation>,
    effort: Effort,
}

impl<T> Stored<T> {
    fn checked(self) -> Result<Evolution<T>, String> {
        let Self { seed, objective, axes, best, converged, history, effort } = self;
        axis::check("parameter", &axes)?;
        best.check(&axes)?;
        Ok(Evolution { format: FORMAT, seed, objective, axes, best, converged, history, effort })
    }
}
