//! Scoring NPCs: a trial measures what one does, and a heuristic says how good that is.

mod estimate;
mod game;
mod heuristic;
mod measures;
mod part;
mod plan;
mod rating;
mod results;
mod schedule;
mod scorer;
mod states;
mod tally;
mod tournament;
mod trial;

pub use estimate::Estimate;
pub use heuristic::{Heuristic, Maximise, Minimise, Named, Near};
pub use measures::Measures;
pub use part::Part;
pub use results::{Entrant, Failure, Rating, Results, Score, Setup, Standing};
pub use scorer::{Scorer, seeds};
pub use states::{StateLog, StateUse};
pub use tournament::Tournament;
pub use trial::{Against, Duel, Trial, TrialError};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/lab.md")]
struct Manual;
