//! A machine's states and data in a form that an entity inspector can show.

use std::marker::PhantomData;

use bevy_app::{App, Last};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::{Reflect, TypePath};
use walkon::__private::Label;

use crate::{Actor, OnRemove, Playable};

/// A copy of the machine's states and data at the end of the last frame, for entity inspectors.
/// [`with_overview`](crate::WalkonPlugin::with_overview) adds it. Editing it does not change the machine.
#[derive(Component, Reflect)]
#[component(clone_behavior = Ignore)]
#[reflect(Component)]
pub struct Overview<M: Playable> {
    /// The active states, such as `brain.Searching`.
    pub states: Vec<String>,
    /// Each parameter, datum and stored event, such as `brain.Searching.spot`, with its value. This is
    /// empty unless the machine derives `Reflect`.
    pub data: Vec<(String, String)>,
    #[reflect(ignore)]
    machine: PhantomData<M>,
}

pub(crate) fn register<M: Playable + TypePath>(app: &mut App) {
    app.register_type::<Overview<M>>().add_systems(Last, follow::<M>).add_observer(
        |remove: OnRemove<Actor<M>>, mut commands: Commands| {
            commands.entity(remove.entity).try_remove::<Overview<M>>();
        },
    );
}

type HasChanged<M> = (Changed<Actor<M>>, Allow<Disabled>);

fn follow<M: Playable>(mut actors: Query<(Entity, &mut Actor<M>), HasChanged<M>>, mut commands: Commands) {
    for (entity, mut actor) in &mut actors {
        let (machine, mut states, mut data) = (&mut actor.bypass_change_detection().machine, vec![], vec![]);
        machine.for_each_active(|state| states.push(dotted(&[state.slot().unwrap_or(""), state.name()])));
        if let Some(walk) = M::__walker::<dyn Reflect>() {
            walk(machine, &mut |Label { slot, state, name }, value| {
                data.push((dotted(&[slot, state, name]), format!("{value:?}")));
            });
        }
        commands.entity(entity).try_insert(Overview::<M> { states, data, machine: PhantomData });
    }
}

fn dotted(parts: &[&str]) -> String {
    parts.iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join(".")
}
