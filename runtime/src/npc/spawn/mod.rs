//! The draws of one type of NPC: how they are made, recorded as genes and played back.

mod draws;
mod genes;
mod lineage;
#[cfg(feature = "serde")]
mod partial;
mod population;
mod spawner;

pub use draws::{Draws, Pick};
pub use genes::Genes;
#[cfg(feature = "serde")]
pub(crate) use partial::PartialGenes;
pub use population::Population;
pub use spawner::Spawner;
