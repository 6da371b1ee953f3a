//! Gives back the places of a machine that goes without its exit actions.

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::{Actor, OnRemove, Playable};

type Owner = Box<dyn Fn(EntityRef) -> Option<u64> + Send + Sync>;

/// Who the machines of type `M` claim as, if that is not their entity.
#[derive(Resource)]
struct Owners<M: Playable>(Owner, PhantomData<M>);

pub(crate) fn set_owner<M: Playable, C: Component>(app: &mut App, owner: fn(&C) -> u64) {
    app.insert_resource(Owners::<M>(Box::new(move |entity| entity.get().map(owner)), PhantomData));
}

pub(crate) fn register<M: Playable, R: Resource<Mutability = Mutable>>(
    app: &mut App,
    release: fn(&mut R, u64),
) {
    app.add_observer(move |remove: OnRemove<Actor<M>>, mut world: DeferredWorld| {
        let owner = match world.get_resource::<Owners<M>>() {
            Some(Owners(owner, _)) => world.get_entity(remove.entity).ok().and_then(owner),
            None => Some(remove.entity.to_bits()),
        };
        if let (Some(owner), Some(mut pools)) = (owner, world.get_resource_mut::<R>()) {
            release(&mut pools, owner);
        }
    });
}
