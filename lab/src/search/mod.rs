//! Searches for the best candidate, with [`Genetic`], or for the best of each kind, with [`MapElites`].
//!
//! Each takes a [`Runner`](crate::run::Runner), a [`Space`] of candidates, and an [`Objective`] that scores
//! them.

mod axis;
mod elites;
mod found;
mod genetic;
mod judge;
mod noise;
mod objective;
mod space;
mod spawner;

pub use axis::Axis;
pub use elites::{Archive, Batch, Elite, Grid, MapElites, Mutation, Side};
pub use found::{Effort, Failure, Found};
pub use genetic::{Coding, Convergence, Crossover, Evolution, Generation, Genetic, MutationRate};
pub use objective::Objective;
pub use space::Space;

use crate::run::RunError;

/// The most candidates in one generation or batch.
const MAX_CANDIDATES: usize = 100_000;
/// The most generations or batches.
const MAX_STEPS: usize = 10_000_000;

/// Where the first candidates come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub enum Start {
    /// Anywhere in the space.
    #[default]
    Random,
    /// They are mutants of the [`Space`]'s origin.
    Origin,
}

/// Refuses a setting outside `range`, which NaN is too.
fn within<N>(name: &str, value: N, range: std::ops::RangeInclusive<N>) -> Result<(), RunError>
where
    N: PartialOrd + std::fmt::Display,
{
    if range.contains(&value) {
        return Ok(());
    }
    Err(RunError::setting(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())))
}
