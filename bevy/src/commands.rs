//! How a game sends events, and adds and stops machines.

use std::any::type_name;

use bevy_ecs::prelude::*;
use walkon::{Npc, SpawnError};

use crate::actor::Farewell;
use crate::leaving::Leaving;
use crate::{Actor, Inbox, Playable, SpawnFailed};

/// Sends events to machines, from `Commands` or a `World`.
///
/// An event waits for the next step, however far off that is, and arrives once. If no
/// [`WalkonPlugin`](crate::WalkonPlugin) has a machine that hears its type, Bevy's error handler is told.
pub trait Dispatch {
    /// Sends `event` to each machine on `entity` that hears `E`. If by then there is none, it is dropped.
    fn dispatch<E: Send + Sync + 'static>(&mut self, entity: Entity, event: E);

    /// Sends `event` to every machine that hears `E` and is there when it is delivered.
    fn broadcast<E: Send + Sync + 'static>(&mut self, event: E);
}

impl Dispatch for Commands<'_, '_> {
    fn dispatch<E: Send + Sync + 'static>(&mut self, entity: Entity, event: E) {
        self.queue(move |world: &mut World| post(world, Some(entity), event));
    }

    fn broadcast<E: Send + Sync + 'static>(&mut self, event: E) {
        self.queue(move |world: &mut World| post(world, None, event));
    }
}

impl Dispatch for World {
    fn dispatch<E: Send + Sync + 'static>(&mut self, entity: Entity, event: E) {
        self.commands().dispatch(entity, event);
        self.flush();
    }

    fn broadcast<E: Send + Sync + 'static>(&mut self, event: E) {
        self.commands().broadcast(event);
        self.flush();
    }
}

fn post<E: Send + Sync + 'static>(world: &mut World, to: Option<Entity>, event: E) -> Result {
    let Some(mut inbox) = world.get_resource_mut::<Inbox<E>>() else {
        let name = type_name::<E>();
        // A reference to a constant is `'static`, so the bound lets it through.
        let remedy = if name.starts_with('&') {
            "drop the `&`, since events are sent by value"
        } else {
            "add a `WalkonPlugin` for one that does"
        };
        return Err(BevyError::error(format!("no machine hears events of type `{name}`: {remedy}")));
    };
    inbox.push(to, event);
    Ok(())
}

/// Adds and stops machines, from `EntityCommands`. Each does nothing to an entity that is gone.
pub trait ActorCommands {
    /// Inserts NPC number `index` of `seed` as an [`Actor`], or else reports [`SpawnFailed`].
    /// If the plugin has a tuning file, the NPC is drawn under it.
    fn insert_npc<N: Npc + Playable>(&mut self, seed: u64, index: u64) -> &mut Self;

    /// At its next step `M` hears its waiting events, runs its exit actions in place of a tick, and is removed.
    fn stop_and_remove<M: Playable>(&mut self) -> &mut Self;

    /// As [`stop_and_remove`](Self::stop_and_remove), and then despawns the entity. One without
    /// an `M` is despawned at once.
    fn stop_and_despawn<M: Playable>(&mut self);
}

impl ActorCommands for EntityCommands<'_> {
    fn insert_npc<N: Npc + Playable>(&mut self, seed: u64, index: u64) -> &mut Self {
        let entity = self.id();
        self.commands().queue(move |world: &mut World| -> Result {
            match (draw::<N>(world, seed, index), world.get_entity_mut(entity)) {
                (Ok(npc), Ok(mut entity)) => _ = entity.insert(Actor::new(npc)),
                (Ok(_), Err(_)) => {}
                (Err(error), _) => {
                    let failure = SpawnFailed { entity, error };
                    world.write_message(failure.clone());
                    return Err(BevyError::error(failure));
                }
            }
            Ok(())
        });
        self
    }

    fn stop_and_remove<M: Playable>(&mut self) -> &mut Self {
        self.queue_silenced(|entity: EntityWorldMut| bid::<M>(entity, Farewell::Remove))
    }

    fn stop_and_despawn<M: Playable>(&mut self) {
        self.queue_silenced(|entity: EntityWorldMut| bid::<M>(entity, Farewell::Despawn));
    }
}

#[cfg_attr(not(feature = "assets"), expect(unused_variables))]
fn draw<N: Npc + Playable>(world: &World, seed: u64, index: u64) -> Result<N, SpawnError> {
    #[cfg(feature = "assets")]
    if let Some(tuned) = world.get_resource::<crate::Tuned<N>>() {
        return tuned.spawn(seed, index);
    }
    N::spawn(seed, index)
}

fn bid<M: Playable>(mut entity: EntityWorldMut, farewell: Farewell) {
    match entity.get_mut::<Actor<M>>() {
        Some(mut actor) => actor.farewell = actor.farewell.max(Some(farewell)),
        None if farewell == Farewell::Despawn => return entity.despawn(),
        None => return,
    }
    let id = entity.id();
    if let Some(mut leaving) = entity.get_resource_mut::<Leaving<M>>() {
        leaving.bidden.push(id);
    }
}
