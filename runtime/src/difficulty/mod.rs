//! Ships the NPCs that a search found, and matches them to the player.
//!
//! Strength is a rating in log-odds: whoever is rated `d` higher scores [`win_chance`]`(d)`, counting a
//! draw as half a win. A `Roster` holds rated NPCs, and a [`Picker`] chooses among any ratings.

pub(crate) mod belief;
mod error;
pub(crate) mod picker;
#[cfg(feature = "alloc")]
mod roster;

pub use error::SettingError;
pub use picker::{MatchResult, Pick, Picker, Reach};
#[cfg(feature = "alloc")]
pub use roster::{Opponent, Roster};

/// The expected score of whoever is rated `lead` above the other.
#[must_use]
pub fn win_chance(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}
