//! Offline tools for [`walkon`] NPCs. A game does not ship this crate: it loads the genes, rosters and
//! networks that the lab writes.
//!
//! Start with [`score`]. You supply a *trial*, which plays one NPC on one seed and returns what it measured,
//! and a *heuristic*, which says how good that is. The same two drive a search.
//!
//! ```
//! use walkon::prelude::*;
//! use walkon_lab::run::Runner;
//! use walkon_lab::score::{Entrant, Maximise, Measures, Scorer, TrialError};
//! use walkon_lab::search::{Genetic, Objective, Space};
//!
//! variants! { npc Thrower { params { angle: f64 in 0.0..=90.0; } } }
//!
//! fn throw(npc: Thrower, seed: u64) -> Result<Measures, TrialError> {
//!     let wind = (seed % 10) as f64 / 100.0;
//!     Ok(Measures::new().with("distance", (2.0 * npc.params().angle).to_radians().sin() + wind))
//! }
//!
//! let runner = Runner::new();
//! let results = Scorer::new(throw, Maximise("distance")).run(&runner, &Entrant::population(1, 30)?)?;
//! println!("{}", results.report());
//!
//! let space = Space::genes(Thrower::genes(1, 0)?);
//! let objective = Objective::trial(throw, Maximise("distance")).rounds(4).confirmation(20);
//! let evolution = Genetic::new().generations(20).run(&runner, &space, &objective)?;
//! assert_eq!(Thrower::from_genes(&evolution.best.candidate)?.params().angle.round(), 45.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Score NPCs alone, or against each other | [`score::Scorer`], [`score::Tournament`] |
//! | Find the best NPC, or the best of each kind | [`search::Genetic`], [`search::MapElites`] |
//! | Rate opponents for a game's difficulty picker | [`rate::Rater`] |
//! | See which draws matter, and how varied a cast is | [`report::Effects`], [`report::Diversity`] |
//! | Find a chart or an NPC again | [`cases::Library`] |
//! | Train a network on recorded decisions | [`train::Trainer`] |
//! | Resume a long run, or split it over machines | [`run::Runner`], [`run::Shard`] |
//!
//! # Conventions
//!
//! - A tool is made by `new`, set up by chained methods, and started by `run`. Its `seed`, 0 by default,
//!   decides all its randomness.
//! - A *round* is one more seed for every NPC, so `rounds` sets how much luck is averaged out.
//! - A trial that panics or returns an error is recorded, and the run goes on.
//! - NPCs have their declared ranges, unless the trial is [`score::Tuned`].
//! - `to_json` gives text that starts with its format's name and version. `save` writes a file atomically, and
//!   `load` refuses a newer version.
//!
//! The default `cli` feature builds the `walkon-lab` command.

#![warn(missing_debug_implementations)]

pub mod cases;
mod file;
mod format;
mod quote;
mod random;
pub mod rate;
pub mod report;
pub mod run;
pub mod score;
pub mod search;
mod statistics;
pub mod train;

/// The tools for scoring and searching, and the types that every trial uses. It goes with `walkon::prelude`.
///
/// ```
/// use walkon::prelude::*;
/// use walkon_lab::prelude::*;
///
/// variants! { npc Archer { params { aim: f64 in 0.0..=1.0; } } }
///
/// fn shoot(archer: Archer, _seed: u64) -> Result<Measures, TrialError> {
///     Ok(Measures::new().with("hits", 10.0 * archer.params().aim))
/// }
///
/// let runner = Runner::new();
/// let results = Scorer::new(shoot, Maximise("hits")).run(&runner, &Entrant::population(1, 10)?)?;
/// println!("{}", results.report());
///
/// let (space, objective) = (Space::genes(Archer::genes(1, 0)?), Objective::trial(shoot, Maximise("hits")));
/// let evolution = Genetic::new().generations(10).run(&runner, &space, &objective)?;
/// assert!(Archer::from_genes(&evolution.best.candidate)?.params().aim > 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod prelude {
    pub use crate::rate::Rater;
    pub use crate::run::{RunError, Runner};
    pub use crate::score::{
        Against, Duel, Entrant, Heuristic, Maximise, Measures, Minimise, Near, Results, Scorer, Tournament,
        Trial, TrialError,
    };
    pub use crate::search::{Genetic, Grid, MapElites, Objective, Space};
}
