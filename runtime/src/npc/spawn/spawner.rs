//! The ways to spawn an NPC with its `given` values.

use core::fmt;

use crate::draw::given::{GivenValues, Informed};
use crate::draw::source::Seeded;
use crate::{Genes, Npc, SpawnError};

/// Spawns NPCs with a fixed set of `given` values. Made by [`Npc::given`], and mirrors that trait's spawning methods.
///
/// ```
/// use walkon::prelude::*;
///
/// variants! { npc Archer { given { level: u8; } params { arrows: u8 in level..=2 * level; } } }
///
/// let veterans = Archer::given(ArcherGiven { level: 10 });
/// assert!(veterans.spawn(7, 0)?.params().arrows >= 10);
/// # Ok::<(), walkon::SpawnError>(())
/// ```
#[must_use = "this spawns nobody until one of its methods is called"]
pub struct Spawner<N: Npc> {
    pub(crate) given: N::Given,
}

impl<N: Npc> Spawner<N> {
    /// [`Npc::spawn`] with these values. The genes are the same, so each parameter is at the same percentile of its
    /// range.
    ///
    /// # Errors
    ///
    /// If a range, a distribution, a choice or a `require` cannot be met for this NPC.
    pub fn spawn(&self, seed: u64, index: u64) -> Result<N, SpawnError> {
        N::__draw(self.over(Seeded::new(seed, index)), None)
    }

    /// [`Npc::spawn_as`] with these values.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn spawn_as(&self, variant: N::Variant, seed: u64, index: u64) -> Result<N, SpawnError> {
        N::__draw(self.over(Seeded::new(seed, index)), Some(variant))
    }

    /// [`spawn`](Self::spawn) of index 0, 1, 2 and so on.
    pub fn population(&self, seed: u64) -> impl Iterator<Item = Result<N, SpawnError>> + use<N> {
        let spawner = self.clone();
        (0..=u64::MAX).map(move |index| spawner.spawn(seed, index))
    }

    /// The genes from which [`from_genes`](Self::from_genes) makes `spawn(seed, index)`.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn genes(&self, seed: u64, index: u64) -> Result<Genes<N>, SpawnError> {
        Genes::recorded(seed, index, |source| N::__draw(self.over(source), None))
    }

    /// [`Npc::from_genes`] with these values.
    ///
    /// # Errors
    ///
    /// As for `spawn`, except that a `require` gets one attempt.
    pub fn from_genes(&self, genes: &Genes<N>) -> Result<N, SpawnError> {
        N::__draw(self.over(genes), None)
    }

    /// [`Npc::from_rng`] with these values.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    #[cfg(feature = "rand")]
    pub fn from_rng(&self, rng: &mut (impl rand::Rng + ?Sized)) -> Result<N, SpawnError> {
        self.spawn(rng.next_u64(), 0)
    }

    pub(crate) fn over<S>(&self, genes: S) -> Informed<'_, S> {
        Informed { genes, given: Some(&self.given), seat: None }
    }
}

// Implemented by hand because a derive would add the same bound on `N`.
impl<N: Npc> Clone for Spawner<N> {
    fn clone(&self) -> Self {
        Self { given: self.given.clone() }
    }
}

impl<N: Npc> fmt::Debug for Spawner<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Spawner");
        self.given.show(&mut |name, value| _ = fields.field(name, value.unwrap_or(&..)));
        fields.finish()
    }
}
