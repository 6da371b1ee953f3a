//! Who took part, and how each did.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use walkon::{Genes, Npc, SpawnError, Tuning};

use super::{Drawn, Estimate, StateUse};
use crate::format::Format;
use crate::run::RunError;
use crate::run::stored;

const FORMAT: Format = Format { name: "walkon-results", version: 1 };

/// An NPC to be scored.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Entrant<N: Npc> {
    /// What tables call it.
    pub label: String,
    /// What it is made from, afresh for each trial.
    pub genes: Genes<N>,
}

impl<N: Npc> Entrant<N> {
    /// The NPC with these genes.
    pub fn new(label: impl Into<String>, genes: Genes<N>) -> Self {
        Self { label: label.into(), genes }
    }

    /// The first `count` NPCs of `seed`, labelled `#0`, `#1` and so on.
    ///
    /// # Errors
    /// If one cannot be spawned.
    pub fn population(seed: u64, count: usize) -> Result<Vec<Self>, SpawnError> {
        Self::numbered(count, |index| N::genes(seed, index))
    }

    /// Like [`population`](Self::population), but spawned with `tuning`, which may hold the NPC's
    /// [given](Tuning::given) values.
    ///
    /// # Errors
    /// If one cannot be spawned.
    pub fn tuned_population(tuning: &Tuning<N>, seed: u64, count: usize) -> Result<Vec<Self>, SpawnError> {
        Self::numbered(count, |index| tuning.genes(seed, index))
    }

    fn numbered(
        count: usize,
        genes: impl Fn(u64) -> Result<Genes<N>, SpawnError>,
    ) -> Result<Vec<Self>, SpawnError> {
        (0..count as u64).map(|index| Ok(Self::new(format!("#{index}"), genes(index)?))).collect()
    }
}

/// How one NPC did over all its seeds. A trial that failed counts in `failures` alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The heuristic's score, unless every trial failed.
    pub value: Option<Estimate>,
    /// Each measure, over the trials that gave it.
    pub measures: BTreeMap<String, Estimate>,
    /// Every state that the NPC has, as `component.Chart.State`, if the trial kept a
    /// [`StateLog`](super::StateLog).
    pub states: BTreeMap<String, StateUse>,
    /// The trials that failed, in the order of their seeds.
    pub failures: Vec<Failure>,
}

impl Score {
    /// The mean score, unless every trial failed.
    #[must_use]
    pub fn mean(&self) -> Option<f64> {
        self.value.map(|value| value.mean)
    }

    /// The mean of a measure.
    #[must_use]
    pub fn measure(&self, name: &str) -> Option<f64> {
        self.measures.get(name).map(|measure| measure.mean)
    }

    /// The states that the NPC has and never entered.
    pub fn unreached(&self) -> impl Iterator<Item = &str> {
        self.states.iter().filter(|(_, used)| used.entries == 0).map(|(name, _)| name.as_str())
    }
}

/// A trial that returned an error, panicked, or gave a number that is not finite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The seed that the trial was given.
    pub seed: u64,
    /// The positions of its entrants, in the order in which the trial was given them.
    pub entrants: Vec<usize>,
    /// What went wrong.
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seed {}, entrants {:?}: {}", self.seed, self.entrants, self.message)
    }
}

/// A Glicko-2 rating, which starts at 1500, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The rating.
    pub value: f64,
    /// The rating less 1.96 deviations.
    pub low: f64,
    /// The rating plus 1.96 deviations.
    pub high: f64,
}

/// One entrant in [`Results`].
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Standing<N: Npc> {
    /// The entrant's label.
    pub label: String,
    /// The entrant's genes.
    pub genes: Genes<N>,
    /// What its genes came to. It is empty if they give no NPC.
    pub draws: Vec<Drawn>,
    /// Its rating, if it finished a duel.
    pub rating: Option<Rating>,
    /// Its score, measures, states and failures.
    pub score: Score,
}

/// What kind of run gave some [`Results`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The name of the NPC's type.
    pub npc: String,
    /// Whether the entrants met each other, rather than a fixed environment.
    pub is_tournament: bool,
    /// The description that the trial was given, if any.
    pub trial: String,
    /// The lines of the tuning file of a [`Tuned`](super::Tuned) trial, without comments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tuning: Vec<String>,
    /// The heuristic's name.
    pub heuristic: String,
    /// With `rounds`, it gives the [`seeds`](super::seeds) of the trials.
    pub seed: u64,
    /// How many seeds each entrant met.
    pub rounds: usize,
}

/// How every entrant did. It serialises with the name and version of its format.
#[non_exhaustive]
pub struct Results<N: Npc> {
    /// What was run.
    pub setup: Setup,
    /// The entrants, in the order in which they were entered.
    pub standings: Vec<Standing<N>>,
}

#[derive(Serialize, Deserialize)]
struct Stored<S, T> {
    format: String,
    version: u32,
    setup: S,
    standings: T,
}

impl<N: Npc> Serialize for Results<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { setup, standings } = self;
        Stored { format: FORMAT.name.into(), version: FORMAT.version, setup, standings }.serialize(serializer)
    }
}

impl<'de, N: Npc> Deserialize<'de> for Results<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { format, version, setup, standings } = Stored::deserialize(deserializer)?;
        FORMAT.check(&format, version).map_err(de::Error::custom)?;
        Ok(Self { setup, standings })
    }
}

impl<N: Npc> Results<N> {
    /// The entrants by mean score, best first. Ties go by rating, and then by order of entry.
    #[must_use]
    pub fn ranked(&self) -> Vec<&Standing<N>> {
        let key =
            |standing: &Standing<N>| (standing.score.mean(), standing.rating.map(|rating| rating.value));
        let mut ranked: Vec<_> = self.standings.iter().collect();
        ranked.sort_by(|one, other| key(other).partial_cmp(&key(one)).unwrap_or(Ordering::Equal));
        ranked
    }

    /// Each trial that failed, once.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        let mut failures: Vec<_> =
            self.standings.iter().flat_map(|standing| &standing.score.failures).collect();
        failures.sort_by_key(|&failure| (&failure.entrants, failure.seed));
        failures.dedup();
        failures.into_iter()
    }

    /// One line of JSON, in the format that [`load`](Self::load) reads.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Writes [`to_json`](Self::to_json) to a file, atomically.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), RunError> {
        stored::write(path.as_ref(), self)
    }

    /// Reads results back.
    ///
    /// # Errors
    /// If the file cannot be read, is of another kind or a newer version, or holds another NPC's genes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, RunError> {
        FORMAT.read(path.as_ref())
    }
}

/// Implements what a derive would, without asking the same of `N`.
macro_rules! plain_data {
    ($name:ident { $($field:ident),* }) => {
        impl<N: Npc> Clone for $name<N> {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }
        }

        impl<N: Npc> PartialEq for $name<N> {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&*
            }
        }

        impl<N: Npc> fmt::Debug for $name<N> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name))$(.field(stringify!($field), &self.$field))*.finish()
            }
        }
    };
}

plain_data!(Entrant { label, genes });
plain_data!(Standing { label, genes, draws, rating, score });
plain_data!(Results { setup, standings });
