//! An iterator over every NPC of one seed.

use core::{fmt, iter::FusedIterator, marker::PhantomData, ops::RangeInclusive};

use crate::Npc;
use crate::draw::SpawnError;

/// Spawns NPC 0, 1, 2 and so on of one seed. Made by [`Npc::population`].
///
/// The iterator is practically endless, so `take` what you need. `skip` and `nth` do not spawn the NPCs that they pass.
#[must_use = "a population spawns nobody until it is iterated"]
pub struct Population<N> {
    seed: u64,
    indices: RangeInclusive<u64>,
    npc: PhantomData<fn() -> N>,
}

impl<N> Population<N> {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, indices: 0..=u64::MAX, npc: PhantomData }
    }
}

impl<N: Npc> Iterator for Population<N> {
    type Item = Result<N, SpawnError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.indices.next().map(|index| N::spawn(self.seed, index))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth(n).map(|index| N::spawn(self.seed, index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<N: Npc> FusedIterator for Population<N> {}

// Implemented by hand because a derive would add the same bound on `N`.
impl<N> Clone for Population<N> {
    fn clone(&self) -> Self {
        Self { seed: self.seed, indices: self.indices.clone(), npc: PhantomData }
    }
}

impl<N> fmt::Debug for Population<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Population").field("seed", &self.seed).field("indices", &self.indices).finish()
    }
}
