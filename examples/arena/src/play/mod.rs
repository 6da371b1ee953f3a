//! A match on screen. The keys and the pause screen are charts, and only `window` knows macroquad.

mod event;
mod player;
mod screen;

pub use event::{Event, Key};
pub use player::Player;
pub use screen::{Screen, ScreenStateId};
