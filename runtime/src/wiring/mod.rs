//! Which events the components of an NPC leave dangling.

pub(crate) mod circuit;
#[cfg(feature = "alloc")]
mod report;
#[cfg(feature = "alloc")]
mod search;
mod vocabulary;

#[cfg(feature = "alloc")]
pub use report::{Gap, GapKind, Occupancy, Wiring};
pub use vocabulary::Vocabulary;
