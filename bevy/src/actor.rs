//! The component that holds a machine.

use std::any::type_name;
use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::prelude::*;
use walkon::{Machine, Npc, Pacer, SpawnError};

/// A chart, an NPC or a hand-written [`Machine`] that can live in a Bevy world.
///
/// Every machine is one if it and its events are `Send`, `Sync` and `'static`.
pub trait Playable: Machine<Event: Send + Sync + 'static> + Send + Sync + 'static {}

impl<M: Machine<Event: Send + Sync + 'static> + Send + Sync + 'static> Playable for M {}

/// A machine on an entity, to which it dereferences. Its next step starts it.
///
/// With the feature `serde` it saves exactly as its machine does.
///
/// ```
/// use bevy_ecs::world::World;
/// use bevy_walkon::Actor;
/// use walkon::prelude::*;
///
/// variants! {
///     npc Archer { params { arrows: u8 in 5..=20; } }
/// }
///
/// let mut world = World::new();
/// let archer = world.spawn(Actor::<Archer>::spawn(7, 0)?);
/// assert!(archer.get::<Actor<Archer>>().unwrap().params().arrows >= 5);
/// # Ok::<(), walkon::SpawnError>(())
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[component(clone_behavior = Custom(clone_actor::<M>))]
pub struct Actor<M: Playable> {
    pub(crate) machine: M,
    /// Boxed, since most have none.
    pub(crate) pacer: Option<Box<Pacer>>,
    /// Kept here so that a replacement is not stopped in place of the machine that was meant.
    pub(crate) farewell: Option<Farewell>,
}

/// Bevy clones only a component that is `Clone` for every `M`, and leaves any other out without a word.
fn clone_actor<M: Playable>(source: &SourceComponent, cloner: &mut ComponentCloneCtx) {
    let Some(Actor { machine, pacer, farewell }) = source.read::<Actor<M>>() else { return };
    if let Some(machine) = machine.__copy() {
        return cloner.write_target_component(Actor { machine, pacer: pacer.clone(), farewell: *farewell });
    }
    let (entity, name) = (cloner.source(), type_name::<M>());
    cloner.queue_deferred(move |world, _| {
        world.commands().queue(move |_: &mut World| -> Result {
            Err(BevyError::error(format!(
                "the clone of entity {entity} has no `{name}`: derive `Clone` on the chart or NPC, or for a hand-written \
                 machine give the cloner `ComponentCloneBehavior::clone` for its `Actor`"
            )))
        });
    });
}

/// What follows a machine's exit actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Farewell {
    Remove,
    Despawn,
}

impl<M: Playable> Actor<M> {
    /// Takes a machine that is new, running or loaded.
    pub const fn new(machine: M) -> Self {
        Self { machine, pacer: None, farewell: None }
    }

    /// NPC number `index` of `seed`. Number NPCs yourself: entity ids differ from run to run.
    ///
    /// # Errors
    ///
    /// As for [`Npc::spawn`].
    pub fn spawn(seed: u64, index: u64) -> Result<Self, SpawnError>
    where
        M: Npc,
    {
        M::spawn(seed, index).map(Self::new)
    }

    /// The clock that it has had since its entity first had a [`Pace`](crate::Pace). This is not part
    /// of its save: save the two together, and load with [`with_pacer`](Self::with_pacer).
    pub fn pacer(&self) -> Option<&Pacer> {
        self.pacer.as_deref()
    }

    /// The same actor with a loaded clock, or with `Pacer::new(number)` for a phase that does not
    /// depend on its entity's id. The pace itself always comes from the entity's [`Pace`](crate::Pace).
    #[must_use]
    pub fn with_pacer(self, pacer: Pacer) -> Self {
        Self { pacer: Some(Box::new(pacer)), ..self }
    }

    /// Gives the machine back.
    pub fn into_inner(self) -> M {
        self.machine
    }
}

impl<M: Playable> From<M> for Actor<M> {
    fn from(machine: M) -> Self {
        Self::new(machine)
    }
}

impl<M: Playable> Deref for Actor<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.machine
    }
}

impl<M: Playable> DerefMut for Actor<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.machine
    }
}

#[cfg(feature = "serde")]
impl<M: Playable + serde::Serialize> serde::Serialize for Actor<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.machine.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, M: Playable + serde::Deserialize<'de>> serde::Deserialize<'de> for Actor<M> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        M::deserialize(deserializer).map(Self::new)
    }
}
