//! The component that holds a machine.

use std::any::type_name;
use std::ops::{Deref, DerefMut};
use std::{fmt, time::Duration};

use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use walkon::status::Status;
use walkon::{Machine, Npc, Pacer, SpawnError, Step};

use crate::leaving::Leaving;
use crate::sleep::Stamp;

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
// Bevy's derive has an `M` of its own.
#[derive(Component)]
#[component(clone_behavior = Custom(clone_actor::<T>), on_insert = note_farewell::<T>)]
#[cfg_attr(feature = "reflect", component(map_entities = crate::reflect::map_actor))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(opaque, Clone, where T: Clone))]
pub struct Actor<T: Playable> {
    pub(crate) machine: T,
    /// Boxed, since most have none.
    pub(crate) pacer: Option<Box<Pacer>>,
    /// Kept here so that a replacement is not stopped in place of the machine that was meant.
    pub(crate) farewell: Option<Farewell>,
    /// Only a machine that may sleep has one.
    pub(crate) stamp: Option<Stamp<T>>,
}

/// A clone or a loaded actor may have been told to stop.
fn note_farewell<M: Playable>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if world.get::<Actor<M>>(entity).is_some_and(|actor| actor.farewell.is_some())
        && let Some(mut leaving) = world.get_resource_mut::<Leaving<M>>()
    {
        leaving.bidden.push(entity);
    }
}

/// Bevy clones only a component that is `Clone` for every `M`, and leaves any other out without a word.
fn clone_actor<M: Playable>(source: &SourceComponent, cloner: &mut ComponentCloneCtx) {
    let Some(actor) = source.read::<Actor<M>>() else { return };
    if let Some(machine) = actor.machine.__copy() {
        return cloner.write_target_component(actor.copy_with(machine));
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
#[cfg_attr(feature = "reflect", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Farewell {
    Remove,
    Despawn,
}

impl<M: Playable> Actor<M> {
    /// Takes a machine that is new, running or loaded.
    pub const fn new(machine: M) -> Self {
        Self { machine, pacer: None, farewell: None, stamp: None }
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

    /// The actor's own clock, or `None` if its entity has never had a [`Pace`](crate::Pace).
    ///
    /// Scenes include the pacer, but an actor that is serialized with serde does not. Save the pacer beside
    /// the actor, and restore it with [`with_pacer`](Self::with_pacer).
    pub fn pacer(&self) -> Option<Pacer> {
        self.current(|actor| actor.pacer.as_deref().cloned())
    }

    /// Gives the actor a pacer from a save. Or pass `Pacer::new(number)`, so that the moments at which it
    /// polls do not depend on its entity's id. The pace itself always comes from the entity's
    /// [`Pace`](crate::Pace).
    #[must_use]
    pub fn with_pacer(mut self, pacer: Pacer) -> Self {
        self.catch_up();
        Self { pacer: Some(Box::new(pacer)), ..self }
    }

    /// Gives the machine back.
    pub fn into_inner(mut self) -> M {
        self.catch_up();
        self.machine
    }

    /// How far the machine's timers are behind, when they are read through `&Actor`. This is zero unless the
    /// plugin uses [`let_sleep`](crate::WalkonPlugin::let_sleep).
    pub fn lag(&self) -> Duration {
        Duration::from_nanos(self.stamp.as_ref().map_or(0, |stamp| stamp.time.now().wrapping_sub(stamp.at)))
    }

    /// [`Machine::next_deadline`], corrected for [`lag`](Self::lag).
    pub fn next_deadline(&self) -> Option<Duration> {
        self.current(|actor| actor.machine.next_deadline())
    }

    /// [`Step::status`], with its timers corrected for [`lag`](Self::lag).
    #[must_use]
    pub fn status<C: ?Sized>(&self, context: &C) -> Status
    where
        M: Step<C>,
    {
        self.current(|actor| actor.machine.status(context))
    }
}

impl<M: Playable + Clone> Clone for Actor<M> {
    fn clone(&self) -> Self {
        self.copy_with(self.machine.clone())
    }
}

impl<M: Playable + Default> Default for Actor<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: Playable + PartialEq> PartialEq for Actor<M> {
    fn eq(&self, other: &Self) -> bool {
        self.current(|a| {
            other.current(|b| (&a.machine, &a.pacer, a.farewell) == (&b.machine, &b.pacer, b.farewell))
        })
    }
}

impl<M: Playable + Eq> Eq for Actor<M> {}

impl<M: Playable + fmt::Debug> fmt::Debug for Actor<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.current(|Self { machine, pacer, farewell, .. }| {
            f.debug_struct("Actor")
                .field("machine", machine)
                .field("pacer", pacer)
                .field("farewell", farewell)
                .finish()
        })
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
        self.catch_up();
        &mut self.machine
    }
}

#[cfg(feature = "serde")]
impl<M: Playable + serde::Serialize> serde::Serialize for Actor<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.current(|actor| actor.machine.serialize(serializer))
    }
}

#[cfg(feature = "serde")]
impl<'de, M: Playable + serde::Deserialize<'de>> serde::Deserialize<'de> for Actor<M> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        M::deserialize(deserializer).map(Self::new)
    }
}
