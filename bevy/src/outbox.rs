//! What a step leaves for the world.

use std::any::type_name;
use std::mem::take;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::error::ErrorContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemBuffer, SystemMeta};
use bevy_ecs::world::DeferredWorld;

use crate::actor::Farewell;
use crate::inbox::Progress;
use crate::leaving::Leaving;
use crate::sleep::set_aside;
use crate::time_check::TimeCheck;
use crate::{Actor, Emitted, Inbox, OffStage, Playable, StateChange, StepFailed};

/// How many events wait for one machine that is off its stage.
const MOST_HELD: usize = 256;

/// Where turns report to the workbench.
#[cfg(feature = "live")]
pub(crate) type Probe<M> = walkon_live::Probe<M>;
#[cfg(not(feature = "live"))]
pub(crate) type Probe<M> = std::marker::PhantomData<M>;

/// What turns have led to.
pub(crate) struct News<M: Playable> {
    pub(crate) emitted: Vec<Emitted<M::Event>>,
    pub(crate) changes: Vec<StateChange>,
    pub(crate) failures: Vec<StepFailed>,
    pub(crate) stopped: Vec<(Entity, Farewell)>,
    pub(crate) probe: Probe<M>,
}

impl<M: Playable> Default for News<M> {
    fn default() -> Self {
        Self { emitted: vec![], changes: vec![], failures: vec![], stopped: vec![], probe: Probe::default() }
    }
}

impl<M: Playable> News<M> {
    pub(crate) fn append(&mut self, more: &mut Self) {
        self.emitted.append(&mut more.emitted);
        self.changes.append(&mut more.changes);
        self.failures.append(&mut more.failures);
        self.stopped.append(&mut more.stopped);
    }

    /// Each entity's news stay in their order.
    pub(crate) fn sort_by_entity(&mut self) {
        self.emitted.sort_by_key(|emitted| emitted.sender.index_u32());
        self.changes.sort_by_key(|change| change.entity.index_u32());
        self.failures.sort_by_key(|failure| failure.entity.index_u32());
        self.stopped.sort_by_key(|(entity, _)| entity.index_u32());
    }
}

/// It is applied with the system's commands. So a step locks no message queue, machines of different
/// types can step in parallel, and the order of their messages does not depend on the threads.
pub(crate) struct Outbox<M: Playable> {
    pub(crate) news: News<M>,
    pub(crate) progress: Progress,
    /// If there has been a step, the number of the first event that was new to it.
    pub(crate) first_new_event: Option<u64>,
    /// Those that had been told to stop before that step, and were not on the stage.
    pub(crate) absent: Vec<Entity>,
    /// How many of those that have been told to stop it has looked for.
    pub(crate) bidden: usize,
    /// How many machines a broadcast has reached.
    pub(crate) audience: Option<usize>,
    /// Sleepers that were off the stage, with its time before the step.
    pub(crate) set_aside: Vec<(Entity, u64)>,
    pub(crate) lacks_time: bool,
}

impl<M: Playable> Default for Outbox<M> {
    fn default() -> Self {
        let (news, progress) = Default::default();
        Self {
            news,
            progress,
            first_new_event: None,
            absent: vec![],
            bidden: 0,
            audience: None,
            set_aside: vec![],
            lacks_time: false,
        }
    }
}

impl<M: Playable> SystemBuffer for Outbox<M> {
    fn queue(&mut self, system: &SystemMeta, mut world: DeferredWorld) {
        let mut errors = Vec::new();
        if take(&mut self.lacks_time) {
            errors.extend(world.resource_mut::<TimeCheck>().complain().err());
        }
        let Some(first_new) = self.first_new_event.take() else {
            // The workbench can send events while time stands still.
            return self.publish(errors, system, &mut world);
        };
        let mut off_stage = self.hold_events(first_new, &world, &mut errors);
        self.note_absent(&world, &mut off_stage, &mut errors);
        self.set_aside.drain(..).for_each(|(entity, time)| set_aside::<M>(&mut world, entity, time));
        Inbox::<M::Event>::acknowledge::<M>(&mut world, take(&mut self.progress));

        let mut leaving = world.resource_mut::<Leaving<M>>();
        leaving.bidden.drain(..take(&mut self.bidden));
        leaving.stopped.append(&mut self.news.stopped);
        self.publish(errors, system, &mut world);
        write(&mut world, &mut off_stage);
    }
}

impl<M: Playable> Outbox<M> {
    fn publish(&mut self, mut errors: Vec<BevyError>, system: &SystemMeta, world: &mut DeferredWorld) {
        errors.extend(self.news.failures.iter().map(|failure| BevyError::error(failure.clone())));
        report(errors, system, world);
        write(world, &mut self.news.emitted);
        write(world, &mut self.news.changes);
        write(world, &mut self.news.failures);
    }

    /// Keeps the undelivered events of the machines that are still there.
    fn hold_events(&mut self, first_new: u64, world: &World, errors: &mut Vec<BevyError>) -> Vec<OffStage> {
        let (mut counts, mut off_stage, name) = (EntityHashMap::<usize>::new(), Vec::new(), type_name::<M>());
        self.progress.held.retain(|&(number, entity)| {
            if world.get::<Actor<M>>(entity).is_none() {
                return false;
            }
            let count = counts.entry(entity).or_default();
            *count += 1;
            if *count > MOST_HELD {
                errors.push(BevyError::error(format!(
                    "an event for the `{name}` on entity {entity} is dropped: {MOST_HELD} are waiting for it to be \
                     enabled, or to match its stage"
                )));
            } else if number >= first_new {
                off_stage.push(OffStage::EventWaits(entity));
            }
            *count <= MOST_HELD
        });
        off_stage
    }

    fn note_absent(&mut self, world: &World, off_stage: &mut Vec<OffStage>, errors: &mut Vec<BevyError>) {
        for entity in self.absent.drain(..) {
            if world.get::<Actor<M>>(entity).is_some_and(|actor| actor.farewell.is_some()) {
                off_stage.push(OffStage::StopWaits(entity));
                errors.push(BevyError::warning(format!(
                    "the `{}` on entity {entity} is not stopped until it matches its stage, which lends the context \
                     for its exit actions",
                    type_name::<M>()
                )));
            }
        }
        if let (Some(audience), Some(id)) = (self.audience.take(), world.component_id::<Actor<M>>()) {
            let holders = world.archetypes().iter().filter(|archetype| archetype.contains(id));
            let all: usize = holders.map(|archetype| archetype.len() as usize).sum();
            off_stage.extend((all > audience).then(|| OffStage::BroadcastMissed(all - audience)));
        }
    }
}

fn report(errors: Vec<BevyError>, system: &SystemMeta, world: &World) {
    for error in errors {
        let (name, last_run) = (system.name().clone(), system.get_last_run());
        world.fallback_error_handler()(error, ErrorContext::System { name, last_run });
    }
}

fn write<T: Message>(world: &mut DeferredWorld, messages: &mut Vec<T>) {
    if !messages.is_empty() {
        world.write_message_batch(messages.drain(..));
    }
}
