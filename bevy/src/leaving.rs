//! What follows `stop_and_remove` and `stop_and_despawn`.

use std::marker::PhantomData;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use crate::actor::Farewell;
use crate::{Actor, Playable};

#[derive(Resource)]
pub(crate) struct Leaving<M: Playable> {
    /// Those that have been told to stop since the last step.
    pub(crate) bidden: Vec<Entity>,
    /// Those that have run their exit actions. They stay until the commands of those actions have
    /// been applied, which may well name the entity.
    pub(crate) stopped: Vec<(Entity, Farewell)>,
    /// Those that are enabled for this step only.
    enabled: Vec<Entity>,
    machine: PhantomData<M>,
}

impl<M: Playable> Default for Leaving<M> {
    fn default() -> Self {
        Self { bidden: Vec::new(), stopped: Vec::new(), enabled: Vec::new(), machine: PhantomData }
    }
}

/// Lets the stage see the disabled entities that are to be stopped.
pub(crate) fn enable<M: Playable>(
    mut leaving: ResMut<Leaving<M>>,
    disabled: Query<&Actor<M>, With<Disabled>>,
    mut commands: Commands,
) {
    let Leaving { bidden, enabled, .. } = &mut *leaving;
    enabled.extend(
        bidden.iter().filter(|&&entity| disabled.get(entity).is_ok_and(|actor| actor.farewell.is_some())),
    );
    for &entity in &*enabled {
        commands.entity(entity).try_remove::<Disabled>();
    }
}

pub(crate) fn dismiss<M: Playable>(
    mut leaving: ResMut<Leaving<M>>,
    actors: Query<&Actor<M>, Allow<Disabled>>,
    mut commands: Commands,
) {
    for entity in leaving.enabled.drain(..) {
        commands.entity(entity).try_insert(Disabled);
    }
    for (entity, farewell) in leaving.stopped.drain(..) {
        // An exit action may have asked for more, or have put a new machine in the old one's place.
        let asked = actors.get(entity).ok().and_then(|actor| actor.farewell);
        if farewell == Farewell::Despawn || asked == Some(Farewell::Despawn) {
            commands.entity(entity).try_despawn();
        } else if asked.is_some() {
            commands.entity(entity).try_remove::<Actor<M>>();
        }
    }
}
