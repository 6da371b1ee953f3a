//! Scoring NPCs one by one, on the same seeds.

use rayon::prelude::*;
use walkon::{Genes, Npc};

use super::game::{Game, play};
use super::plan::Plan;
use super::tally::Tally;
use super::{
    Entrant, Failure, Heuristic, Results, Score, Setup, ShardResults, Trial, seeds, spawn, tuning_lines,
};
use crate::run::{RunError, Runner, Shard};

/// Scores NPCs in a [`Trial`]. Each meets the same seeds, so that luck favours none.
///
/// ```
/// use walkon::prelude::*;
/// use walkon_lab::run::Runner;
/// use walkon_lab::score::{Entrant, Maximise, Measures, Scorer};
///
/// variants! { npc Jumper { params { reach: u64 in 0..=100; } } }
///
/// let jump = |npc: Jumper, seed: u64| Ok(Measures::new().with("clears", npc.params().reach > seed % 100));
/// let scorer = Scorer::new(jump, Maximise("clears")).rounds(50);
/// let results = scorer.run(&Runner::new(), &Entrant::<Jumper>::population(1, 20)?)?;
/// assert!(Jumper::from_genes(&results.ranked()[0].genes)?.params().reach > 80);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scorer<T, H> {
    trial: T,
    heuristic: H,
    description: String,
    seed: u64,
    rounds: usize,
}

impl<T, H: Heuristic> Scorer<T, H> {
    /// Scores by `heuristic`, over 16 rounds of seed 0.
    pub fn new(trial: T, heuristic: H) -> Self {
        Self { trial, heuristic, description: String::new(), seed: 0, rounds: 16 }
    }

    /// Decides the [`seeds`] of the trials.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many seeds each NPC meets.
    #[must_use]
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// Describes the trial and its options. Checkpoints and shards with another description are refused.
    #[must_use]
    pub fn describe(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Scores a batch on all cores, with no progress and no checkpoint.
    pub fn score<N: Npc>(&self, batch: &[Genes<N>]) -> Vec<Score>
    where
        T: Trial<N>,
    {
        let seeds: Vec<_> = seeds(self.seed, self.rounds).collect();
        let score = |index| {
            let games: Vec<_> = seeds.par_iter().map(|&seed| self.play(&batch[index], seed)).collect();
            let mut tally = Tally::default();
            for (game, &seed) in games.into_iter().zip(&seeds) {
                match game {
                    Ok(sides) => sides.into_iter().for_each(|side| {
                        tally.add(&[&side]);
                        tally.states.add(side.states);
                    }),
                    Err(message) => tally.failures.push(Failure { seed, entrants: vec![index], message }),
                }
            }
            tally.finish()
        };
        (0..batch.len()).into_par_iter().map(score).collect()
    }

    /// Scores every entrant as a long run, with the progress and checkpoint of `runner`.
    ///
    /// # Errors
    /// If there are no entrants or rounds, or over ten million trials, or the checkpoint cannot be used.
    pub fn run<N: Npc>(&self, runner: &Runner, entrants: &[Entrant<N>]) -> Result<Results<N>, RunError>
    where
        T: Trial<N>,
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
        T: Trial<N>,
    {
        let setup = Setup {
            npc: N::NAME.into(),
            is_tournament: false,
            trial: self.description.clone(),
            tuning: tuning_lines(self.trial.tuning()),
            heuristic: self.heuristic.name(),
            seed: self.seed,
            rounds: self.rounds,
        };
        Plan::new(setup, entrants, self.trial.tuning())?
            .run(runner, shard, |players, seed| self.play(&entrants[players[0]].genes, seed))
    }

    fn play<N: Npc>(&self, genes: &Genes<N>, seed: u64) -> Game
    where
        T: Trial<N>,
    {
        play(&self.heuristic, || Ok([self.trial.run(spawn(self.trial.tuning(), genes)?, seed)?]))
    }
}
