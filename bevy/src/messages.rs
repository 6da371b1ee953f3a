//! What machines tell the game.

use std::{error::Error, fmt};

use bevy_ecs::prelude::*;
use walkon::{AnyState, SpawnError, StateId, StepError};

/// An event that a machine has emitted.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Emitted<E: Send + Sync + 'static> {
    /// The machine's entity, which may have been despawned since.
    pub sender: Entity,
    /// What it emitted.
    pub event: E,
}

/// A state that a [watched](crate::Turn::play_watched) machine has entered or exited.
///
/// These come in the order in which things happened, and include states that one step passed through.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateChange {
    /// The machine's entity, which may have been despawned since.
    pub entity: Entity,
    /// The state and, in an NPC, its component.
    pub state: AnyState,
    /// True for an entry, and false for an exit.
    pub is_entry: bool,
}

impl StateChange {
    /// Whether this is an entry into `state`.
    #[must_use]
    pub fn enters(&self, state: impl StateId) -> bool {
        self.is_entry && self.state.id() == Some(state)
    }

    /// Whether this is an exit from `state`.
    #[must_use]
    pub fn exits(&self, state: impl StateId) -> bool {
        !self.is_entry && self.state.id() == Some(state)
    }
}

/// A machine has run into a limit. It can still be used, and the others have stepped as usual.
///
/// Bevy's error handler gets this too, and by default logs it.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepFailed {
    /// The machine's entity.
    pub entity: Entity,
    /// Which limit, and where.
    pub error: StepError,
}

impl fmt::Display for StepFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on entity {}, {}", self.entity, self.error)
    }
}

impl Error for StepFailed {}

/// [`insert_npc`](crate::ActorCommands::insert_npc) could not draw its NPC, and left the entity as it was.
///
/// Bevy's error handler gets this too, and by default logs it.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpawnFailed {
    /// The entity that was to hold the NPC.
    pub entity: Entity,
    /// Which declaration could not be met.
    pub error: SpawnError,
}

impl fmt::Display for SpawnFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "on entity {}, {}", self.entity, self.error)
    }
}

impl Error for SpawnFailed {}

/// A step could not reach a machine, because its entity is disabled or does not match its [`Stage`](crate::Stage).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OffStage {
    /// An event for this entity stays queued until the entity can be reached again.
    EventWaits(Entity),
    /// A `stop_and_..` command for this entity stays queued until the entity can be reached again. Bevy's
    /// error handler also gets a warning.
    StopWaits(Entity),
    /// This many machines missed the events that were broadcast in this step.
    BroadcastMissed(usize),
}
