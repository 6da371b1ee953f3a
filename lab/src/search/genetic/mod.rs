//! The genetic algorithm.

mod breed;
mod convergence;
mod evolution;
mod run;
mod settings;

pub use breed::{Coding, Crossover, MutationRate};
pub use convergence::Convergence;
pub use evolution::{Evolution, Generation};
pub use settings::Genetic;
