//! Scoring NPCs: a trial measures what one does, and a heuristic says how good that is.

mod estimate;
mod game;
mod heuristic;
mod measures;
mod plan;
mod rating;
mod results;
mod schedule;
mod scorer;
mod shard;
mod states;
mod tally;
mod tournament;
mod trial;

pub use estimate::Estimate;
pub use heuristic::{Heuristic, Maximise, Minimise, Named, Near};
pub use measures::Measures;
pub use results::{Entrant, Failure, Rating, Results, Score, Setup, Standing};
pub use schedule::seeds;
pub use scorer::Scorer;
pub use shard::ShardResults;
pub use states::{StateLog, StateUse};
pub use tournament::Tournament;
pub use trial::{Against, Duel, Trial, TrialError};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/lab.md")]
struct Manual;
