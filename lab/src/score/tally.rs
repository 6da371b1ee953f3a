//! From an entrant's trials to its [`Score`].

use std::collections::{BTreeMap, BTreeSet};

use super::estimate::is_outcome;
use super::game::Side;
use super::states::StateTotals;
use super::{Estimate, Failure, Score};
use crate::statistics::finite_mean;

/// One entrant's trials so far, in the order of their seeds.
#[derive(Default)]
pub(super) struct Tally {
    score: Samples,
    measures: BTreeMap<String, Samples>,
    pub states: StateTotals,
    pub failures: Vec<Failure>,
}

#[derive(Default)]
struct Samples {
    values: Vec<f64>,
    is_continuous: bool,
}

impl Samples {
    fn add(&mut self, values: impl Iterator<Item = f64>) {
        let values: Vec<_> = values.collect();
        self.is_continuous |= !values.iter().copied().all(is_outcome);
        self.values.extend(finite_mean(&values));
    }

    fn estimate(&self) -> Option<Estimate> {
        Estimate::new(&self.values, !self.is_continuous)
    }
}

impl Tally {
    /// Adds the trials of one seed. They share a map and an opponent, so they make one sample.
    pub fn add(&mut self, sides: &[&Side]) {
        self.score.add(sides.iter().map(|side| side.score));
        for name in sides.iter().flat_map(|side| side.measures.keys()).collect::<BTreeSet<_>>() {
            let values = sides.iter().filter_map(|side| side.measures.get(name).copied());
            self.measures.entry(name.to_string()).or_default().add(values);
        }
    }

    pub fn finish(self) -> Score {
        let measures = self.measures.into_iter();
        Score {
            value: self.score.estimate(),
            measures: measures.filter_map(|(name, samples)| Some((name, samples.estimate()?))).collect(),
            states: self.states.uses(),
            failures: self.failures,
        }
    }
}
