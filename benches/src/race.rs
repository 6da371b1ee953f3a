//! Times contestants against each other.
//!
//! A shared machine drifts by more than the differences that matter here, so the contestants take
//! turns and only the ratios of their medians count. Criterion times one function after another.

use std::time::Instant;

use crate::targets::{TARGETS, Verdict};

/// One implementation of a workload.
pub struct Contestant {
    /// What the tables call it.
    pub name: &'static str,
    /// Does one round of the work, and returns a checksum of all it has done so far.
    pub round: Box<dyn FnMut() -> u64>,
    /// False for one that cannot reach the same checksum, such as another random generator.
    pub is_checked: bool,
}

impl Contestant {
    /// One whose checksum must agree with the others'.
    pub fn new(name: &'static str, round: impl FnMut() -> u64 + 'static) -> Self {
        Self { name, round: Box::new(round), is_checked: true }
    }
}

/// A piece of work, and those who do it.
pub struct Workload {
    /// What the tables call it.
    pub name: String,
    /// What one unit of the work is.
    pub unit: &'static str,
    /// How many units a round has.
    pub units: usize,
    /// The implementations.
    pub contestants: Vec<Contestant>,
}

impl Workload {
    /// Each contestant's median over `rounds`, in nanoseconds per unit.
    ///
    /// # Errors
    /// If the checksums of a round differ.
    pub fn race(&mut self, rounds: usize) -> Result<Vec<(&'static str, f64)>, String> {
        let mut times = vec![Vec::new(); self.contestants.len()];
        for round in 0..rounds {
            let mut checksums = Vec::new();
            for (contestant, times) in self.contestants.iter_mut().zip(&mut times) {
                let start = Instant::now();
                let checksum = (contestant.round)();
                times.push(start.elapsed().as_secs_f64() * 1e9 / self.units as f64);
                checksums.extend(contestant.is_checked.then_some((contestant.name, checksum)));
            }
            if checksums.windows(2).any(|pair| pair[0].1 != pair[1].1) {
                return Err(format!("{}: checksums differ in round {round}: {checksums:x?}", self.name));
            }
        }
        let names = self.contestants.iter().map(|contestant| contestant.name);
        Ok(names.zip(times.into_iter().map(median)).collect())
    }

    /// Races, prints the times, and returns the comparisons that have a target.
    ///
    /// # Errors
    /// If the checksums of a round differ.
    pub fn report(&mut self, rounds: usize) -> Result<Vec<Verdict>, String> {
        let times = self.race(rounds)?;
        let columns: Vec<_> = times.iter().map(|(name, time)| format!("{name} {time:.2}")).collect();
        println!("{}, ns per {}: {}", self.name, self.unit, columns.join(", "));

        let time_of = |wanted| times.iter().find(|(name, _)| *name == wanted).map(|&(_, time)| time);
        let verdict = |&(name, ours, rival, target)| {
            let ratio = time_of(ours)? / time_of(rival)?;
            (name == self.name).then(|| Verdict {
                subject: format!("{name}: {ours} to {rival}"),
                ratio,
                target,
            })
        };
        Ok(TARGETS.iter().filter_map(verdict).collect())
    }
}

/// The middle value.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
