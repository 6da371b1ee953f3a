//! The game around the charts: places, bodies, paths, and who hears what.

mod carry;
mod context;
mod game;
mod group;
mod paths;
mod town;

pub use carry::EarlierGame;
pub use context::{Body, Cx};
pub use game::{FRAME, Game};
pub use group::Group;
pub use town::{GATE, Street, Town, VAULT};

/// How the charts name an NPC.
pub type Id = walkon::crowd::Key;
