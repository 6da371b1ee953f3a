//! How an actor and an inbox are written in a saved world.

use std::sync::Arc;

use bevy_ecs::entity::Entity;
use bevy_reflect::serde::{DeserializeWithRegistry, SerializeWithRegistry};
use bevy_reflect::{Reflect, TypeRegistry};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use walkon::Pacer;

use super::entities::map_event;
use crate::actor::Farewell;
use crate::inbox::Progress;
use crate::{Actor, Inbox, Playable};

const FORMAT: u32 = 1;

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        other => Err(Error::custom(format!(
            "this save has format {other}, and this bevy_walkon reads format {FORMAT}"
        ))),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedActor<M> {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    machine: M,
    pacer: Option<Pacer>,
    stop: Option<Farewell>,
}

impl<M: Playable + Serialize> SerializeWithRegistry for Actor<M> {
    fn serialize<S: Serializer>(&self, serializer: S, _: &TypeRegistry) -> Result<S::Ok, S::Error> {
        self.current(|Self { machine, pacer, farewell, .. }| {
            SavedActor { format: FORMAT, machine, pacer: pacer.as_deref().cloned(), stop: *farewell }
                .serialize(serializer)
        })
    }
}

impl<'de, M: Playable + Deserialize<'de>> DeserializeWithRegistry<'de> for Actor<M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D, _: &TypeRegistry) -> Result<Self, D::Error> {
        let SavedActor { machine, pacer, stop, .. } = SavedActor::deserialize(deserializer)?;
        Ok(Self { machine, pacer: pacer.map(Box::new), farewell: stop, stamp: None })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedInbox<E> {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    events: Vec<SavedLetter<E>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedLetter<E> {
    to: Option<Entity>,
    event: E,
    /// The types of machine that have had it.
    heard_by: Vec<String>,
}

impl<E: Serialize + Send + Sync + 'static> SerializeWithRegistry for Inbox<E> {
    fn serialize<S: Serializer>(&self, serializer: S, _: &TypeRegistry) -> Result<S::Ok, S::Error> {
        let numbered = self
            .held
            .iter()
            .map(|(&number, letter)| (number, letter))
            .chain((self.oldest..).zip(&self.events));
        let events = numbered.map(|(number, (to, event))| {
            let readers = self.readers.iter().filter(|(_, own)| number < own.next && !own.holds(number));
            SavedLetter { to: *to, event, heard_by: readers.map(|(name, _)| name.to_string()).collect() }
        });
        SavedInbox { format: FORMAT, events: events.collect() }.serialize(serializer)
    }
}

impl<'de, E: Reflect + Deserialize<'de>> DeserializeWithRegistry<'de> for Inbox<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D, _: &TypeRegistry) -> Result<Self, D::Error> {
        let letters = SavedInbox::<E>::deserialize(deserializer)?.events;
        let mut inbox = Self { map_event: Some(map_event), ..Self::empty() };
        for name in letters.iter().flat_map(|letter| &letter.heard_by) {
            if !inbox.readers.iter().any(|(known, _)| **known == **name) {
                inbox.readers.push((Arc::from(&**name), progress(&letters, name)));
            }
        }
        inbox.events.extend(letters.into_iter().map(|letter| (letter.to, letter.event)));
        Ok(inbox)
    }
}

/// A type of machine has seen all up to the last that it has had, and holds those before it that it has not had.
fn progress<E>(letters: &[SavedLetter<E>], name: &String) -> Progress {
    let seen = letters.iter().rposition(|letter| letter.heard_by.contains(name)).map_or(0, |last| last + 1);
    let unheard = (0..).zip(&letters[..seen]).filter(|(_, letter)| !letter.heard_by.contains(name));
    Progress {
        next: seen as u64,
        held: unheard.filter_map(|(number, letter)| Some((number, letter.to?))).collect(),
    }
}
