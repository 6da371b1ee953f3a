//! What a search maximises.

use std::fmt;

use serde::Serialize;
use walkon::{Genes, Npc};

use super::spawner::Spawner;
use super::within;
use crate::run::RunError;
use crate::score::{Heuristic, Measures, Trial, TrialError, checked_score, spawn, tuning_lines};

const MAX_ROUNDS: usize = 100_000;

type Evaluate<'a, T> = Box<dyn Fn(&T, u64) -> Result<(f64, Measures), TrialError> + Sync + 'a>;

/// Scores a candidate on a seed: higher is better. The same candidate and seed must give the same score.
///
/// A trial *fails* if it panics, returns an error, or gives a NaN or an infinity. That is recorded, and the
/// search goes on.
///
/// ```
/// use walkon_lab::search::Objective;
///
/// let area = Objective::new(|size: &Vec<f64>, _seed| size[0] * size[1]).named("area");
/// ```
pub struct Objective<'a, T> {
    pub(super) evaluate: Evaluate<'a, T>,
    pub(super) settings: Settings,
    pub(super) spawner: Option<Box<dyn Spawner<T> + 'a>>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Settings {
    pub name: String,
    pub rounds: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tuning: Vec<String>,
    /// It comes after the last checkpoint, so a resumed run may change it.
    #[serde(skip)]
    pub confirmation: usize,
}

impl<'a, T> Objective<'a, T> {
    /// A plain score.
    #[must_use]
    pub fn new(score: impl Fn(&T, u64) -> f64 + Sync + 'a) -> Self {
        Self::measured(move |candidate, seed| Ok((score(candidate, seed), Measures::new())))
    }

    /// A score with measures, such as those of a [`Grid`](super::Grid).
    #[must_use]
    pub fn measured(evaluate: impl Fn(&T, u64) -> Result<(f64, Measures), TrialError> + Sync + 'a) -> Self {
        let settings = Settings { name: "custom".into(), rounds: 1, tuning: Vec::new(), confirmation: 1 };
        Self { evaluate: Box::new(evaluate), settings, spawner: None }
    }

    /// How many seeds each candidate meets, where the score depends on the seed: 1 by default, and at most
    /// 100,000. Raise [`confirmation`](Self::confirmation) with it.
    #[must_use]
    pub fn rounds(mut self, rounds: usize) -> Self {
        self.settings.rounds = rounds;
        self
    }

    /// How many fresh seeds measure what the search has found: 1 by default, and at most 100,000.
    #[must_use]
    pub fn confirmation(mut self, rounds: usize) -> Self {
        self.settings.confirmation = rounds;
        self
    }

    /// What results call it. A checkpoint made under another name is refused.
    #[must_use]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.settings.name = name.into();
        self
    }

    pub(super) fn check(&self) -> Result<(), RunError> {
        within("the number of rounds", self.settings.rounds, 1..=MAX_ROUNDS)?;
        within("the number of confirming rounds", self.settings.confirmation, 1..=MAX_ROUNDS)
    }
}

impl<'a, N: Npc + 'a> Objective<'a, Genes<N>> {
    /// Makes the NPC, runs `trial` on it, and asks `heuristic`, whose name it takes.
    #[must_use]
    pub fn trial(trial: impl Trial<N> + 'a, heuristic: impl Heuristic + 'a) -> Self {
        let (name, tuning) = (heuristic.name(), trial.tuning().cloned());
        let mut objective = Self::measured(move |genes, seed| {
            let measures = trial.run(spawn(trial.tuning(), genes)?, seed)?;
            Ok((checked_score(&heuristic, &measures)?, measures))
        });
        objective.settings.tuning = tuning_lines(tuning.as_ref());
        objective.spawner = Some(Box::new(tuning));
        objective.named(name)
    }
}

impl<T> fmt::Debug for Objective<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Objective").field("settings", &self.settings).finish_non_exhaustive()
    }
}
