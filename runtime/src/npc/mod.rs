//! An NPC: components that share events and a clock, drawn from a seed.
//!
//! [`Npc::cast`], [`Npc::variants`], [`Npc::explain`] and [`Npc::diagram`] are shortcuts into `tuning` and `diagram`,
//! which are built on `Npc`. They are the only place where the crate's modules import in a circle.

mod change;
mod claims;
mod clock;
mod components;
mod ending;
mod info;
mod mailbox;
mod making;
mod mapping;
pub(crate) mod parts;
mod poll;
mod post;
mod round;
mod routing;
pub(crate) mod spawn;
mod states;
pub mod support;

use core::{fmt::Debug, hash::Hash};

pub use info::SlotInfo;
pub use spawn::{Genes, Population, Spawner};

use crate::draw::source::{Seeded, Source};
use crate::draw::{key::Key, tunable::Tunable};
#[cfg(feature = "alloc")]
use crate::tuning::{Explanation, Tuning};
use crate::{Gene, GeneInfo, Machine, SpawnError};

/// A type declared by [`variants!`](crate::variants), for code that works with any of them.
///
/// Its parameters are its [`Machine::Data`]. Only the macro implements this trait.
///
/// ```
/// use walkon::{SpawnError, prelude::*};
///
/// fn squad<N: Npc>(seed: u64) -> Result<Vec<N>, SpawnError> {
///     N::population(seed).take(6).collect()
/// }
///
/// variants! {
///     npc Archer {
///         params { arrows: u8 in 5..=20; }
///     }
/// }
///
/// assert!(squad::<Archer>(1)?.iter().all(|archer| archer.params().arrows >= 5));
/// # Ok::<(), SpawnError>(())
/// ```
pub trait Npc: Machine + Sized + 'static {
    /// The enum of its named variants.
    type Variant: Copy + Debug + Eq + Hash + Send + Sync + 'static;

    /// The struct of its `given { .. }`, or `()` if it has none.
    type Given: support::GivenValues;

    /// The name of the type.
    const NAME: &'static str;

    /// Its variants, in written order.
    const VARIANTS: &'static [Self::Variant];

    /// The slots of all its variants, in the order in which they get events.
    const SLOTS: &'static [SlotInfo];

    /// Every draw that it can make, in the order of their names.
    const GENES: &'static [GeneInfo];

    /// The slot and the [`Machine::OUTLINE`] of each component that it can have.
    #[doc(hidden)]
    const OUTLINES: &'static [(&'static str, &'static str)];

    #[doc(hidden)]
    const COMPOSITION: support::Composition;

    #[doc(hidden)]
    type GeneArray: Copy + AsRef<[Gene]> + AsMut<[Gene]> + Send + Sync + 'static;

    #[doc(hidden)]
    const BLANK_GENES: Self::GeneArray;

    /// Every way of spawning comes down to this. It draws the variant too, unless given one.
    #[doc(hidden)]
    fn __draw(source: impl Source, variant: Option<Self::Variant>) -> Result<Self, SpawnError>;

    /// Every number that a tuning can change, in written order.
    #[doc(hidden)]
    const __TUNABLES: &'static [Tunable];

    /// Each kind of component in each slot.
    #[doc(hidden)]
    const __PARTS: &'static [parts::Part];

    /// Draws the parameters and the components' data again. After an error nothing has changed.
    #[doc(hidden)]
    fn __redraw(&mut self, source: impl Source) -> Result<(), SpawnError>;

    /// Reports each drawn value and each slot that differs from its counterpart in `drawn`.
    #[doc(hidden)]
    fn __compare(&self, drawn: &Self, report: &mut support::Report<'_>);

    #[doc(hidden)]
    fn __lineage(&self) -> support::Lineage;

    #[doc(hidden)]
    fn __key(&self) -> Key;

    /// The `#[count]` of each variant. Empty if none has one.
    #[doc(hidden)]
    const __COUNTS: &'static [Option<support::Count>] = &[];

    /// A copy of the values that it was given.
    #[doc(hidden)]
    fn __given(&self) -> Self::Given;

    /// Only an NPC with a `unique` parameter keeps its seat.
    #[doc(hidden)]
    fn __seat(&self) -> Option<support::Seat> {
        None
    }

    /// Shows each parameter that its variant takes from a list.
    #[doc(hidden)]
    fn __show_elements(&self, _show: &mut support::Show<'_>) {}

    /// Every way to spawn, with the values of its `given { .. }`.
    #[inline]
    fn given(given: Self::Given) -> Spawner<Self> {
        Spawner { given }
    }

    /// Which variant it is.
    fn variant(&self) -> Self::Variant;

    /// NPC number `index` of `seed`: the same one on every platform and in every release.
    ///
    /// # Errors
    ///
    /// If a range, a distribution, a choice or a `require` cannot be met for this NPC.
    #[inline]
    fn spawn(seed: u64, index: u64) -> Result<Self, SpawnError> {
        Self::__draw(Seeded::new(seed, index), None)
    }

    /// [`spawn`](Self::spawn) with the variant given, and every other gene the same.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[inline]
    fn spawn_as(variant: Self::Variant, seed: u64, index: u64) -> Result<Self, SpawnError> {
        Self::__draw(Seeded::new(seed, index), Some(variant))
    }

    /// [`spawn`](Self::spawn) of index 0, 1, 2 and so on.
    #[inline]
    fn population(seed: u64) -> Population<Self> {
        Population::new(seed)
    }

    /// The genes from which [`from_genes`](Self::from_genes) makes `spawn(seed, index)`.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    fn genes(seed: u64, index: u64) -> Result<Genes<Self>, SpawnError> {
        Genes::of(seed, index)
    }

    /// The NPC with these genes.
    ///
    /// # Errors
    ///
    /// As for `spawn`, except that a `require` gets one attempt.
    fn from_genes(genes: &Genes<Self>) -> Result<Self, SpawnError> {
        Self::__draw(genes, None)
    }

    /// `count` NPCs that are spread out rather than independent: see [`Tuning::cast`].
    ///
    /// # Errors
    ///
    /// As for `spawn`, or if `count` is over a million or does not fit the `#[count]`s.
    #[cfg(feature = "alloc")]
    fn cast(seed: u64, count: usize) -> Result<alloc::vec::Vec<Self>, SpawnError> {
        Tuning::default().cast(seed, count)
    }

    /// The variants of [`cast(seed, count)`](Self::cast), shuffled, to pass to [`spawn_as`](Self::spawn_as).
    ///
    /// # Errors
    ///
    /// As for [`Tuning::variants`].
    #[cfg(feature = "alloc")]
    fn variants(seed: u64, count: usize) -> Result<alloc::vec::Vec<Self::Variant>, SpawnError> {
        Tuning::<Self>::default().variants(seed, count)
    }

    /// Why `spawn(seed, index)` is what it is: each draw, with its range and rank.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[cfg(feature = "alloc")]
    fn explain(seed: u64, index: u64) -> Result<Explanation, SpawnError> {
        Tuning::<Self>::default().explain(seed, index)
    }

    /// Its layers, slots and alternatives, and the events that flow between them.
    #[cfg(feature = "alloc")]
    #[must_use]
    fn diagram() -> crate::diagram::NpcDiagram {
        crate::diagram::NpcDiagram::of::<Self>()
    }

    /// NPC 0 of a seed that is the next `u64` from `rng`.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[cfg(feature = "rand")]
    fn from_rng(rng: &mut (impl rand::Rng + ?Sized)) -> Result<Self, SpawnError> {
        Self::spawn(rng.next_u64(), 0)
    }
}
