//! What MAP-Elites returns.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use walkon::difficulty::{Opponent, Roster};
use walkon::{Genes, Npc};

use super::{Grid, stored::Stored};
use crate::format::Format;
use crate::run::{RunError, stored};
use crate::score::Measures;
use crate::search::{Axis, Effort, Found};

pub(super) const FORMAT: Format = Format { name: "walkon-archive", version: 1 };

/// The result of [`MapElites::run`](super::MapElites::run): the best candidate found for each cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Archive<T> {
    #[serde(flatten)]
    pub(super) format: Format,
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    /// The elite with the highest score, unless the grid is empty.
    #[must_use]
    pub fn best(&self) -> Option<&Elite<T>> {
        self.elites.iter().max_by(|one, other| one.found.score.mean.total_cmp(&other.found.score.mean))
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
}

impl<T: Serialize> Archive<T> {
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

impl<T: DeserializeOwned> Archive<T> {
    /// Reads what [`save`](Self::save) wrote, as in `Archive::<Genes<Archer>>::load(path)`.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or newer, or holds another kind of candidate.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RunError> {
        let path = path.as_ref();
        FORMAT.read::<Stored<T>>(path)?.checked().map_err(|problem| stored::faulty(path, problem))
    }
}

impl<N: Npc> Archive<Genes<N>> {
    /// The elites as a game loads them, once [`save_roster`](crate::rate::save_roster) has written them.
    ///
    /// An elite's rating is the log-odds of its [`Measures::WIN`], so 0 is a match for the opponent of the
    /// trial.
    ///
    /// # Errors
    /// If an elite lacks that measure, or has it outside 0 to 1. No other figure gives log-odds.
    pub fn roster(&self) -> Result<Roster<N>, RunError> {
        let rated = |elite: &Elite<Genes<N>>| match elite.found.measures.get(Measures::WIN) {
            Some(&rate) if (0.0..=1.0).contains(&rate) => {
                Ok(elite.opponent(log_odds(rate, elite.found.score.samples)))
            }
            _ => Err(RunError::NoWinRate { elite: elite.label() }),
        };
        self.elites.iter().map(rated).collect()
    }

    /// The elites, all with a rating of 0, for a [`Rater`](crate::rate::Rater) to rate against each other.
    #[must_use]
    pub fn unrated_roster(&self) -> Roster<N> {
        self.elites.iter().map(|elite| elite.opponent(0.0)).collect()
    }
}

impl<N: Npc> Elite<Genes<N>> {
    fn opponent(&self, rating: f64) -> Opponent<N> {
        let mut opponent = Opponent::new(self.label(), self.found.candidate.clone(), rating);
        opponent.measures.clone_from(&self.found.measures);
        opponent
    }
}

/// Half a win and half a loss are added, so that a clean sweep has finite odds.
fn log_odds(rate: f64, matches: usize) -> f64 {
    let wins = rate * matches as f64;
    libm::log((wins + 0.5) / (matches as f64 - wins + 0.5))
}
