//! A match on screen. The keys and the pause screen are charts, and only `window` knows macroquad.

mod event;
mod plans;
mod player;
mod readout;
mod screen;
mod session;
#[cfg(feature = "play")]
pub mod window;

pub use event::{Event, Key};
pub use plans::Plans;
pub use player::Player;
pub use readout::{Readout, Row};
pub use screen::{Screen, ScreenStateId};
pub use session::Session;

/// What the window calls the tanks, by index.
pub const TANK_NAMES: [&str; crate::world::rules::MAX_TANKS] = ["Blue", "Orange", "Violet", "Teal"];
