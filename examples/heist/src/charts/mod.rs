//! What everyone does. These charts see the game only through [`Cx`](crate::world::Cx).

pub mod boss;
pub mod guard;
pub mod thief;
pub mod townie;
pub mod walk;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::world::Id;

/// What NPCs hear and emit. The game carries events between them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// There is a path to this place.
    Way(Vec2),
    /// There is no path to this place just now.
    NoWay(Vec2),
    /// A guard's eyes have caught something here.
    Glimpsed(Vec2),
    /// They are sure that it is the thief.
    Spotted,
    /// They last saw him here.
    Lost(Vec2),
    /// A guard calls from here.
    Shout(Vec2),
    /// This guard hits the thief.
    Strike(Id),
    /// The thief shoves this guard.
    Shove(Id),
    /// The thief forces the vault.
    Clang,
    /// The thief wounds the boss.
    Stab,
    /// The thief tries to stagger the boss.
    Kick,
    /// The boss deals this much damage.
    Blow(u32),
    /// The boss is beaten.
    Yield,
}
