//! Scoring NPCs: a trial measures what one does, and a heuristic says how good that is.

mod drawn;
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
mod tuned;

pub use drawn::{DrawKind, Drawn};
pub use estimate::Estimate;
pub use heuristic::{Heuristic, Maximise, Minimise, Named, Near};
pub use measures::{Measurable, Measures};
pub use results::{Entrant, Failure, Rating, Results, Score, Setup, Standing};
pub use schedule::seeds;
pub use scorer::Scorer;
pub use shard::ShardResults;
pub use states::{StateLog, StateUse};
pub use tournament::Tournament;
pub use trial::{Against, Duel, Trial, TrialError};
pub use tuned::Tuned;

pub(crate) use game::checked_score;
pub(crate) use tuned::{spawn, tuning_lines};
