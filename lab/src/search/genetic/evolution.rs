//! What the genetic algorithm returns.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::format::Format;
use crate::run::{RunError, stored};
use crate::search::stored::{Figures, Rebuilder};
use crate::search::{Axis, Effort, Found, Space};

pub(super) const FORMAT: Format = Format { name: "walkon-evolution", version: 1 };

/// The result of [`Genetic::run`](super::Genetic::run).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "")]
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

impl<T> Evolution<T> {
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

    /// Reads what [`save`](Self::save) wrote. The file has each candidate's varied values by name, and the
    /// origin of `space` gives the rest, so pass the space that was searched.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or newer, or has an axis that `space` lacks.
    pub fn load(path: impl AsRef<Path>, space: &Space<T>) -> Result<Self, RunError> {
        let path = path.as_ref();
        FORMAT.read::<Stored>(path)?.rebuild(space).map_err(|problem| stored::faulty(path, problem))
    }
}

#[derive(Deserialize)]
struct Stored {
    seed: u64,
    objective: String,
    axes: Vec<Axis>,
    best: Figures,
    converged: bool,
    history: Vec<Generation>,
    effort: Effort,
}

impl Stored {
    fn rebuild<T>(self, space: &Space<T>) -> Result<Evolution<T>, String> {
        let Self { seed, objective, axes, best, converged, history, effort } = self;
        let best = Rebuilder::new(space, &axes)?.found(best)?;
        Ok(Evolution { format: FORMAT, seed, objective, axes, best, converged, history, effort })
    }
}
