//! Events on their way to machines.

use std::any::TypeId;
use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;

/// An event, with its entity or with `None` if it is for all.
type Letter<E> = (Option<Entity>, E);

/// The events of type `E` that [`Dispatch`](crate::Dispatch) has sent and a step has yet to deliver.
///
/// Unlike Bevy's messages they do not expire: each is kept until every type of machine that hears
/// `E` has had it. A game needs this resource only to save or to roll back.
#[derive(Resource, Debug)]
pub struct Inbox<E: Send + Sync + 'static> {
    events: VecDeque<Letter<E>>,
    /// Events are numbered as they are sent. This is the number of the first of `events`.
    oldest: u64,
    /// Older events, which wait for an entity that is off its stage.
    held: BTreeMap<u64, Letter<E>>,
    readers: Vec<(TypeId, Progress)>,
}

/// Which events one type of machine has had.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// The number of the first that it has not seen.
    pub(crate) next: u64,
    /// Earlier ones that it could not deliver, in order.
    pub(crate) held: Vec<(u64, Entity)>,
}

impl<E: Send + Sync + 'static> Inbox<E> {
    /// The waiting events, oldest first, each with its entity or with `None` if it is for all.
    pub fn iter(&self) -> impl Iterator<Item = (Option<Entity>, &E)> {
        self.held.values().chain(&self.events).map(|(to, event)| (*to, event))
    }

    /// Drops the waiting events.
    pub fn clear(&mut self) {
        self.oldest = self.end();
        self.events.clear();
        self.held.clear();
    }

    pub(crate) fn subscribe<M: 'static>(world: &mut World) {
        let empty =
            || Self { events: VecDeque::new(), oldest: 0, held: BTreeMap::new(), readers: Vec::new() };
        world.get_resource_or_insert_with(empty).readers.push((TypeId::of::<M>(), Progress::default()));
    }

    pub(crate) fn push(&mut self, to: Option<Entity>, event: E) {
        self.events.push_back((to, event));
    }

    /// The number that the next event will have.
    pub(crate) fn end(&self) -> u64 {
        self.oldest + self.events.len() as u64
    }

    /// The events that a reader has yet to deliver, with their numbers.
    pub(crate) fn after(&self, progress: Progress) -> impl Iterator<Item = (u64, &Letter<E>)> {
        let held = progress.held.into_iter().map(|(number, _)| number);
        held.chain(progress.next.max(self.oldest)..self.end()).filter_map(|number| {
            let letter = match number.checked_sub(self.oldest) {
                Some(index) => self.events.get(index as usize),
                None => self.held.get(&number),
            };
            Some((number, letter?))
        })
    }

    /// Notes how far `M` has got, and drops the events that all have had.
    pub(crate) fn acknowledge<M: 'static>(&mut self, progress: &Progress) {
        let Self { events, oldest, held, readers } = self;
        for (_, own) in readers.iter_mut().filter(|(reader, _)| *reader == TypeId::of::<M>()) {
            own.clone_from(progress);
        }
        let is_held = |number: u64| {
            readers.iter().any(|(_, own)| own.held.binary_search_by_key(&number, |&(held, _)| held).is_ok())
        };
        held.retain(|&number, _| is_held(number));
        let slowest = readers.iter().map(|(_, own)| own.next).min().unwrap_or(0).max(*oldest);
        let seen = (*oldest..).zip(events.drain(..(slowest - *oldest) as usize));
        held.extend(seen.filter(|&(number, _)| is_held(number)));
        *oldest = slowest;
    }
}
