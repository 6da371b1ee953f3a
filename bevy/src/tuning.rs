//! Tuning files as assets.

use std::any::type_name;
use std::marker::PhantomData;
use std::ops::Deref;

use bevy_app::{App, PreUpdate, Startup};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetLoader, AssetPath, AssetServer, Assets, Handle, LoadContext,
};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use walkon::Tuning;

use crate::{Actor, Playable};

/// A resource with the last valid contents of the file given to [`tuned_by`](crate::WalkonPlugin::tuned_by).
/// It dereferences to a [`Tuning`], which is the default one until the file has loaded.
///
/// [`insert_npc`](crate::ActorCommands::insert_npc) spawns NPCs with this tuning.
#[derive(Resource)]
pub struct Tuned<M: Playable> {
    tuning: Tuning<M>,
    file: Handle<TuningFile<M>>,
    is_loaded: bool,
}

impl<M: Playable> Tuned<M> {
    /// Whether the file has loaded. If the file changes the weights of variants or components, wait for this
    /// before spawning: retuning does not choose those again.
    #[must_use]
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }
}

impl<M: Playable> Deref for Tuned<M> {
    type Target = Tuning<M>;

    fn deref(&self) -> &Tuning<M> {
        &self.tuning
    }
}

#[derive(Asset)]
struct TuningFile<M: Playable>(Tuning<M>);

struct Loader<M>(PhantomData<M>);

/// The derive would ask for `M: TypePath`.
macro_rules! named_by_rustc {
    ($name:ident) => {
        impl<M: Playable> TypePath for $name<M> {
            fn type_path() -> &'static str {
                type_name::<Self>()
            }

            fn short_type_path() -> &'static str {
                type_name::<Self>()
            }
        }
    };
}
named_by_rustc!(TuningFile);
named_by_rustc!(Loader);

/// Bevy finds it by the type of the asset, logs its errors, and keeps the old asset after one.
impl<M: Playable> AssetLoader for Loader<M> {
    type Asset = TuningFile<M>;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, file: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<Self::Asset> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).await?;
        Ok(TuningFile(Tuning::from_toml(bytes)?))
    }
}

pub(crate) fn register<M: Playable>(app: &mut App, path: AssetPath<'static>) {
    let Some(server) = app.world().get_resource::<AssetServer>().cloned() else {
        let message =
            format!("`{path}` is not loaded: add `AssetPlugin` before the `WalkonPlugin` that it tunes");
        app.add_systems(Startup, move || -> Result { Err(BevyError::error(message.clone())) });
        return;
    };
    app.init_asset::<TuningFile<M>>().register_asset_loader(Loader::<M>(PhantomData));
    app.insert_resource(Tuned::<M> { tuning: Tuning::default(), file: server.load(path), is_loaded: false })
        .add_systems(PreUpdate, retune::<M>);
}

fn retune<M: Playable>(
    mut events: MessageReader<AssetEvent<TuningFile<M>>>,
    files: Res<Assets<TuningFile<M>>>,
    mut tuned: ResMut<Tuned<M>>,
    mut actors: Query<(Entity, &mut Actor<M>), Allow<Disabled>>,
) -> Result {
    let changes = events.read().filter(|event| event.is_added(&tuned.file) || event.is_modified(&tuned.file));
    let (1.., Some(TuningFile(tuning))) = (changes.count(), files.get(&tuned.file)) else { return Ok(()) };
    (tuned.tuning, tuned.is_loaded) = (tuning.clone(), true);
    let mut failures = Vec::new();
    for (entity, mut actor) in &mut actors {
        failures.extend(tuning.retune(&mut actor).err().map(|error| (entity, error)));
    }
    let Some((entity, error)) = failures.first() else { return Ok(()) };
    let count = failures.len();
    Err(BevyError::error(format!(
        "{count} of the actors keep their old numbers. On entity {entity}, {error}"
    )))
}
