//! Spawning with other numbers than the declared ones, and explaining a spawn's draws.

// All of it goes through `Tuned`, a source of genes that an NPC's one `__draw` function is
// compiled for a second time. A plain spawn has none of its code.

mod cast;
mod explain;
pub(crate) mod given;
mod parts;
#[cfg(any(feature = "serde", feature = "toml"))]
mod read;
mod section;
mod source;
mod spelling;
mod write;

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

pub use explain::{Draw, Explanation};
#[cfg(feature = "toml")]
pub use read::TuningError;

use crate::draw::given::GivenValues;
use crate::draw::source::{Seeded, Source};
use crate::draw::tunable::Setting;
use crate::{Genes, Npc, SpawnError, SpawnErrorKind};
use source::Tuned;

/// The newest format of tuning file, which is the one that is written.
const VERSION: i128 = 1;

/// Other ranges, distributions, chances and weights for the NPC `N`, without recompiling.
///
/// The default changes nothing. Others are read by `from_toml`, with the `toml` feature, or from
/// any self-describing format through `Deserialize`. `docs/tuning.md` describes the file.
///
/// ```
/// use walkon::{Tuning, prelude::*};
///
/// variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
///
/// # #[cfg(feature = "toml")] {
/// let mut archer = Archer::spawn(7, 0)?;
/// Tuning::<Archer>::from_toml("params.arrows = { min = 18 }")?.retune(&mut archer)?;
/// assert!(archer.params().arrows >= 18);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tuning<N> {
    /// By tunable. Empty in the default.
    settings: Vec<Option<Setting>>,
    pub(crate) given: given::Held,
    npc: PhantomData<fn() -> N>,
}

impl<N: Npc> Tuning<N> {
    /// [`Npc::spawn`] with these numbers. The genes are the same, and so is the rank in each range.
    ///
    /// # Errors
    ///
    /// If a range, a distribution, a choice or a `require` cannot be met for this NPC.
    pub fn spawn(&self, seed: u64, index: u64) -> Result<N, SpawnError> {
        N::__draw(self.over(Seeded::new(seed, index)), None)
    }

    /// [`Npc::spawn_as`] with these numbers.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn spawn_as(&self, variant: N::Variant, seed: u64, index: u64) -> Result<N, SpawnError> {
        N::__draw(self.over(Seeded::new(seed, index)), Some(variant))
    }

    /// [`spawn`](Self::spawn) of index 0, 1, 2 and so on.
    pub fn population(&self, seed: u64) -> impl Iterator<Item = Result<N, SpawnError>> {
        (0..=u64::MAX).map(move |index| self.spawn(seed, index))
    }

    /// The genes from which [`from_genes`](Self::from_genes) makes `spawn(seed, index)`.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn genes(&self, seed: u64, index: u64) -> Result<Genes<N>, SpawnError> {
        Genes::recorded(seed, index, |source| N::__draw(self.over(source), None))
    }

    /// [`Npc::from_genes`] with these numbers.
    ///
    /// # Errors
    ///
    /// As for `spawn`, except that a `require` gets one attempt.
    pub fn from_genes(&self, genes: &Genes<N>) -> Result<N, SpawnError> {
        N::__draw(self.over(genes), None)
    }

    /// Gives a live NPC the parameters that it would be spawned with now, and passes them on to
    /// its components' data. It keeps its variant, components, states, timers and random streams.
    ///
    /// # Errors
    ///
    /// As for `spawn`, with a seed and an index of 0 in the error. Also if the NPC was made from edited
    /// genes, which it does not remember: use [`retune_from_genes`](Self::retune_from_genes). After an
    /// error the NPC is unchanged.
    pub fn retune(&self, npc: &mut N) -> Result<(), SpawnError> {
        npc.__redraw(self.over(genes_of(npc)?))
    }

    /// [`retune`](Self::retune) for an NPC that was made from `genes`.
    ///
    /// # Errors
    ///
    /// As for `from_genes`. The NPC is then unchanged.
    pub fn retune_from_genes(&self, npc: &mut N, genes: &Genes<N>) -> Result<(), SpawnError> {
        npc.__redraw(self.over(genes))
    }

    fn over<S: Source>(&self, genes: S) -> Tuned<'_, S> {
        Tuned { genes, settings: &self.settings, given: self.given.any(), log: None }
    }

    pub(crate) fn setting(&self, tunable: usize) -> Option<Setting> {
        self.settings.get(tunable).copied().flatten()
    }

    /// The tunables that it changes.
    fn changes(&self) -> impl Iterator<Item = (usize, Setting)> {
        self.settings.iter().enumerate().filter_map(|(tunable, setting)| Some((tunable, (*setting)?)))
    }
}

/// The genes of a live NPC, if its key gives them.
fn genes_of<N: Npc>(npc: &N) -> Result<Seeded, SpawnError> {
    let genes = Seeded::of_key(npc.__key());
    if npc.__lineage().is_edited {
        return Err(SpawnError::new(N::NAME, genes.origin(), SpawnErrorKind::EditedGenes));
    }
    Ok(genes)
}

// Written out because derives would ask the same of `N`.
impl<N> Default for Tuning<N> {
    fn default() -> Self {
        Self { settings: Vec::new(), given: given::Held::default(), npc: PhantomData }
    }
}

impl<N> Clone for Tuning<N> {
    fn clone(&self) -> Self {
        Self { settings: self.settings.clone(), given: self.given.clone(), npc: PhantomData }
    }
}

impl<N: Npc> PartialEq for Tuning<N> {
    fn eq(&self, other: &Self) -> bool {
        self.changes().eq(other.changes()) && self.given.is_same::<N>(&other.given)
    }
}

impl<N: Npc> fmt::Debug for Tuning<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            self.changes().map(|(tunable, setting)| (section::full_name(&N::__TUNABLES[tunable]), setting));
        let mut map = f.debug_map();
        if let Some(given) = self.given.get::<N>() {
            given.show(&mut |name, value| {
                _ = map.entry(&format_args!("\"given.{name}\""), value.unwrap_or(&..))
            });
        }
        map.entries(named).finish()
    }
}
