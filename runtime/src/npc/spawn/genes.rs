//! All of one NPC's genes, laid out for a search to vary.

use core::{cell::Cell, fmt};

use crate::Npc;
use crate::draw::key::Key;
use crate::draw::lineage::Lineage;
use crate::draw::source::{Origin, Recording, Seeded, Source};
use crate::draw::{Gene, GeneInfo, SpawnError};

/// The genes of one NPC, from [`Npc::genes`] and for [`Npc::from_genes`].
///
/// They also record the seed and index that they came from, which seed the components' own random streams. With the
/// `serde` feature they are stored by name, so they still load after the NPC's declaration changes.
///
/// ```
/// use walkon::{Gene, prelude::*};
///
/// variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
///
/// let mut genes = Archer::genes(7, 0)?;
/// *genes.get_mut("arrows").expect("a parameter") = Gene::MAX;
/// assert_eq!(Archer::from_genes(&genes)?.params().arrows, 20);
/// # Ok::<(), walkon::SpawnError>(())
/// ```
pub struct Genes<N: Npc> {
    origin: Origin,
    genes: N::GeneArray,
}

impl<N: Npc> Genes<N> {
    /// Spawns the NPC to learn which attempt each `require` accepted.
    pub(crate) fn of(seed: u64, index: u64) -> Result<Self, SpawnError> {
        Self::recorded(seed, index, |source| N::__draw(source, None))
    }

    /// Records the genes that `spawn` takes from the source passed to it.
    pub(crate) fn recorded(
        seed: u64,
        index: u64,
        spawn: impl FnOnce(Recording<'_>) -> Result<N, SpawnError>,
    ) -> Result<Self, SpawnError> {
        let seeded = Seeded::new(seed, index);
        let mut genes = N::BLANK_GENES;
        // Genes that this NPC does not use still get a value, for when a search changes its variant.
        for (position, (gene, info)) in genes.as_mut().iter_mut().zip(N::GENES).enumerate() {
            *gene = seeded.gene(position, info, 0);
        }
        let record = Cell::from_mut(genes.as_mut()).as_slice_of_cells();
        spawn(Recording { seeded, record })?;
        Ok(Self { origin: seeded.origin(), genes })
    }

    #[cfg(feature = "serde")]
    pub(crate) fn from_parts(origin: Origin, genes: N::GeneArray) -> Self {
        Self { origin, genes }
    }

    /// The seed that they came from.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.origin.seed
    }

    /// The index that they came from.
    #[must_use]
    pub fn index(&self) -> u64 {
        self.origin.index
    }

    /// The gene with this name, or the one that had this name before a `#[was(..)]` rename.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<Gene> {
        self.as_slice().get(Self::position(name)?).copied()
    }

    /// Like [`get`](Self::get), to change the gene.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Gene> {
        self.as_mut_slice().get_mut(Self::position(name)?)
    }

    /// Each gene beside its description, in the order of their names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'static GeneInfo, Gene)> {
        N::GENES.iter().zip(self.as_slice().iter().copied())
    }

    /// The genes in the order of [`Npc::GENES`].
    #[must_use]
    pub fn as_slice(&self) -> &[Gene] {
        self.genes.as_ref()
    }

    /// Like [`as_slice`](Self::as_slice), to change them.
    pub fn as_mut_slice(&mut self) -> &mut [Gene] {
        self.genes.as_mut()
    }

    pub(crate) fn position(name: &str) -> Option<usize> {
        let by =
            |name_of: fn(&GeneInfo) -> &'static str| N::GENES.iter().position(|info| name_of(info) == name);
        by(GeneInfo::name).or_else(|| by(GeneInfo::original_name))
    }
}

impl<N: Npc> Source for &Genes<N> {
    const REDRAWS: bool = false;

    fn origin(&self) -> Origin {
        self.origin
    }

    fn gene(&self, position: usize, _: &GeneInfo, _attempt: u32) -> Gene {
        self.as_slice()[position]
    }

    fn lineage(&self, key: Key) -> Lineage {
        Lineage::of::<N>(key, self.as_slice())
    }
}

// Implemented by hand because a derive would add the same bound on `N`.
impl<N: Npc> Clone for Genes<N> {
    fn clone(&self) -> Self {
        Self { origin: self.origin, genes: self.genes }
    }
}

impl<N: Npc> PartialEq for Genes<N> {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin && self.as_slice() == other.as_slice()
    }
}

impl<N: Npc> Eq for Genes<N> {}

impl<N: Npc> fmt::Debug for Genes<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(info, gene)| (info.name(), gene.quantile()))).finish()
    }
}
