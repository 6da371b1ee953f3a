//! Where a spawn gets its genes.

use core::{any::Any, cell::Cell};

use super::datum::DataChange;
use super::error::End;
use super::key::Key;
use super::lineage::Lineage;
use super::order::Seat;
use super::tunable::{Setting, Shape};
use super::{Bounds, Gene, GeneInfo};

/// Which NPC is being spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) seed: u64,
    pub(crate) index: u64,
    pub(crate) key: Key,
}

/// Supplies the genes of one spawn. An NPC has a single `__draw` function, generic over this.
pub trait Source {
    /// Whether a later attempt gives other genes, so that a failed `require` is worth retrying.
    const REDRAWS: bool;

    /// Which NPC this is.
    fn origin(&self) -> Origin;

    /// The gene that `info`, at `position` in the NPC's table, describes.
    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene;

    /// Whether these genes can be derived again from `key`.
    #[inline]
    fn lineage(&self, _key: Key) -> Lineage {
        Lineage::SEEDED
    }

    /// The NPC's `given` values, if the game has supplied them.
    #[inline]
    fn given(&self) -> Option<&dyn Any> {
        None
    }

    /// The NPC's position in its seed's population.
    #[inline]
    fn seat(&self) -> Seat {
        let Origin { seed, index, .. } = self.origin();
        Seat { seed, index }
    }

    /// Whether the methods below do anything. If false, the calls to them are compiled out of a spawn.
    const IS_TUNED: bool = false;

    /// What replaces the declared numbers of `tunable`.
    fn setting(&self, _tunable: usize) -> Option<Setting> {
        None
    }

    /// The change with this number, among those to the own data of `part` in an NPC of `variant`.
    fn data_change(&self, _variant: usize, _part: usize, _number: usize) -> Option<DataChange> {
        None
    }

    /// Called after each draw.
    fn drew(&self, _record: Record) {}

    /// Called before each attempt to draw the parameters that a `require` checks.
    fn begins(&self, _attempt: u32) {}
}

/// Where a draw is in the NPC's two tables.
#[derive(Clone, Copy)]
pub struct Site {
    /// Its position among the genes.
    pub gene: usize,
    /// Its position among the tunables.
    pub tunable: usize,
}

/// One draw, as it was made.
#[derive(Clone, Copy)]
pub struct Record {
    pub site: Site,
    pub gene: Gene,
    pub attempt: u32,
    pub outcome: Outcome,
}

/// The range, chance, choice or list that a gene was applied to, and the result.
#[derive(Clone, Copy)]
pub enum Outcome {
    Range { bounds: Bounds, shape: Shape, value: End },
    Chance { probability: f64, came_up: bool },
    Alternative { weight: f64, total: f64, won: bool },
    Element { position: usize, length: usize },
}

/// Computes genes from a seed and an index.
#[derive(Clone, Copy)]
pub struct Seeded(Origin);

impl Seeded {
    /// The genes of a live NPC, which does not remember its seed and index.
    #[cfg(any(feature = "alloc", feature = "serde"))]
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
