//! Rating NPCs in log-odds, for a game's [`Roster`].

mod fit;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use walkon::Npc;
use walkon::difficulty::{Opponent, Roster};

use self::fit::fit;
use crate::file::write_atomically;
use crate::random::Random;
use crate::run::{RunError, Runner, catch};
use crate::score::{Duel, Failure, Measures, seeds, spawn, tuning_lines};

const MAX_DUELS: usize = 1_000_000;

/// Rates a [`Roster`] by fitting the Bradley-Terry model to duels among its opponents.
///
/// A tournament's Glicko-2 ratings are updated round by round. These are fitted to all duels at once, so
/// that their differences are the log-odds that a [`Picker`](walkon::difficulty::Picker) needs. Their mean is 0.
///
/// ```
/// use walkon::{difficulty::Opponent, prelude::*};
/// use walkon_lab::{rate::Rater, run::Runner, score::Measures};
///
/// variants! { npc Wrestler { params { weight: u64 in 60..=120; } } }
///
/// let bout = |[a, b]: [Wrestler; 2], seed: u64| {
///     let first_wins = a.params().weight + seed % 41 > b.params().weight + 20;
///     Ok([first_wins, !first_wins].map(|won| Measures::new().with(Measures::WIN, won)))
/// };
/// let unrated = |index| Wrestler::genes(1, index).map(|genes| Opponent::new("wrestler", genes, 0.0));
/// let roster = (0..10).map(unrated).collect::<Result<_, _>>()?;
/// let rated = Rater::new(bout).run(&Runner::new(), &roster)?;
/// assert!(rated.roster.ratings().any(|rating| rating > 1.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rater<D> {
    duel: D,
    description: String,
    seed: u64,
    rounds: usize,
}

/// What a [`Rater`] found.
#[non_exhaustive]
pub struct Rated<N: Npc> {
    /// The opponents that finished a duel, in their order, with new ratings and the duel's mean measures.
    pub roster: Roster<N>,
    /// The duels that failed, and so did not count.
    pub failures: Vec<Failure>,
}

/// A finished duel.
#[derive(Serialize, Deserialize)]
struct Game {
    entrants: [usize; 2],
    measures: [BTreeMap<String, f64>; 2],
}

impl<D> Rater<D> {
    /// Rates by [`Measures::WIN`] in `duel`, over 64 rounds of seed 0.
    pub fn new(duel: D) -> Self {
        Self { duel, description: String::new(), seed: 0, rounds: 64 }
    }

    /// Decides the pairings, and the seeds of the duels.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How often the opponents are paired at random, for one duel a pair. A rating's standard error is at
    /// least `2 / √rounds`.
    #[must_use]
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds, ..self }
    }

    /// Describes the duel and its options. A checkpoint with another description is refused.
    #[must_use]
    pub fn describe(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// Plays the duels, with the progress and checkpoint of `runner`, and fits the ratings.
    ///
    /// # Errors
    /// If there are under two opponents, no rounds or over a million duels, or the checkpoint cannot be used.
    pub fn run<N: Npc>(&self, runner: &Runner, roster: &Roster<N>) -> Result<Rated<N>, RunError>
    where
        D: Duel<N>,
    {
        let entrants = roster.opponents();
        let pairs = self.pairs(entrants.len())?;
        let seeds: Vec<_> = seeds(self.seed, pairs.len()).collect();
        let mut settings = serde_json::json!({
            "duel": self.description, "seed": self.seed, "rounds": self.rounds, "roster": roster,
        });
        if self.duel.tuning().is_some() {
            settings["tuning"] = tuning_lines(self.duel.tuning()).into();
        }
        let (mut checkpoint, resumed) = runner.resume("rating", &settings)?;
        let mut games: Vec<Result<Game, Failure>> = resumed.unwrap_or_default();
        // Whatever in an edited checkpoint is off the schedule is played again.
        let sound = games
            .iter()
            .zip(&pairs)
            .take_while(|(game, pair)| game.as_ref().map_or(true, |game| game.entrants == **pair));
        games.truncate(sound.count());

        let progress = runner.progress("rating", games.len() as u64, pairs.len() as u64);
        runner.in_batches(
            games.len()..pairs.len(),
            |index| self.play(entrants, pairs[index], seeds[index]),
            |batch| {
                progress.advance(batch.len() as u64);
                games.extend(batch);
                checkpoint.save_if_due(&games)
            },
        )?;
        checkpoint.save(&games)?;

        let finished: Vec<_> = games.iter().flatten().collect();
        let roster = rated(entrants, &finished);
        Ok(Rated { roster, failures: games.into_iter().filter_map(Result::err).collect() })
    }

    fn pairs(&self, entrants: usize) -> Result<Vec<[usize; 2]>, RunError> {
        let per_round = entrants.div_ceil(2);
        if entrants < 2 || !(1..=MAX_DUELS).contains(&per_round.saturating_mul(self.rounds)) {
            return Err(RunError::setting(format!(
                "rating needs at least 2 opponents and from 1 to {MAX_DUELS} duels, not {entrants} over {} rounds",
                self.rounds
            )));
        }
        let mut random = Random::new(self.seed, u64::from_be_bytes(*b"rating__"));
        let mut seats: Vec<_> = (0..entrants).collect();
        let mut pairs = Vec::new();
        for _ in 0..self.rounds {
            random.shuffle(&mut seats);
            pairs.extend((0..per_round).map(|table| [seats[2 * table], seats[(2 * table + 1) % entrants]]));
        }
        Ok(pairs)
    }

    fn play<N: Npc>(&self, entrants: &[Opponent<N>], pair: [usize; 2], seed: u64) -> Result<Game, Failure>
    where
        D: Duel<N>,
    {
        let npc = |side: usize| spawn(self.duel.tuning(), &entrants[pair[side]].genes);
        let played = catch(|| self.duel.run([npc(0)?, npc(1)?], seed));
        let sides = played.unwrap_or_else(|panic| Err(panic.into())).map_err(|error| error.to_string());
        let measures = sides.and_then(|[first, second]| Ok([checked(&first)?, checked(&second)?]));
        measures.map(|measures| Game { entrants: pair, measures }).map_err(|message| Failure {
            seed,
            entrants: pair.into(),
            message,
        })
    }
}

/// Writes `roster` as JSON for a game to load. A crash leaves the old file or the new, never a part.
///
/// # Errors
/// If the file cannot be written.
pub fn save_roster<N: Npc>(path: impl AsRef<Path>, roster: &Roster<N>) -> Result<(), RunError> {
    let path = path.as_ref();
    let json = serde_json::to_string_pretty(roster).expect("its keys are all strings") + "\n";
    write_atomically(path, json.as_bytes()).map_err(|source| RunError::Io { path: path.into(), source })
}

fn checked(measures: &Measures) -> Result<BTreeMap<String, f64>, String> {
    if measures.get(Measures::WIN).is_none() {
        return Err(format!("the duel gave no measure called `{}`", Measures::WIN));
    }
    measures.check_finite()?;
    Ok(measures.iter().map(|(name, value)| (name.into(), value)).collect())
}

fn rated<N: Npc>(entrants: &[Opponent<N>], games: &[&Game]) -> Roster<N> {
    let mut records = vec![Vec::new(); entrants.len()];
    let mut totals = vec![BTreeMap::<&str, (f64, f64)>::new(); entrants.len()];
    for Game { entrants, measures } in games {
        for (us, them) in [(0, 1), (1, 0)] {
            let [ours, theirs] = [us, them].map(|side| measures[side].get(Measures::WIN));
            let score = if ours == theirs { 0.5 } else { f64::from(ours > theirs) };
            records[entrants[us]].push((entrants[them], score));
            for (name, value) in &measures[us] {
                let (sum, count) = totals[entrants[us]].entry(name).or_default();
                (*sum, *count) = (*sum + value, *count + 1.0);
            }
        }
    }
    let rated = entrants.iter().zip(fit(&records)).zip(totals).filter(|(_, totals)| !totals.is_empty());
    let opponents = rated.map(|((entrant, rating), totals)| {
        let mut opponent = entrant.clone();
        opponent.rating = rating;
        totals
            .into_iter()
            .fold(opponent, |opponent, (name, (sum, count))| opponent.with_measure(name, sum / count))
    });
    opponents.collect()
}

// Written out because a derive would ask the same of `N`.
impl<N: Npc> std::fmt::Debug for Rated<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rated").field("roster", &self.roster).field("failures", &self.failures).finish()
    }
}
