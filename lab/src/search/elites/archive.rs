//! What MAP-Elites returns.

use std::path::Path;

use serde::{Deserialize, Serialize};
use walkon::difficulty::{Opponent, Roster};
use walkon::{Genes, Npc};

use super::Grid;
use crate::run::RunError;
use crate::run::stored::{self, Format};
use crate::score::Measures;
use crate::search::{Axis, Effort, Found};

const FORMAT: Format = Format { name: "walkon-archive", version: 1 };

/// The result of [`MapElites::run`](super::MapElites::run): the best candidate found for each cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Archive<T> {
    /// The search's seed.
    pub seed: u64,
    /// The name of the objective.
    pub objective: String,
    /// What was varied.
    pub axes: Vec<Axis>,
    /// The cells.
    pub grid: Grid,
    /// One for each filled cell, in the order of the cells.
    pub elites: Vec<Elite<T>>,
    /// The grid after each batch. Noise flatters these figures, which come before confirmation.
    pub history: Vec<Batch>,
    /// The work done, and the trials that failed.
    pub effort: Effort,
}

/// The best candidate of one cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Elite<T> {
    /// Its position along each side of the grid.
    pub cell: Vec<usize>,
    /// The candidate and its figures.
    #[serde(flatten)]
    pub found: Found<T>,
}

/// The grid after one batch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Batch {
    /// How many cells were filled.
    pub filled: usize,
    /// The sum of their scores.
    pub qd_score: f64,
    /// The highest of them, unless the grid was empty.
    pub best: Option<f64>,
}

impl<T> Elite<T> {
    /// Its name in rosters and reports: its cell, as in `cell 2-5`.
    #[must_use]
    pub fn label(&self) -> String {
        format!("cell {}", self.cell.iter().map(usize::to_string).collect::<Vec<_>>().join("-"))
    }
}

impl<T> Archive<T> {
    /// The elite at this position along each side.
    #[must_use]
    pub fn get(&self, cell: &[usize]) -> Option<&Elite<T>> {
        self.elites.binary_search_by(|elite| elite.cell[..].cmp(cell)).ok().map(|at| &self.elites[at])
    }

    /// The share of the cells that are filled.
    #[must_use]
    pub fn coverage(&self) -> f64 {
        self.elites.len() as f64 / self.grid.cells() as f64
    }

    /// The sum of the elites' scores, which rewards both quality and diversity where scores are positive.
    #[must_use]
    pub fn qd_score(&self) -> f64 {
        self.elites.iter().map(|elite| elite.found.score.mean).sum()
    }

    /// The whole result as JSON, under the name and version of its format.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string(&FORMAT.headed(self)).expect("its keys are all strings")
    }
}

impl<N: Npc> Archive<Genes<N>> {
    /// The elites as a game loads them, without the lab.
    ///
    /// An elite's rating is the log-odds of its [`Measures::WIN`], so 0 is a match for the opponent of the
    /// trial. Without that measure, it is the score.
    #[must_use]
    pub fn roster(&self) -> Roster<N> {
        let opponent = |elite: &Elite<Genes<N>>| {
            let found = &elite.found;
            let wins = found.measures.get(Measures::WIN);
            let rating = wins.map_or(found.score.mean, |&rate| log_odds(rate, found.score.samples));
            let mut opponent = Opponent::new(elite.label(), found.candidate.clone(), rating);
            opponent.measures.clone_from(&found.measures);
            opponent
        };
        self.elites.iter().map(opponent).collect()
    }

    /// Writes the [`roster`](Self::roster) as JSON, atomically.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_roster(&self, path: impl AsRef<Path>) -> Result<(), RunError> {
        stored::write(path.as_ref(), &self.roster())
    }
}

/// Half a win and half a loss are added, so that a clean sweep has finite odds.
fn log_odds(rate: f64, matches: usize) -> f64 {
    let wins = rate.clamp(0.0, 1.0) * matches as f64;
    libm::log((wins + 0.5) / (matches as f64 - wins + 0.5))
}
