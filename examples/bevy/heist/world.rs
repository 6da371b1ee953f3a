//! What the charts see: the same context, paths and town as without Bevy.

#[path = "../../heist/src/world/context.rs"]
mod context;
#[path = "../../heist/src/world/paths.rs"]
mod paths;
#[path = "../../heist/src/world/town.rs"]
pub mod town;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use context::{Body, Cx};
pub use town::{GATE, Town, VAULT};

/// How the charts name an NPC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Id(pub Entity);

impl From<Id> for u64 {
    fn from(id: Id) -> Self {
        id.0.to_bits()
    }
}

#[derive(Component, Default, Deref, DerefMut)]
pub struct Figure(pub Body);

#[derive(Resource)]
pub struct Night {
    pub town: Town,
    paths: paths::Paths,
}

impl Night {
    pub fn new(houses: usize) -> Self {
        Self { town: Town::new(houses), paths: default() }
    }

    pub fn context<'a>(&'a mut self, entity: Entity, body: &'a mut Body) -> Cx<'a> {
        Cx { me: Id(entity), body, town: &mut self.town, paths: &mut self.paths }
    }

    /// Moves on by a tenth of a second, and returns the paths that have been found.
    pub fn advance(&mut self) -> Vec<(Id, crate::charts::Event)> {
        self.town.frame += 1;
        self.paths.answer()
    }
}
