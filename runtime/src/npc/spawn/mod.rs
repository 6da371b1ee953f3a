//! Spawning: makes an NPC's random draws, records them as genes, and replays them.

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
