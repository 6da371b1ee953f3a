//! The arena as a trial for the lab.
//!
//! ```
//! use arena::ai::Tank;
//! use arena::trial::{Goal, against_default};
//! use walkon::prelude::*;
//! use walkon_lab::score::Scorer;
//!
//! let scores = Scorer::new(against_default(), Goal::Wins).rounds(4).score(&[Tank::genes(7, 0)?]);
//! assert_eq!(scores[0].mean(), scores[0].measure("win"));
//! # Ok::<(), walkon::SpawnError>(())
//! ```

use walkon_lab::score::{Against, Heuristic, Measures, StateLog, Trial, TrialError};

use crate::ai::{Tank, default_tank};
use crate::game::{Driver, Match, Outcome};
use crate::world::{Map, rules};

/// Plays two tanks on the map of `seed`, and records their states. It is a [`Duel`](walkon_lab::score::Duel).
///
/// | Measure | Meaning |
/// | --- | --- |
/// | `win` | 1 for a win, 0.5 for a draw and 0 for a loss |
/// | `health`, `enemy_health` | What is left at the end, from 0 to 1 |
/// | `margin` | `health` less `enemy_health` |
/// | `seconds` | The length of the match |
/// | `range` | The mean distance between the tanks, in tiles |
/// | `speed` | Tiles driven per second |
/// | `shots`, `refuels`, `repairs` | Counts |
/// | `accuracy` | The share of its shots that hit, or 0 if it fired none |
/// | `damage_dealt`, `damage_taken` | Totals, whatever was mended |
///
/// # Errors
/// The first error of either tank's AI.
pub fn duel(tanks: [Tank; 2], seed: u64) -> Result<[Measures; 2], TrialError> {
    let mut logs = tanks.each_ref().map(StateLog::new);
    let mut game = Match::new(Map::generate(seed), tanks.map(Driver::from).into())?;
    let mut distances = 0.0;
    while !game.is_over() {
        game.step_with(&mut logs.each_mut().map(StateLog::host))?;
        logs.iter_mut().for_each(|log| log.elapse(rules::TICK));
        let tanks = game.world().tanks();
        distances += f64::from(tanks[0].position.distance(tanks[1].position));
    }
    let outcome = game.outcome();
    let range = distances / f64::from(outcome.ticks);
    let [first, second] = logs;
    Ok([(0, first), (1, second)]
        .map(|(side, log)| measure(&outcome, side).with("range", range).with_states(log)))
}

/// A [`duel`] against the default tank, as a trial for one.
pub fn against_default() -> impl Trial<Tank> + Copy {
    Against::new(duel, |seed| Ok(default_tank(seed, 1)))
}

fn measure(outcome: &Outcome, side: usize) -> Measures {
    let health = |side: usize| f64::from(1.0 - outcome.tanks[side].damage / rules::MAX_DAMAGE).max(0.0);
    let seconds = f64::from(outcome.ticks) / f64::from(rules::TICKS_PER_SECOND);
    let stats = outcome.tanks[side].stats;
    Measures::new()
        .with(Measures::WIN, outcome.winner.map_or(0.5, |winner| f64::from(winner == side)))
        .with("health", health(side))
        .with("enemy_health", health(1 - side))
        .with("margin", health(side) - health(1 - side))
        .with("seconds", seconds)
        .with("speed", f64::from(stats.distance) / seconds)
        .with("shots", stats.shots)
        .with("accuracy", f64::from(stats.hits) / f64::from(stats.shots.max(1)))
        .with("damage_dealt", stats.damage_dealt)
        .with("damage_taken", stats.damage_taken)
        .with("refuels", stats.refuels)
        .with("repairs", stats.repairs)
}

/// What is wanted of a tank. Each scores a [`duel`] from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// It wins. A draw counts half.
    Wins,
    /// Even the healthier tank ends nearly wrecked. A walkover scores 0, and so does a match without a fight.
    CloseFight,
}

impl Heuristic for Goal {
    fn score(&self, measures: &Measures) -> f64 {
        match self {
            Self::Wins => measures[Measures::WIN],
            Self::CloseFight => 1.0 - measures["health"].max(measures["enemy_health"]),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Wins => "wins".into(),
            Self::CloseFight => "close-fight".into(),
        }
    }
}
