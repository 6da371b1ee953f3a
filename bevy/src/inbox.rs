//! Events on their way to machines.

use std::any::TypeId;
use std::collections::VecDeque;

use bevy_ecs::prelude::*;

/// The events of type `E` that [`Dispatch`](crate::Dispatch) has sent and a step has yet to deliver.
///
/// Unlike Bevy's messages they do not expire: each is kept until every type of machine that hears
/// `E` has stepped. A game needs this resource only to save or to roll back.
#[derive(Resource, Debug)]
pub struct Inbox<E: Send + Sync + 'static> {
    events: VecDeque<(Option<Entity>, E)>,
    /// Events are numbered as they are sent. This is the number of the oldest that is kept.
    oldest: u64,
    /// Each type of machine, with the number of the next event for it.
    readers: Vec<(TypeId, u64)>,
}

impl<E: Send + Sync + 'static> Inbox<E> {
    /// The waiting events, oldest first, each with its entity or with `None` if it is for all.
    pub fn iter(&self) -> impl Iterator<Item = (Option<Entity>, &E)> {
        self.events.iter().map(|(to, event)| (*to, event))
    }

    /// Drops the waiting events.
    pub fn clear(&mut self) {
        self.oldest = self.end();
        self.events.clear();
    }

    pub(crate) fn subscribe<M: 'static>(world: &mut World) {
        let empty = || Self { events: VecDeque::new(), oldest: 0, readers: Vec::new() };
        world.get_resource_or_insert_with(empty).readers.push((TypeId::of::<M>(), 0));
    }

    pub(crate) fn push(&mut self, to: Option<Entity>, event: E) {
        self.events.push_back((to, event));
    }

    /// The number that the next event will have.
    pub(crate) fn end(&self) -> u64 {
        self.oldest + self.events.len() as u64
    }

    pub(crate) fn since(&self, number: u64) -> impl Iterator<Item = &(Option<Entity>, E)> {
        self.events.range(self.count_before(number)..)
    }

    /// Notes that `M` has had the events before `number`, and drops those that all have had.
    pub(crate) fn acknowledge<M: 'static>(&mut self, number: u64) {
        let mut slowest = number;
        for (reader, next) in &mut self.readers {
            if *reader == TypeId::of::<M>() {
                *next = number;
            }
            slowest = slowest.min(*next);
        }
        self.events.drain(..self.count_before(slowest));
        self.oldest = self.oldest.max(slowest);
    }

    fn count_before(&self, number: u64) -> usize {
        number.saturating_sub(self.oldest) as usize
    }
}
