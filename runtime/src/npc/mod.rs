//! The `Npc` trait. An NPC is a set of components that share events and a clock, with parameters drawn from a seed.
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
#[cfg(all(feature = "hot", debug_assertions))]
mod reload;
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
    /// The enum of the NPC's named variants.
    type Variant: Copy + Debug + Eq + Hash + Send + Sync + 'static;

    /// The struct of the NPC's `given { .. }` values, or `()` if it has none.
    type Given: support::GivenValues;

    /// The name of the type.
    const NAME: &'static str;

    /// The NPC's variants, in the order in which they are declared.
    const VARIANTS: &'static [Self::Variant];

    /// The slots of all variants, in the order in which they receive events.
    const SLOTS: &'static [SlotInfo];

    /// One entry for each random draw that a spawn can make, sorted by name.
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

    /// Every way of spawning calls this. It also draws the variant, unless `variant` is given.
    #[doc(hidden)]
    fn __draw(source: impl Source, variant: Option<Self::Variant>) -> Result<Self, SpawnError>;

    /// Every number that a tuning can change, in written order.
    #[doc(hidden)]
    const __TUNABLES: &'static [Tunable];

    /// One entry for each component type that each slot can hold.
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

    /// The values that reloads have substituted for the NPC's literal numbers.
    #[cfg(all(feature = "hot", debug_assertions))]
    #[doc(hidden)]
    fn __numbers() -> &'static support::Numbers {
        support::Numbers::AS_BUILT
    }

    /// A copy of the NPC's `given` values.
    #[doc(hidden)]
    fn __given(&self) -> Self::Given;

    /// The NPC's position in its seed's population. Only an NPC with a `unique` parameter stores this.
    #[doc(hidden)]
    fn __seat(&self) -> Option<support::Seat> {
        None
    }

    /// Calls `show` with each parameter that the NPC's variant picks from a list.
    #[doc(hidden)]
    fn __show_elements(&self, _show: &mut support::Show<'_>) {}

    /// Returns a spawner that uses these values for the NPC's `given { .. }`.
    #[inline]
    fn given(given: Self::Given) -> Spawner<Self> {
        Spawner { given }
    }

    /// The variant that this NPC was spawned as.
    fn variant(&self) -> Self::Variant;

    /// Spawns NPC number `index` of `seed`. The result is the same on every platform and in every release.
    ///
    /// # Errors
    ///
    /// If a range, a distribution, a choice or a `require` cannot be met for this NPC.
    #[inline]
    fn spawn(seed: u64, index: u64) -> Result<Self, SpawnError> {
        Self::__draw(Seeded::new(seed, index), None)
    }

    /// Like [`spawn`](Self::spawn), but uses `variant` instead of drawing one. Every other gene is the same.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[inline]
    fn spawn_as(variant: Self::Variant, seed: u64, index: u64) -> Result<Self, SpawnError> {
        Self::__draw(Seeded::new(seed, index), Some(variant))
    }

    /// An iterator that [`spawn`](Self::spawn)s index 0, 1, 2 and so on of `seed`.
    #[inline]
    fn population(seed: u64) -> Population<Self> {
        Population::new(seed)
    }

    /// The genes (the raw random draws) of `spawn(seed, index)`. [`from_genes`](Self::from_genes) rebuilds that NPC
    /// from them.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    fn genes(seed: u64, index: u64) -> Result<Genes<Self>, SpawnError> {
        Genes::of(seed, index)
    }

    /// Spawns the NPC that has these genes.
    ///
    /// # Errors
    ///
    /// As for `spawn`, except that a `require` gets one attempt.
    fn from_genes(genes: &Genes<Self>) -> Result<Self, SpawnError> {
        Self::__draw(genes, None)
    }

    /// Spawns `count` NPCs chosen to differ from each other, rather than drawn independently: see [`Tuning::cast`].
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

    /// Explains `spawn(seed, index)`: lists each draw with its range and its rank (its percentile, from 0 to 1).
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[cfg(feature = "alloc")]
    fn explain(seed: u64, index: u64) -> Result<Explanation, SpawnError> {
        Tuning::<Self>::default().explain(seed, index)
    }

    /// A diagram of the NPC's layers, slots and alternatives, and of the events that flow between them.
    #[cfg(feature = "alloc")]
    #[must_use]
    fn diagram() -> crate::diagram::NpcDiagram {
        crate::diagram::NpcDiagram::of::<Self>()
    }

    /// Spawns NPC 0, taking the next `u64` from `rng` as the seed.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[cfg(feature = "rand")]
    fn from_rng(rng: &mut (impl rand::Rng + ?Sized)) -> Result<Self, SpawnError> {
        Self::spawn(rng.next_u64(), 0)
    }
}

/// The tunables and the counts of `N`, with the numbers of its last reload.
#[cfg(feature = "alloc")]
pub(crate) fn tables<N: Npc>() -> (&'static [Tunable], &'static [Option<support::Count>]) {
    #[cfg(all(feature = "hot", debug_assertions))]
    if let numbers = N::__numbers()
        && !numbers.tunables.is_empty()
    {
        return (&numbers.tunables, &numbers.counts);
    }
    (N::__TUNABLES, N::__COUNTS)
}
