//! Where a spawn gets its genes.

use core::cell::Cell;

use super::key::Key;
use super::{Gene, GeneInfo};

/// Which NPC is being spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) seed: u64,
    pub(crate) index: u64,
    pub(crate) key: Key,
}

/// Supplies the genes of one spawn. An NPC has a single `draw` function, generic over this.
pub trait Source {
    /// Whether a later attempt gives other genes, so that a failed `require` is worth retrying.
    const REDRAWS: bool;

    /// Which NPC this is.
    fn origin(&self) -> Origin;

    /// The gene that `info`, at `position` in the NPC's table, describes.
    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene;
}

/// Computes genes from a seed and an index.
#[derive(Clone, Copy)]
pub(crate) struct Seeded(Origin);

impl Seeded {
    /// The genes of a live NPC, which does not remember its seed and index.
    #[cfg(feature = "serde")]
    pub(crate) fn of_key(key: Key) -> Self {
        Self(Origin { seed: 0, index: 0, key })
    }

    #[inline]
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        Self(Origin { seed, index, key: Key::new(seed, index) })
    }
}

impl Source for Seeded {
    const REDRAWS: bool = true;

    #[inline]
    fn origin(&self) -> Origin {
        self.0
    }

    #[inline]
    fn gene(&self, _position: usize, info: &GeneInfo, attempt: u32) -> Gene {
        self.0.key.gene(info.hash, attempt)
    }
}

/// Computes genes from a seed, and keeps the latest of each.
pub(crate) struct Recording<'a> {
    pub(crate) seeded: Seeded,
    pub(crate) record: &'a [Cell<Gene>],
}

impl Source for Recording<'_> {
    const REDRAWS: bool = true;

    fn origin(&self) -> Origin {
        self.seeded.origin()
    }

    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene {
        let gene = self.seeded.gene(position, info, attempt);
        self.record[position].set(gene);
        gene
    }
}
