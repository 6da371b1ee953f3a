//! Ships the NPCs that a search found, and matches them to the player.

#[cfg(feature = "alloc")]
mod roster;

#[cfg(feature = "alloc")]
pub use roster::{Opponent, Roster};
