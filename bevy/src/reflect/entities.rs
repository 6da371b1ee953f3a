//! Gives the entities that machines and events name their new ids.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_reflect::{PartialReflect, Reflect, ReflectMut};

use crate::{Actor, Inbox, Playable};

/// Reaches every `Entity` in the machine's parameters, data, arguments, claims, kept states and stored events.
impl<M: Playable + Reflect> MapEntities for Actor<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        map_actor(self, mapper);
    }
}

impl<E: Reflect> MapEntities for Inbox<E> {
    fn map_entities<Mapper: EntityMapper>(&mut self, mapper: &mut Mapper) {
        self.map_event = Some(map_event);
        map_inbox(self, mapper);
    }
}

pub(crate) fn map_actor<M: Playable>(actor: &mut Actor<M>, mapper: &mut impl EntityMapper) {
    if let Some(walk) = M::__walker::<dyn Reflect>() {
        walk(&mut actor.machine, &mut |_, value| map(value.as_partial_reflect_mut(), mapper));
    }
}

pub(crate) fn map_inbox<E: Send + Sync + 'static>(inbox: &mut Inbox<E>, mapper: &mut impl EntityMapper) {
    for (to, event) in inbox.held.values_mut().chain(&mut inbox.events) {
        to.map_entities(mapper);
        inbox.map_event.inspect(|map| map(event, mapper));
    }
    for (_, entity) in inbox.readers.iter_mut().flat_map(|(_, progress)| &mut progress.held) {
        entity.map_entities(mapper);
    }
}

pub(super) fn map_event<E: Reflect>(event: &mut E, mapper: &mut dyn EntityMapper) {
    map(event, mapper);
}

fn map(value: &mut dyn PartialReflect, mapper: &mut dyn EntityMapper) {
    if let Some(entity) = value.try_downcast_mut::<Entity>() {
        *entity = mapper.get_mapped(*entity);
        return;
    }
    match value.reflect_mut() {
        // Their keys cannot be changed in place.
        ReflectMut::Map(entries) => {
            for (mut key, mut value) in entries.drain() {
                map(&mut *key, mapper);
                map(&mut *value, mapper);
                entries.insert_boxed(key, value);
            }
        }
        ReflectMut::Set(members) => {
            for mut member in members.drain() {
                map(&mut *member, mapper);
                members.insert_boxed(member);
            }
        }
        mut whole => {
            let mut index = 0;
            while let Some(part) = part(&mut whole, index) {
                map(part, mapper);
                index += 1;
            }
        }
    }
}

fn part<'a>(whole: &'a mut ReflectMut<'_>, index: usize) -> Option<&'a mut dyn PartialReflect> {
    match whole {
        ReflectMut::Struct(fields) => fields.field_at_mut(index),
        ReflectMut::TupleStruct(fields) => fields.field_mut(index),
        ReflectMut::Tuple(fields) => fields.field_mut(index),
        ReflectMut::Enum(fields) => fields.field_at_mut(index),
        ReflectMut::List(items) => items.get_mut(index),
        ReflectMut::Array(items) => items.get_mut(index),
        _ => None,
    }
}
