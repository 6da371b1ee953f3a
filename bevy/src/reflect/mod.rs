//! Actors and waiting events in Bevy's reflection, and so in its saves.

mod entities;
mod format;

use bevy_app::App;
use bevy_ecs::reflect::{ReflectComponent, ReflectResource};
use bevy_reflect::serde::{ReflectDeserializeWithRegistry, ReflectSerializeWithRegistry};
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize, TypePath};
use serde::{Serialize, de::DeserializeOwned};
use walkon::NoEvents;

use crate::{Actor, Inbox, Pace, Playable};
pub(crate) use entities::{map_actor, map_inbox};

/// A machine that can be saved with the world.
#[diagnostic::on_unimplemented(note = "give it `#[derive(Clone, Reflect, Serialize, Deserialize)]`")]
pub trait Saved: Playable + Clone + Reflect + TypePath + Serialize + DeserializeOwned {}

impl<M: Playable + Clone + Reflect + TypePath + Serialize + DeserializeOwned> Saved for M {}

/// The events of such a machine. `Marker` only keeps the two implementations apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved with the world",
    note = "give it `#[derive(Clone, Reflect, Serialize, Deserialize)]`"
)]
pub trait SavedEvent<Marker> {
    fn register(app: &mut App);
}

impl SavedEvent<NoEvents> for NoEvents {
    fn register(_: &mut App) {}
}

impl<E: Clone + Reflect + TypePath + Serialize + DeserializeOwned> SavedEvent<()> for E {
    fn register(app: &mut App) {
        app.register_type::<Inbox<E>>()
            .register_type_data::<Inbox<E>, ReflectComponent>()
            .register_type_data::<Inbox<E>, ReflectResource>()
            .register_type_data::<Inbox<E>, ReflectSerializeWithRegistry>()
            .register_type_data::<Inbox<E>, ReflectDeserializeWithRegistry>();
        app.world_mut().resource_mut::<Inbox<E>>().map_event = Some(entities::map_event);
    }
}

pub(crate) fn register<M: Saved<Event: SavedEvent<Marker>>, Marker>(app: &mut App) {
    app.register_type::<Actor<M>>()
        .register_type_data::<Actor<M>, ReflectComponent>()
        .register_type_data::<Actor<M>, ReflectSerializeWithRegistry>()
        .register_type_data::<Actor<M>, ReflectDeserializeWithRegistry>()
        .register_type::<Pace>()
        .register_type_data::<Pace, ReflectComponent>()
        .register_type_data::<Pace, ReflectSerialize>()
        .register_type_data::<Pace, ReflectDeserialize>();
    M::Event::register(app);
}
