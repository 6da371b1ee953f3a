//! Scoring NPCs against each other.

use walkon::Npc;

use super::game::play;
use super::plan::Plan;
use super::{Duel, Entrant, Heuristic, Results, Setup, ShardResults, spawn, tuning_lines};
use crate::run::{RunError, Runner, Shard};

/// Scores and rates NPCs in a [`Duel`].
///
/// A round has one seed, on which every entrant meets a new opponent and plays it from both sides. So the
/// cost is `entrants × rounds` duels, and a full round robin is never needed.
///
/// ```
/// use walkon::prelude::*;
/// use walkon_lab::run::Runner;
/// use walkon_lab::score::{Entrant, Maximise, Measures, Tournament};
///
/// variants! { npc Wrestler { params { weight: f32 in 60.0..=120.0; } } }
///
/// let bout = |pair: [Wrestler; 2], _seed: u64| {
///     let [a, b] = pair.map(|npc| npc.params().weight);
///     Ok([a > b, b > a].map(|won| Measures::new().with(Measures::WIN, won)))
/// };
/// let entrants = Entrant::<Wrestler>::population(1, 30)?;
/// let results = Tournament::new(bout, Maximise("win")).run(&Runner::new(), &entrants)?;
/// assert!(results.ranked()[0].rating.unwrap().low > 1500.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament<D, H> {
    duel: D,
    heuristic: H,
    description: String,
    seed: u64,
    rounds: usize,
}

impl<D, H: Heuristic> Tournament<D, H> {
    /// Scores by `heuristic`, over 16 rounds of seed 0.
    pub fn new(duel: D, heuristic: H) -> Self {
        Self { duel, heuristic, description: String::new(), seed: 0, rounds: 16 }
    }

    /// Decides the pairings, and the [`seeds`](super::seeds) of the duels.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many seeds, and opponents, each entrant meets.
    #[must_use]
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// Describes the duel and its options. Checkpoints and shards with another description are refused.
    #[must_use]
    pub fn describe(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Plays the tournament, with the progress and checkpoint of `runner`.
    ///
    /// # Errors
    /// If there are under two entrants, no rounds or over ten million duels, or the checkpoint cannot be used.
    pub fn run<N: Npc>(&self, runner: &Runner, entrants: &[Entrant<N>]) -> Result<Results<N>, RunError>
    where
        D: Duel<N>,
    {
        Ok(self.run_shard(runner, entrants, Shard::WHOLE)?.into_results())
    }

    /// One shard of [`run`](Self::run), for [`Results::merge`].
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_shard<N: Npc>(
        &self,
        runner: &Runner,
        entrants: &[Entrant<N>],
        shard: Shard,
    ) -> Result<ShardResults<N>, RunError>
    where
        D: Duel<N>,
    {
        let setup = Setup {
            npc: N::NAME.into(),
            is_tournament: true,
            trial: self.description.clone(),
            tuning: tuning_lines(self.duel.tuning()),
            heuristic: self.heuristic.name(),
            seed: self.seed,
            rounds: self.rounds,
        };
        Plan::new(setup, entrants, self.duel.tuning())?.run(runner, shard, |players, seed| {
            let npc = |side: usize| spawn(self.duel.tuning(), &entrants[players[side]].genes);
            play(&self.heuristic, || self.duel.run([npc(0)?, npc(1)?], seed))
        })
    }
}
