//! Things that NPCs share. `docs/claims.md` is the manual.

mod search;

use alloc::vec::Vec;

pub use search::{Deed, Request, Search};

/// Things that NPCs share, such as beds or the right to attack. Each key has some places, which
/// states take with `claim`.
///
/// The game owns a pool, lends it through the context, and saves it with its machines.
///
/// ```
/// use walkon::{Pool, prelude::*};
///
/// struct Cx<'a> { me: u32, stools: &'a mut Pool<&'static str> }
///
/// statechart! {
///     chart Guest {
///         context cx: Cx<'_>;
///         state Standing { always => Sitting; }
///         state Sitting { claim stool: &'static str in cx.stools by cx.me; }
///     }
/// }
///
/// let (mut stools, mut guests) = (Pool::new(), [Guest::new(), Guest::new()]);
/// stools.add("by the fire", 1);
/// guests[0].start(&mut Cx { me: 0, stools: &mut stools })?;
/// guests[1].start(&mut Cx { me: 1, stools: &mut stools })?;
/// assert!(stools.holders(&"by the fire").eq([0]) && stools.waiting().eq([1]));
/// # Ok::<(), walkon::StepError>(())
/// ```
#[derive(Clone)]
pub struct Pool<K> {
    /// In the order in which they were added.
    pub(crate) things: Vec<Thing<K>>,
    /// The first has waited longest.
    pub(crate) line: Vec<Waiter>,
    /// For each claim, the thing that it was last promised, and the one that it last gave back.
    /// A machine says which of these belong to its present transition, so they are not saved.
    promised: Vec<(Claimant, usize)>,
    given_back: Vec<(Claimant, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thing<K> {
    pub key: K,
    pub places: usize,
    pub holders: Vec<Claimant>,
}

/// One claim of one owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claimant {
    pub owner: u64,
    /// A hash of the names of the claim and its state.
    pub claim: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Waiter {
    pub claimant: Claimant,
    /// The things that its filter let through when it last asked, the best first.
    pub wants: Vec<usize>,
}

impl<K> Pool<K> {
    /// A pool without keys.
    #[must_use]
    pub const fn new() -> Self {
        Self { things: Vec::new(), line: Vec::new(), promised: Vec::new(), given_back: Vec::new() }
    }

    /// The owners that are queuing for a place, starting with the next to be served.
    pub fn waiting(&self) -> impl Iterator<Item = u64> {
        self.line.iter().map(|waiter| waiter.claimant.owner)
    }

    /// Frees every place that `owner` holds, and takes `owner` out of the queue. Call it for a machine that
    /// is dropped without a `stop`.
    pub fn release_all(&mut self, owner: impl Into<u64>) {
        let owner = owner.into();
        self.things.iter_mut().for_each(|thing| thing.holders.retain(|holder| holder.owner != owner));
        self.line.retain(|waiter| waiter.claimant.owner != owner);
    }

    /// Frees the places of all owners, and empties the queue. After loading a save from an older version of
    /// the game, call this and then [`reclaim`](crate::Step::reclaim) on each machine.
    pub fn release_everyone(&mut self) {
        self.things.iter_mut().for_each(|thing| thing.holders.clear());
        self.line.clear();
    }
}

impl<K: PartialEq> Pool<K> {
    /// Adds `places` places to `key`, and adds the key to the pool if it is new.
    pub fn add(&mut self, key: K, places: usize) {
        if let Some(index) = self.position(&key) {
            self.things[index].places = self.things[index].places.saturating_add(places);
            return;
        }
        // Those in line come first for it, until their filters have said otherwise.
        let index = self.things.len();
        self.line.iter_mut().for_each(|waiter| waiter.wants.push(index));
        self.things.push(Thing { key, places, holders: Vec::new() });
    }

    /// Removes `key`, and returns the owners that held it. Their machines are not told, and stay in their
    /// states.
    pub fn remove(&mut self, key: &K) -> Vec<u64> {
        let Some(gone) = self.position(key) else { return Vec::new() };
        let renumber = |index: &mut usize| {
            let stays = *index != gone;
            *index -= usize::from(*index > gone);
            stays
        };
        self.line.iter_mut().for_each(|waiter| waiter.wants.retain_mut(renumber));
        self.promised.retain_mut(|(_, index)| renumber(index));
        self.given_back.retain_mut(|(_, index)| renumber(index));
        self.things.remove(gone).holders.iter().map(|holder| holder.owner).collect()
    }

    /// The owners that hold a place of `key`, in the order in which they took them.
    pub fn holders<'a>(&'a self, key: &K) -> impl Iterator<Item = u64> + use<'a, K> {
        let holders = self.position(key).map_or(&[][..], |index| &self.things[index].holders);
        holders.iter().map(|holder| holder.owner)
    }

    fn position(&self, key: &K) -> Option<usize> {
        self.things.iter().position(|thing| thing.key == *key)
    }
}

impl<K> Default for Pool<K> {
    fn default() -> Self {
        Self::new()
    }
}

/// From keys and their numbers of places.
impl<K: PartialEq> FromIterator<(K, usize)> for Pool<K> {
    fn from_iter<I: IntoIterator<Item = (K, usize)>>(keys: I) -> Self {
        let mut pool = Self::new();
        keys.into_iter().for_each(|(key, places)| pool.add(key, places));
        pool
    }
}

impl<K: PartialEq> PartialEq for Pool<K> {
    fn eq(&self, other: &Self) -> bool {
        self.things == other.things && self.line == other.line
    }
}

impl<K: Eq> Eq for Pool<K> {}

impl<K: core::fmt::Debug> core::fmt::Debug for Pool<K> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Pool").field("things", &self.things).field("line", &self.line).finish()
    }
}
