//! Playing under a tuning, so that the lab tries the NPCs that a game ships.

use std::fmt;

use walkon::{Genes, Npc, SpawnError, Tuning};

use super::{Duel, Measures, Trial, TrialError};

/// A [`Trial`] or a [`Duel`] whose NPCs are made under a [`Tuning`], in every tool that takes one.
///
/// ```
/// use walkon::{Tuning, prelude::*};
/// use walkon_lab::run::Runner;
/// use walkon_lab::score::{Entrant, Maximise, Measures, Scorer, Tuned};
///
/// variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
///
/// let tuning: Tuning<Archer> = serde_json::from_str(r#"{ "params": { "arrows": { "max": 8 } } }"#)?;
/// let count = |npc: Archer, _seed: u64| Ok(Measures::new().with("arrows", npc.params().arrows));
/// let scorer = Scorer::new(Tuned::new(tuning, count), Maximise("arrows"));
/// let results = scorer.run(&Runner::new(), &Entrant::population(1, 30)?)?;
/// assert_eq!(results.ranked()[0].score.mean(), Some(8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tuned<N, T> {
    tuning: Tuning<N>,
    trial: T,
}

impl<N, T> Tuned<N, T> {
    /// Plays `trial`, which may be a duel, with NPCs from [`Tuning::from_genes`].
    pub fn new(tuning: Tuning<N>, trial: T) -> Self {
        Self { tuning, trial }
    }

    /// Plays `trial` with NPCs that have these `given` values. For a tuning as well, pass [`Tuning::given`] to `new`.
    pub fn given(given: N::Given, trial: T) -> Self
    where
        N: Npc<Given: Send + Sync>,
    {
        Self::new(Tuning::default().given(given), trial)
    }
}

impl<N, T: Trial<N>> Trial<N> for Tuned<N, T> {
    fn run(&self, npc: N, seed: u64) -> Result<Measures, TrialError> {
        self.trial.run(npc, seed)
    }

    fn tuning(&self) -> Option<&Tuning<N>> {
        Some(&self.tuning)
    }
}

impl<N, T: Duel<N>> Duel<N> for Tuned<N, T> {
    fn run(&self, npcs: [N; 2], seed: u64) -> Result<[Measures; 2], TrialError> {
        self.trial.run(npcs, seed)
    }

    fn tuning(&self) -> Option<&Tuning<N>> {
        Some(&self.tuning)
    }
}

// Written out because derives would ask the same of `N`.
impl<N, T: Clone> Clone for Tuned<N, T> {
    fn clone(&self) -> Self {
        Self::new(self.tuning.clone(), self.trial.clone())
    }
}

impl<N: Npc, T> fmt::Debug for Tuned<N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tuned").field("tuning", &self.tuning).finish_non_exhaustive()
    }
}

/// The NPC that a trial with this tuning is given.
pub(crate) fn spawn<N: Npc>(tuning: Option<&Tuning<N>>, genes: &Genes<N>) -> Result<N, SpawnError> {
    tuning.map_or_else(|| N::from_genes(genes), |tuning| tuning.from_genes(genes))
}

/// The tuning's file without its comments, and its given values: that is what checkpoints and shards must agree on.
pub(crate) fn tuning_lines<N: Npc>(tuning: Option<&Tuning<N>>) -> Vec<String> {
    let file = tuning.map(Tuning::to_toml).unwrap_or_default();
    // A component's table that sets nothing is left out, so that adding data to a chart changes no run's settings.
    let is_setting = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let tables = file.split("\n\n").map(|table| table.lines().filter(is_setting).collect::<Vec<_>>());
    let is_of_data = |heading: &str| heading.starts_with("[components.") || heading.contains(".components.");
    let lines = tables.filter(|lines| !matches!(lines[..], [heading] if is_of_data(heading))).flatten();
    lines.map(Into::into).chain(tuning.map(Tuning::__given_lines).unwrap_or_default()).collect()
}
