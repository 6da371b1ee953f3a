//! Draws valid candidates and tries them, on all cores. What comes back is in order.

use std::collections::BTreeMap;

use super::noise::{Purpose, seeds, stream};
use super::spawner::Spawner;
use super::{Axis, Effort, Failure, Found, Objective, Space};
use crate::random::Random;
use crate::run::{Checkpoint, Progress, RunError, Runner, catch, stored};
use crate::score::{Estimate, Measures};
use crate::statistics::finite_mean;

/// How often a candidate is drawn before its place is left empty.
const ATTEMPTS: u64 = 100;
/// About how many trials' measures are held in memory.
const TRIALS_AT_ONCE: usize = 4096;

/// A candidate, with each coordinate a share of its axis.
pub(super) type Point = Vec<f64>;

pub(super) struct Judge<'a, T> {
    pub space: &'a Space<T>,
    pub objective: &'a Objective<'a, T>,
    pub runner: &'a Runner,
    pub seed: u64,
    /// The measures without which a trial fails.
    pub needed: Vec<&'a Axis>,
}

/// The trials of one candidate.
pub(super) struct Record {
    pub failed: usize,
    scores: Vec<f64>,
    measures: Vec<Measures>,
}

impl Record {
    pub fn score(&self) -> Option<Estimate> {
        Estimate::of_trials(&self.scores)
    }

    pub fn measure(&self, name: &str) -> Option<f64> {
        let values: Vec<_> = self.measures.iter().filter_map(|measures| measures.get(name)).collect();
        finite_mean(&values)
    }

    fn means(&self) -> BTreeMap<String, f64> {
        let mut means = BTreeMap::new();
        for (name, _) in self.measures.iter().flat_map(Measures::iter) {
            if !means.contains_key(name) {
                means.extend(self.measure(name).map(|mean| (name.to_owned(), mean)));
            }
        }
        means
    }
}

impl<T> Judge<'_, T> {
    /// Opens the checkpoint, which must agree on the search's settings, the space and the objective.
    pub fn resume<S: serde::de::DeserializeOwned>(
        &self,
        kind: &str,
        search: &impl serde::Serialize,
    ) -> Result<(Checkpoint, Option<S>), RunError> {
        let (space, objective) = (self.space.description(), &self.objective.settings);
        self.runner
            .resume(kind, &serde_json::json!({ "search": search, "space": space, "objective": objective }))
    }

    /// Refuses a resumed state that is past the end of this run, or that has a point from elsewhere.
    pub fn check_resumed<'p>(
        &self,
        checkpoint: &Checkpoint,
        (done, wanted, steps): (usize, usize, &str),
        points: impl IntoIterator<Item = &'p Point>,
    ) -> Result<(), RunError> {
        let Some(path) = checkpoint.path() else { return Ok(()) };
        if done > wanted {
            let difference = format!("it has run {done} {steps}, which is more than {wanted}");
            Err(RunError::OtherCheckpoint { path: path.into(), difference })
        } else if points.into_iter().all(|point| self.space.holds(point)) {
            Ok(())
        } else {
            Err(stored::faulty(path, "it is damaged: a candidate lies outside the search space"))
        }
    }

    /// Up to `count` valid points from `draw`, which is asked again after an invalid one.
    pub fn propose(
        &self,
        step: usize,
        count: usize,
        effort: &mut Effort,
        draw: impl Fn(&mut Random) -> Point + Sync,
    ) -> Vec<Point> {
        let drawn = self.runner.map(count, |item| {
            let mut random = stream(self.seed, Purpose::Breeding, step, item);
            let mut attempts = (0..ATTEMPTS).map(|invalid| (invalid, draw(&mut random)));
            attempts.find(|(_, point)| self.allows(point))
        });
        let count_invalid = |drawn: Option<(u64, Point)>| {
            effort.invalid += drawn.as_ref().map_or(ATTEMPTS, |(invalid, _)| *invalid);
            drawn.map(|(_, point)| point)
        };
        drawn.into_iter().map(|drawn| drawn.ok().flatten()).filter_map(count_invalid).collect()
    }

    /// A requirement that panics lets the candidate through, for its trial to fail on record.
    pub fn allows(&self, point: &[f64]) -> bool {
        catch(|| self.space.allows(point, self.spawner())).unwrap_or(true)
    }

    /// Tries every point on the seeds of one step of the search.
    pub fn try_all<R>(
        &self,
        step: usize,
        points: &[Point],
        effort: &mut Effort,
        sum_up: impl FnMut(&Point, Record) -> R,
    ) -> Vec<R> {
        let seeds = seeds(self.seed, Purpose::Trials, step, self.objective.settings.rounds);
        self.try_on(&seeds, points, effort, None, sum_up)
    }

    /// Tries every point on as many fresh seeds as confirmation takes.
    pub fn confirm<R>(
        &self,
        purpose: Purpose,
        points: &[Point],
        effort: &mut Effort,
        sum_up: impl FnMut(&Point, Record) -> R,
    ) -> Vec<R> {
        let seeds = seeds(self.seed, purpose, 0, self.objective.settings.confirmation);
        let progress = self.runner.progress("confirming", 0, points.len() as u64 * seeds.len() as u64);
        self.try_on(&seeds, points, effort, Some(&progress), sum_up)
    }

    /// The candidate with its figures, unless every trial failed.
    pub fn found(&self, point: &[f64], record: &Record) -> Option<Found<T>> {
        let (candidate, values) = (self.space.candidate(point), self.space.values(point));
        let draws = self.spawner().map(|spawner| spawner.draws(&candidate)).unwrap_or_default();
        Some(Found { candidate, values, draws, score: record.score()?, measures: record.means() })
    }

    fn spawner(&self) -> Option<&dyn Spawner<T>> {
        self.objective.spawner.as_deref().or(self.space.spawner.as_deref())
    }

    fn try_on<R>(
        &self,
        seeds: &[u64],
        points: &[Point],
        effort: &mut Effort,
        progress: Option<&Progress>,
        mut sum_up: impl FnMut(&Point, Record) -> R,
    ) -> Vec<R> {
        let mut sums = Vec::with_capacity(points.len());
        for points in points.chunks(TRIALS_AT_ONCE.div_ceil(seeds.len())) {
            let outcomes = self.runner.map(points.len() * seeds.len(), |job| {
                progress.inspect(|progress| progress.advance(1));
                self.try_once(&points[job / seeds.len()], seeds[job % seeds.len()])
            });
            effort.trials += outcomes.len() as u64;
            let mut outcomes = outcomes.into_iter();
            for point in points {
                let mut record = Record { failed: 0, scores: Vec::new(), measures: Vec::new() };
                for (&seed, outcome) in seeds.iter().zip(&mut outcomes) {
                    match outcome.unwrap_or_else(|panic| Err(panic.to_string())) {
                        Ok((score, measures)) => {
                            record.scores.push(score);
                            record.measures.push(measures);
                        }
                        Err(message) => {
                            record.failed += 1;
                            effort.fail(|| Failure { values: self.space.values(point), seed, message });
                        }
                    }
                }
                sums.push(sum_up(point, record));
            }
        }
        sums
    }

    fn try_once(&self, point: &[f64], seed: u64) -> Result<(f64, Measures), String> {
        // This is where a requirement that panicked does so again.
        if !self.space.allows(point, self.spawner()) {
            return Err("the candidate is no longer valid".into());
        }
        let outcome = (self.objective.evaluate)(&self.space.candidate(point), seed);
        let (score, measures) = outcome.map_err(|error| error.to_string())?;
        measures.check_finite()?;
        if let Some(axis) = self.needed.iter().find(|axis| measures.get(&axis.name).is_none()) {
            let given: Vec<_> = measures.iter().map(|(name, _)| name).collect();
            return Err(format!("the grid needs the measure `{}`, and the trial gave {given:?}", axis.name));
        }
        if score.is_finite() { Ok((score, measures)) } else { Err(format!("the score is {score}")) }
    }
}

/// The error of a search that has nothing to show.
pub(super) fn nothing_found(effort: &Effort) -> RunError {
    let Effort { trials, invalid, failed, failures } = effort;
    let problem = match failures.first() {
        Some(first) => format!("{failed} of {trials} trials failed. The first: {}", first.message),
        None => format!("all {invalid} candidates were invalid"),
    };
    RunError::NothingFound { problem }
}

/// Stops a search in which nothing has worked after many tries, as when a measure's name is misspelt.
pub(super) fn check_hope(effort: &Effort) -> Result<(), RunError> {
    const HOPELESS: u64 = 1000;
    let Effort { trials, invalid, failed, .. } = *effort;
    let is_hopeless = failed == trials && failed + invalid / ATTEMPTS >= HOPELESS;
    if is_hopeless { Err(nothing_found(effort)) } else { Ok(()) }
}
