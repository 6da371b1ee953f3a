//! Events on their way to machines.

use std::any::type_name;
use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// An event, with its entity or with `None` if it is for all.
pub(crate) type Letter<E> = (Option<Entity>, E);

/// The events of type `E` that [`Dispatch`](crate::Dispatch) has sent and a step has yet to deliver.
///
/// Unlike Bevy's messages they do not expire: each is kept until every type of machine that hears
/// `E` has had it. A game needs this resource only to save or to roll back.
#[derive(Resource, Clone, Debug)]
#[cfg_attr(feature = "reflect", component(map_entities = crate::reflect::map_inbox))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(opaque, Clone, where E: Clone))]
pub struct Inbox<E: Send + Sync + 'static> {
    pub(crate) events: VecDeque<Letter<E>>,
    /// Events are numbered as they are sent. This is the number of the first of `events`.
    pub(crate) oldest: u64,
    /// Older events, which wait for an entity that is off its stage.
    pub(crate) held: BTreeMap<u64, Letter<E>>,
    /// By the name of each type of machine, which unlike its id can be saved.
    pub(crate) readers: Vec<(Arc<str>, Progress)>,
    /// Bevy maps the entities of a resource without asking that `E` be `Reflect`.
    #[cfg(feature = "reflect")]
    pub(crate) map_event: Option<fn(&mut E, &mut dyn EntityMapper)>,
}

/// The types of machine in this app that hear `E`. A loaded inbox may name others.
#[derive(Resource)]
struct Hearers<E: Send + Sync + 'static>(Arc<[&'static str]>, PhantomData<E>);

/// Which events one type of machine has had.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// The number of the first that it has not seen.
    pub(crate) next: u64,
    /// Earlier ones that it could not deliver, in order.
    pub(crate) held: Vec<(u64, Entity)>,
}

impl Progress {
    pub(crate) fn holds(&self, number: u64) -> bool {
        self.held.binary_search_by_key(&number, |&(held, _)| held).is_ok()
    }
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

    pub(crate) fn empty() -> Self {
        Self {
            events: VecDeque::new(),
            oldest: 0,
            held: BTreeMap::new(),
            readers: Vec::new(),
            #[cfg(feature = "reflect")]
            map_event: None,
        }
    }

    pub(crate) fn subscribe<M>(world: &mut World) {
        world.get_resource_or_insert_with(Self::empty);
        let others = world.get_resource::<Hearers<E>>().map_or(&[][..], |hearers| &hearers.0);
        world.insert_resource(Hearers::<E>([others, &[type_name::<M>()]].concat().into(), PhantomData));
    }

    pub(crate) fn progress<M>(&self) -> Progress {
        let own = self.readers.iter().find(|(name, _)| **name == *type_name::<M>());
        own.map(|(_, progress)| progress.clone()).unwrap_or_default()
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
    pub(crate) fn acknowledge<M>(world: &mut DeferredWorld, progress: Progress) {
        let hearers = Arc::clone(&world.resource::<Hearers<E>>().0);
        let mut inbox = world.resource_mut::<Self>();
        let Self { events, oldest, held, readers, .. } = inbox.bypass_change_detection();
        readers.retain(|(name, _)| hearers.contains(&&**name));
        match readers.iter_mut().find(|(name, _)| **name == *type_name::<M>()) {
            Some((_, own)) => *own = progress,
            None => readers.push((type_name::<M>().into(), progress)),
        }
        if readers.len() < hearers.len() {
            return;
        }
        let is_held = |number: u64| readers.iter().any(|(_, own)| own.holds(number));
        held.retain(|&number, _| is_held(number));
        let slowest = readers.iter().map(|(_, own)| own.next).min().unwrap_or(0).max(*oldest);
        let seen = (*oldest..).zip(events.drain(..(slowest - *oldest) as usize));
        held.extend(seen.filter(|&(number, _)| is_held(number)));
        *oldest = slowest;
    }
}
