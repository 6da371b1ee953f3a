//! Playing one shard of a schedule, from its checkpoint on.

use std::collections::BTreeMap;
use std::mem;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkon::{Npc, Tuning};

use super::game::Game;
use super::schedule::Schedule;
use super::states::StateTotals;
use super::{Drawn, Entrant, Setup, ShardResults};
use crate::run::{RunError, Runner, Shard};

/// Every trial's measures stay in memory until the end.
const MOST_TRIALS: usize = 10_000_000;

/// All that decides a run's results.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Plan<N: Npc> {
    pub setup: Setup,
    pub entrants: Vec<Entrant<N>>,
    /// By entrant. A merge has no tuning to work them out from.
    pub draws: Vec<Vec<Drawn>>,
    /// Code cannot be compared, so every shard and every resumption plays the first meeting, as a sample.
    first_trial: Vec<Game>,
}

/// What a shard has played so far.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Played {
    /// The games of each meeting, in the order of the schedule.
    pub meetings: Vec<Vec<Game>>,
    /// By entrant.
    pub states: BTreeMap<usize, StateTotals>,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Settings<'a, N: Npc> {
    shard: Shard,
    #[serde(flatten)]
    setup: &'a Setup,
    entrants: &'a [Entrant<N>],
    first_trial: &'a [Game],
}

impl<N: Npc> Plan<N> {
    pub fn new(setup: Setup, entrants: &[Entrant<N>], tuning: Option<&Tuning<N>>) -> Result<Self, RunError> {
        let plan = Self { setup, entrants: entrants.to_vec(), draws: Vec::new(), first_trial: Vec::new() };
        plan.schedule()?;
        let draws = entrants.par_iter().map(|entrant| Drawn::all_or_none(tuning, &entrant.genes)).collect();
        Ok(Self { draws, ..plan })
    }

    pub fn schedule(&self) -> Result<Schedule, RunError> {
        let (count, rounds) = (self.entrants.len(), self.setup.rounds);
        Err(RunError::setting(if self.setup.is_tournament && count < 2 {
            format!("a tournament needs at least 2 entrants, and has {count}")
        } else if count == 0 {
            "there are no entrants to score".into()
        } else if rounds == 0 {
            "there must be at least 1 round".into()
        } else if count.saturating_mul(rounds) > MOST_TRIALS {
            format!("{count} entrants over {rounds} rounds are more than the limit of {MOST_TRIALS} trials")
        } else {
            return Ok(Schedule::new(&self.setup, count));
        }))
    }

    /// What two checkpoints, or two shards, must agree on.
    pub fn settings(&self, shard: Shard) -> impl Serialize {
        Settings { shard, setup: &self.setup, entrants: &self.entrants, first_trial: &self.first_trial }
    }

    /// `play` is given the positions of a game's entrants, and its seed.
    pub fn run(
        mut self,
        runner: &Runner,
        shard: Shard,
        play: impl Fn(&[usize], u64) -> Game + Sync,
    ) -> Result<ShardResults<N>, RunError> {
        let schedule = self.schedule()?;
        let hold = |index| -> Vec<Game> {
            let meeting = schedule.meeting(index);
            meeting.games.iter().map(|players| play(players, meeting.seed)).collect()
        };
        self.first_trial = hold(0);

        let kind = if self.setup.is_tournament { "tournament" } else { "scoring" };
        let (mut checkpoint, played) = runner.resume::<Played>(kind, &self.settings(shard))?;
        let mut played = played.unwrap_or_default();
        if let Some(path) = checkpoint.path() {
            played.check(path, &schedule, shard, self.entrants.len())?;
        }
        checkpoint.save_if_due(&played)?;

        let jobs: Vec<_> = shard.jobs(schedule.meetings()).collect();
        let progress = runner.progress(kind, played.meetings.len() as u64, jobs.len() as u64);
        let job = |position: usize| {
            let games = hold(jobs[position]);
            progress.advance(1);
            (jobs[position], games)
        };
        let mut failures = played.meetings.iter().flatten().filter(|game| game.is_err()).count();
        runner.in_batches(played.meetings.len()..jobs.len(), job, |batch| {
            for (index, games) in batch {
                failures += games.iter().filter(|game| game.is_err()).count();
                played.add(&schedule, index, games);
            }
            if failures > 0 {
                progress.note(format!("({failures} failed)"));
            }
            checkpoint.save_if_due(&played)
        })?;
        checkpoint.save(&played)?;
        Ok(ShardResults { shard, plan: self, played })
    }
}

impl Played {
    fn add(&mut self, schedule: &Schedule, index: usize, mut games: Vec<Game>) {
        let meeting = schedule.meeting(index);
        for (players, game) in meeting.games.iter().zip(&mut games) {
            for (player, side) in players.iter().zip(game.iter_mut().flatten()) {
                let states = mem::take(&mut side.states);
                if meeting.counted.contains(player) {
                    self.states.entry(*player).or_default().add(states);
                }
            }
        }
        self.meetings.push(games);
    }

    /// Refuses what was read from `path` unless it fits the start of this shard's schedule.
    pub fn check(
        &self,
        path: &std::path::Path,
        schedule: &Schedule,
        shard: Shard,
        entrants: usize,
    ) -> Result<(), RunError> {
        let mut jobs = shard.jobs(schedule.meetings());
        let fits = |games: &Vec<Game>| {
            jobs.next().map(|index| schedule.meeting(index).games).is_some_and(|lineups| {
                let mut sides = games.iter().flatten();
                games.len() == lineups.len() && sides.all(|sides| sides.len() == lineups[0].len())
            })
        };
        if self.meetings.iter().all(fits) && self.states.keys().all(|&entrant| entrant < entrants) {
            Ok(())
        } else {
            Err(crate::run::stored::faulty(path, "the file is damaged: its trials do not fit its settings"))
        }
    }
}
