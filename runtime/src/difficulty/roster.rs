//! Found NPCs, with what is known of each.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt;

use crate::{Genes, Npc, SpawnError};

/// One NPC of a [`Roster`].
#[non_exhaustive]
pub struct Opponent<N: Npc> {
    /// What to call it.
    pub label: String,
    /// What it is made from.
    pub genes: Genes<N>,
    /// Its strength in log-odds: against one rated `d` lower it scores `1 / (1 + exp(-d))`.
    pub rating: f64,
    /// What was measured of its behaviour, by name.
    pub measures: BTreeMap<String, f64>,
}

impl<N: Npc> Opponent<N> {
    /// An opponent with no measures.
    pub fn new(label: impl Into<String>, genes: Genes<N>, rating: f64) -> Self {
        Self { label: label.into(), genes, rating, measures: BTreeMap::new() }
    }

    /// Adds a measure, or replaces the one with this name.
    #[must_use]
    pub fn with_measure(mut self, name: impl Into<String>, value: f64) -> Self {
        self.measures.insert(name.into(), value);
        self
    }

    /// The NPC itself.
    ///
    /// # Errors
    ///
    /// As for [`Npc::from_genes`].
    pub fn spawn(&self) -> Result<N, SpawnError> {
        N::from_genes(&self.genes)
    }
}

/// Found NPCs with their ratings. With the `serde` feature, it is the file that a game ships.
///
/// ```
/// use walkon::difficulty::{Opponent, Roster};
/// use walkon::prelude::*;
///
/// variants! { npc Archer { params { arrows: u8 in 5..=20; } } }
///
/// let mut roster = Roster::new();
/// roster.push(Opponent::new("Robin", Archer::genes(7, 0)?, 1.5).with_measure("range", 80.0));
/// let robin = roster.get("Robin").expect("just added").spawn()?;
/// assert_eq!(robin.params().arrows, Archer::spawn(7, 0)?.params().arrows);
/// # Ok::<(), walkon::SpawnError>(())
/// ```
pub struct Roster<N: Npc> {
    opponents: Vec<Opponent<N>>,
}

impl<N: Npc> Roster<N> {
    /// An empty roster.
    #[must_use]
    pub const fn new() -> Self {
        Self { opponents: Vec::new() }
    }

    /// Adds an opponent at the end.
    pub fn push(&mut self, opponent: Opponent<N>) {
        self.opponents.push(opponent);
    }

    /// The opponents, in the order in which they were added.
    #[must_use]
    pub fn opponents(&self) -> &[Opponent<N>] {
        &self.opponents
    }

    /// Like [`opponents`](Self::opponents), to change them.
    pub fn opponents_mut(&mut self) -> &mut [Opponent<N>] {
        &mut self.opponents
    }

    /// The first opponent with this label.
    #[must_use]
    pub fn get(&self, label: &str) -> Option<&Opponent<N>> {
        self.opponents.iter().find(|opponent| opponent.label == label)
    }

    /// Each opponent's rating, in order.
    pub fn ratings(&self) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.opponents.iter().map(|opponent| opponent.rating)
    }
}

impl<N: Npc> FromIterator<Opponent<N>> for Roster<N> {
    fn from_iter<I: IntoIterator<Item = Opponent<N>>>(opponents: I) -> Self {
        Self { opponents: opponents.into_iter().collect() }
    }
}

impl<N: Npc> Extend<Opponent<N>> for Roster<N> {
    fn extend<I: IntoIterator<Item = Opponent<N>>>(&mut self, opponents: I) {
        self.opponents.extend(opponents);
    }
}

impl<N: Npc> IntoIterator for Roster<N> {
    type Item = Opponent<N>;
    type IntoIter = alloc::vec::IntoIter<Opponent<N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.opponents.into_iter()
    }
}

// Written out because derives would ask the same of `N`.
impl<N: Npc> Default for Roster<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Npc> Clone for Roster<N> {
    fn clone(&self) -> Self {
        Self { opponents: self.opponents.clone() }
    }
}

impl<N: Npc> PartialEq for Roster<N> {
    fn eq(&self, other: &Self) -> bool {
        self.opponents == other.opponents
    }
}

impl<N: Npc> fmt::Debug for Roster<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.opponents).finish()
    }
}

impl<N: Npc> Clone for Opponent<N> {
    fn clone(&self) -> Self {
        let Self { label, genes, rating, measures } = self;
        Self { label: label.clone(), genes: genes.clone(), rating: *rating, measures: measures.clone() }
    }
}

impl<N: Npc> PartialEq for Opponent<N> {
    fn eq(&self, other: &Self) -> bool {
        (&self.label, &self.genes, self.rating, &self.measures)
            == (&other.label, &other.genes, other.rating, &other.measures)
    }
}

impl<N: Npc> fmt::Debug for Opponent<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("label", &self.label)
            .field("rating", &self.rating)
            .field("measures", &self.measures)
            .field("genes", &self.genes)
            .finish()
    }
}
