//! What a step leaves for the world.

use std::marker::PhantomData;

use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemBuffer, SystemMeta};
use bevy_ecs::world::DeferredWorld;

use crate::actor::Farewell;
use crate::time_check::TimeCheck;
use crate::{Actor, Emitted, Inbox, Playable, StateChange, StepFailed};

/// It is applied with the system's commands. So a step locks no message queue, machines of different
/// types can step in parallel, and the order of their messages does not depend on the threads.
pub(crate) struct Outbox<M: Playable> {
    pub(crate) emitted: Vec<Emitted<M::Event>>,
    pub(crate) changes: Vec<StateChange>,
    pub(crate) failures: Vec<StepFailed>,
    pub(crate) stopped: Vec<(Entity, Farewell)>,
    /// The number in the [`Inbox`] of the first event that has not been delivered.
    pub(crate) next_event: u64,
    pub(crate) lacks_time: bool,
}

impl<M: Playable> Default for Outbox<M> {
    fn default() -> Self {
        Self {
            emitted: vec![],
            changes: vec![],
            failures: vec![],
            stopped: vec![],
            next_event: 0,
            lacks_time: false,
        }
    }
}

impl<M: Playable> SystemBuffer for Outbox<M> {
    fn queue(&mut self, system: &SystemMeta, mut world: DeferredWorld) {
        if let Some(mut inbox) = world.get_resource_mut::<Inbox<M::Event>>() {
            inbox.bypass_change_detection().acknowledge::<M>(self.next_event);
        }
        if !self.stopped.is_empty() {
            world.resource_mut::<Stopped<M>>().0.append(&mut self.stopped);
        }
        let lacks_time = std::mem::take(&mut self.lacks_time);
        let complaint = lacks_time.then(|| world.resource_mut::<TimeCheck>().complain().err()).flatten();
        let failures = self.failures.iter().map(|failure| BevyError::error(failure.clone()));
        for error in complaint.into_iter().chain(failures) {
            let (name, last_run) = (system.name().clone(), system.get_last_run());
            let report = world.fallback_error_handler();
            report(error, ErrorContext::System { name, last_run });
        }
        write(&mut world, &mut self.emitted);
        write(&mut world, &mut self.changes);
        write(&mut world, &mut self.failures);
    }
}

fn write<T: Message>(world: &mut DeferredWorld, messages: &mut Vec<T>) {
    if !messages.is_empty() {
        world.write_message_batch(messages.drain(..));
    }
}

/// Machines that have run their exit actions. They stay until the commands of those actions have
/// been applied, which may well name the entity.
#[derive(Resource)]
pub(crate) struct Stopped<M: Playable>(Vec<(Entity, Farewell)>, PhantomData<M>);

impl<M: Playable> Default for Stopped<M> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

pub(crate) fn dismiss<M: Playable>(
    mut stopped: ResMut<Stopped<M>>,
    actors: Query<&Actor<M>>,
    mut commands: Commands,
) {
    for (entity, farewell) in stopped.0.drain(..) {
        // An exit action may have asked for more, or have put a new machine in the old one's place.
        let asked = actors.get(entity).ok().and_then(|actor| actor.farewell);
        if farewell == Farewell::Despawn || asked == Some(Farewell::Despawn) {
            commands.entity(entity).try_despawn();
        } else if asked.is_some() {
            commands.entity(entity).try_remove::<Actor<M>>();
        }
    }
}
