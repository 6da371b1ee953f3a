//! The simulated players: tanks that are not in the roster, and how each does against it.

use arena::ai::Tank;
use arena::game::Match;
use arena::world::Map;
use walkon::difficulty::{MatchResult, Roster, win_chance};
use walkon_lab::run::Runner;
use walkon_lab::score::seeds;

use super::{Purpose, Result};
use crate::commands::mean::mean;

/// How many random tanks are tried for the parts.
const CANDIDATES: usize = 20;
/// Each part, and its place among the candidates from the weakest up.
const PARTS: [(&str, usize); 3] = [("weak", 1), ("middling", 10), ("strong", 19)];

pub struct Player {
    pub name: &'static str,
    pub tank: Tank,
    /// For each opponent of the roster, the results of real matches against it.
    pub results: Vec<Vec<MatchResult>>,
}

impl Player {
    /// The share that it wins against an opponent, as measured. A draw counts half.
    pub fn win_rate(&self, opponent: usize) -> f64 {
        mean_score(&self.results[opponent])
    }

    /// The rating at which it would be expected to score what it did, by bisection.
    pub fn rating(&self, roster: &Roster<Tank>) -> f64 {
        let scored: f64 = (0..self.results.len()).map(|opponent| self.win_rate(opponent)).sum();
        let (mut rating, mut stride) = (roster.ratings().sum::<f64>() / self.results.len() as f64, 8.0);
        while stride > 1e-4 {
            let expected: f64 = roster.ratings().map(|theirs| win_chance(rating - theirs)).sum();
            rating += if expected < scored { stride } else { -stride };
            stride /= 2.0;
        }
        rating
    }
}

/// Finds a weak, a middling and a strong player, and plays each `duels` times against each opponent.
pub fn audition(runner: &Runner, opponents: &[Tank], seed: u64, duels: usize) -> Result<Vec<Player>> {
    let candidates = Tank::population(Purpose::Players.seed(seed)).take(CANDIDATES);
    let mut scored = Vec::new();
    for tank in candidates {
        let tank = tank?;
        let tries = (2 * duels).min(64);
        let spread = |duel| &opponents[duel * opponents.len() / tries];
        scored.push((mean_score(&series(runner, &tank, spread, Purpose::Audition.seed(seed), tries)?), tank));
    }
    scored.sort_by(|one, other| one.0.total_cmp(&other.0));

    let total = opponents.len() * duels;
    let progress = runner.progress("measuring players", 0, PARTS.len() as u64);
    let cast = PARTS.iter().map(|&(name, place)| {
        let tank = scored[place].1.clone();
        let results =
            series(runner, &tank, |duel| &opponents[duel / duels], Purpose::Measuring.seed(seed), total)?;
        progress.advance(1);
        Ok(Player { name, tank, results: results.chunks(duels).map(Vec::from).collect() })
    });
    cast.collect()
}

/// Plays `count` matches on all cores, each on a map of its own.
fn series<'a>(
    runner: &Runner,
    player: &Tank,
    opponent: impl Fn(usize) -> &'a Tank + Sync,
    seed: u64,
    count: usize,
) -> Result<Vec<MatchResult>> {
    let maps: Vec<_> = seeds(seed, count).collect();
    let results = runner.map(count, |duel| play(player, opponent(duel), maps[duel]));
    results.into_iter().map(|result| Ok(result??)).collect()
}

/// One real match. The player has the first side on even seeds.
pub fn play(player: &Tank, opponent: &Tank, seed: u64) -> std::result::Result<MatchResult, String> {
    let side = (seed % 2) as usize;
    let mut drivers = vec![opponent.clone().into()];
    drivers.insert(side, player.clone().into());
    let run = || -> Result<_> { Ok(Match::new(Map::generate(seed), drivers)?.run()?) };
    Ok(match run().map_err(|error| format!("seed {seed}: {error}"))?.winner {
        Some(winner) if winner == side => MatchResult::Win,
        Some(_) => MatchResult::Loss,
        None => MatchResult::Draw,
    })
}

fn mean_score(results: &[MatchResult]) -> f64 {
    mean(results.iter().map(|result| result.score()))
}
