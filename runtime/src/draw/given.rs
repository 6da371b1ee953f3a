//! An NPC's `given` values, which the game supplies to a spawn rather than having them drawn.

use core::{any::Any, fmt::Debug};

use super::key::Key;
use super::lineage::Lineage;
use super::order::Seat;
use super::source::{Origin, Source};
use super::{Gene, GeneInfo};

/// A callback that receives a name, and its value if that is `Debug`.
pub type Show<'a> = dyn FnMut(&'static str, Option<&dyn Debug>) + 'a;

/// The struct of an NPC's `given { .. }`, or `()` if it has none.
pub trait GivenValues: Clone + 'static {
    /// Shows each field, in written order.
    fn show(&self, _show: &mut Show<'_>) {}

    /// Whether any field may differ from that of `other`.
    fn differs(&self, _other: &Self) -> bool {
        false
    }
}

impl GivenValues for () {}

/// An untuned source of genes, plus the NPC's `given` values and its position in its population.
pub(crate) struct Informed<'a, S> {
    pub genes: S,
    pub given: Option<&'a dyn Any>,
    pub seat: Option<Seat>,
}

impl<S: Source> Source for Informed<'_, S> {
    const REDRAWS: bool = S::REDRAWS;

    #[inline]
    fn origin(&self) -> Origin {
        self.genes.origin()
    }

    #[inline]
    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene {
        self.genes.gene(position, info, attempt)
    }

    #[inline]
    fn lineage(&self, key: Key) -> Lineage {
        self.genes.lineage(key)
    }

    #[inline]
    fn given(&self) -> Option<&dyn Any> {
        self.given
    }

    #[inline]
    fn seat(&self) -> Seat {
        self.seat.unwrap_or_else(|| self.genes.seat())
    }
}
