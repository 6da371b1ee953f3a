//! `Tuning`: overrides an NPC's declared numbers at run time, and explains a spawn's draws.

// Everything here goes through `Tuned`, a source of genes for which an NPC's `__draw` function is compiled a second
// time. So a plain spawn contains none of this code.

mod cast;
mod data;
mod explain;
pub(crate) mod given;
mod parts;
#[cfg(any(feature = "serde", feature = "toml"))]
mod read;
mod section;
mod source;
pub(crate) mod spelling;
mod subject;
mod write;

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

pub use explain::{Draw, Explanation};
#[cfg(feature = "toml")]
pub use read::{Mistake, TuningError};

use crate::draw::datum::Tune;
use crate::draw::source::{Seeded, Source};
use crate::draw::tunable::Setting;
use crate::machine::survey::IfNpc;
use crate::{Chart, Genes, Machine, Npc, SpawnError, SpawnErrorKind};
use data::DataSettings;
use source::Tuned;
use subject::Subject;

/// The newest format of tuning file, which is the one that is written.
const VERSION: i128 = 1;

/// Overrides the ranges, distributions, chances, weights and chart data of the NPC or chart `N`, without recompiling.
///
/// The default tuning changes nothing. Load one with `from_toml`, which needs the `toml` feature, or from any
/// self-describing format through `Deserialize`. `docs/tuning.md` describes the file.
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
    /// Indexed by tunable. Empty in the default tuning.
    settings: Vec<Option<Setting>>,
    pub(crate) given: given::Held,
    data: DataSettings,
    npc: PhantomData<fn() -> N>,
}

impl<N: Npc> Tuning<N> {
    /// [`Npc::spawn`] with this tuning. The genes are the same, so each parameter is at the same percentile of its
    /// range.
    ///
    /// # Errors
    ///
    /// If a range, a distribution, a choice or a `require` cannot be met for this NPC.
    pub fn spawn(&self, seed: u64, index: u64) -> Result<N, SpawnError> {
        N::__draw(self.over(Seeded::new(seed, index)), None)
    }

    /// [`Npc::spawn_as`] with this tuning.
    ///
    /// # Errors
    ///
    /// As for `spawn`.
    pub fn spawn_as(&self, variant: N::Variant, seed: u64, index: u64) -> Result<N, SpawnError> {
        N::__draw(self.over(Seeded::new(seed, index)), Some(variant))
    }

    /// An iterator that [`spawn`](Self::spawn)s index 0, 1, 2 and so on of `seed`.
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

    /// [`Npc::from_genes`] with this tuning.
    ///
    /// # Errors
    ///
    /// As for `spawn`, except that a `require` gets one attempt.
    pub fn from_genes(&self, genes: &Genes<N>) -> Result<N, SpawnError> {
        N::__draw(self.over(genes), None)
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
        Tuned { genes, settings: &self.settings, data: &self.data, given: self.given.any(), log: None }
    }
}

impl<C: Chart + 'static> Tuning<C> {
    /// Applies the tuning to a newly made `chart`, as if it were declared with these values. Unlike
    /// [`retune`](Self::retune), this also recomputes the fields whose initialisers read a tuned field.
    #[must_use]
    pub fn tune(&self, mut chart: C) -> C {
        self.data.chart_changes().for_each(|change| change.make(&mut chart, Tune::New));
        chart
    }
}

impl<N: Machine + 'static> Tuning<N> {
    /// Applies the tuning to a live NPC or chart. An NPC's parameters are recomputed at the same percentile, so the
    /// tallest NPC stays the tallest, and are passed on to its components' data. The NPC keeps its variant, components,
    /// states, timers and random streams.
    ///
    /// A chart's own data fields, whether the chart is a component or stands alone, change only if the tuning names
    /// them.
    ///
    /// # Errors
    ///
    /// As for `spawn`, but the error reports a seed and an index of 0. Also fails if the NPC was made from edited
    /// genes, which it does not store: use [`retune_from_genes`](Self::retune_from_genes). After an error the NPC is
    /// unchanged. Retuning a chart never fails.
    pub fn retune(&self, machine: &mut N) -> Result<(), SpawnError> {
        let mut result = None;
        N::__if_npc(Retune { tuning: self, npc: machine, result: &mut result });
        result.unwrap_or_else(|| {
            self.data.chart_changes().for_each(|change| change.make(machine, Tune::Named));
            Ok(())
        })
    }
}

struct Retune<'a, N> {
    tuning: &'a Tuning<N>,
    npc: &'a mut N,
    result: &'a mut Option<Result<(), SpawnError>>,
}

impl<N> IfNpc<N> for Retune<'_, N> {
    fn run(self)
    where
        N: Npc,
    {
        *self.result = Some(genes_of(self.npc).and_then(|genes| self.npc.__redraw(self.tuning.over(genes))));
    }
}

impl<N> Tuning<N> {
    /// The same settings under another type.
    pub(crate) fn copy_for<Other>(&self) -> Tuning<Other> {
        Tuning {
            settings: self.settings.clone(),
            data: self.data.clone(),
            given: self.given.clone(),
            npc: PhantomData,
        }
    }

    #[cfg(all(feature = "serde", feature = "std"))]
    pub(crate) fn data_change(
        &self,
        variant: usize,
        part: usize,
        number: usize,
    ) -> Option<crate::draw::datum::DataChange> {
        self.data.change(variant, part, number)
    }

    pub(crate) fn setting(&self, tunable: usize) -> Option<Setting> {
        self.settings.get(tunable).copied().flatten()
    }

    /// The tunables that it changes.
    fn changes(&self) -> impl Iterator<Item = (usize, Setting)> {
        self.settings.iter().enumerate().filter_map(|(tunable, setting)| Some((tunable, (*setting)?)))
    }
}

/// The genes of a live NPC, derived from its key. Fails if they were edited.
fn genes_of<N: Npc>(npc: &N) -> Result<Seeded, SpawnError> {
    let genes = Seeded::of_key(npc.__key());
    if npc.__lineage().is_edited {
        return Err(SpawnError::new(N::NAME, genes.origin(), SpawnErrorKind::EditedGenes));
    }
    Ok(genes)
}

// Implemented by hand because a derive would add the same bound on `N`.
impl<N> Default for Tuning<N> {
    fn default() -> Self {
        Self {
            settings: Vec::new(),
            given: given::Held::default(),
            data: DataSettings::default(),
            npc: PhantomData,
        }
    }
}

impl<N> Clone for Tuning<N> {
    fn clone(&self) -> Self {
        self.copy_for()
    }
}

impl<N> PartialEq for Tuning<N> {
    fn eq(&self, other: &Self) -> bool {
        self.changes().eq(other.changes()) && self.data == other.data && self.given.is_same(&other.given)
    }
}

impl<N: Machine + 'static> fmt::Debug for Tuning<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = Subject::of::<N>();
        let named = self
            .changes()
            .map(|(tunable, setting)| (section::full_name(&subject.tunables[tunable]), setting));
        let data = self.data.settings.iter().map(|setting| {
            let table = data::write::table(&subject, setting.variant, setting.part);
            (alloc::format!("{table}.{}", setting.name), setting.value)
        });
        let mut map = f.debug_map();
        self.given
            .show(&mut |name, value| _ = map.entry(&format_args!("\"given.{name}\""), value.unwrap_or(&..)));
        map.entries(named).entries(data).finish()
    }
}
