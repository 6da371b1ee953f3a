//! Which events the components of an NPC leave dangling.

mod report;
mod search;

pub use report::{Gap, GapKind, Occupancy, Wiring};
