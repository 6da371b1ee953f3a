//! The genetic algorithm's loop: breed, try, rank, and at last pick the winner on fresh seeds.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::convergence::spread;
use super::evolution::FORMAT;
use super::{Evolution, Generation, Genetic};
use crate::random::Random;
use crate::run::RunError;
use crate::search::judge::{Judge, Point, Record, check_hope, nothing_found};
use crate::search::noise::{Purpose, stream};
use crate::search::{Effort, Found, Start};
use crate::statistics::finite_mean;

/// How many compete to be the winner: the record holder, and the best of the last generation.
const FINALISTS: usize = 6;

/// All that a checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The latest generation, best first.
    population: Vec<Member>,
    /// The best of any generation, which may since have been lost.
    record_holder: Option<Member>,
    converged: bool,
    history: Vec<Generation>,
    effort: Effort,
}

#[derive(Clone, Serialize, Deserialize)]
struct Member {
    point: Point,
    failed: usize,
    score: Option<f64>,
}

impl Member {
    fn new(point: &Point, record: Record) -> Self {
        Self { point: point.clone(), failed: record.failed, score: record.score().map(|score| score.mean) }
    }

    /// Better comes first. Fewer failures beat a higher score, or crashing on hard seeds would pay.
    fn rank(&self, other: &Self) -> Ordering {
        let score = |member: &Self| member.score.unwrap_or(f64::NEG_INFINITY);
        self.failed.cmp(&other.failed).then(score(other).total_cmp(&score(self)))
    }
}

impl Genetic {
    pub(super) fn evolve<T>(&self, judge: &Judge<'_, T>) -> Result<Evolution<T>, RunError> {
        let (mut checkpoint, state) = judge.resume("genetic", self)?;
        let mut state: State = state.unwrap_or_default();
        let points = state.population.iter().chain(&state.record_holder).map(|member| &member.point);
        judge.check_resumed(&checkpoint, (state.history.len(), self.generations, "generations"), points)?;

        let progress =
            judge.runner.progress("generations", state.history.len() as u64, self.generations as u64);
        while state.history.len() < self.generations && !state.converged {
            let generation = self.advance(&mut state, judge)?;
            checkpoint.save_if_due(&state)?;
            generation.mean.inspect(|mean| progress.note(format!("(mean score {mean:.3})")));
            progress.advance(1);
        }
        checkpoint.save(&state)?;
        drop(progress);

        Ok(Evolution {
            format: FORMAT,
            seed: self.seed,
            objective: judge.objective.settings.name.clone(),
            axes: judge.space.axes().cloned().collect(),
            best: winner(&mut state, judge).ok_or_else(|| nothing_found(&state.effort))?,
            converged: state.converged,
            history: state.history,
            effort: state.effort,
        })
    }

    fn advance<T>(&self, state: &mut State, judge: &Judge<'_, T>) -> Result<Generation, RunError> {
        let step = state.history.len();
        let points = self.breed(state, judge);
        if points.is_empty() {
            return Err(nothing_found(&state.effort));
        }
        state.population = judge.try_all(step, &points, &mut state.effort, Member::new);
        state.population.sort_by(Member::rank);
        let best = &state.population[0];
        if state.record_holder.as_ref().is_none_or(|holder| best.rank(holder).is_lt()) {
            state.record_holder = Some(best.clone());
        }

        let points: Vec<_> = points.iter().map(Vec::as_slice).collect();
        state.converged = self.convergence.is_some_and(|convergence| {
            (step + 1).is_multiple_of(convergence.every)
                && convergence.is_met(&points, &mut stream(self.seed, Purpose::Clustering, step, 0))
        });
        let sound = state.population.iter().filter(|member| member.failed == 0);
        let scores: Vec<_> = sound.filter_map(|member| member.score).collect();
        let generation = Generation {
            best: scores.first().copied(),
            mean: finite_mean(&scores),
            spread: spread(&points),
            mutation: self.rate(step, points[0].len()),
        };
        state.history.push(generation);
        check_hope(&state.effort).map(|()| generation)
    }

    fn breed<T>(&self, state: &mut State, judge: &Judge<'_, T>) -> Vec<Point> {
        let (step, parents) = (state.history.len(), &state.population);
        let mut origin = judge.space.origin();
        self.coding.round(&mut origin);
        let rate = self.rate(step.saturating_sub(1), origin.len());

        let mut points: Vec<_> = parents.iter().take(self.elites).map(|elite| elite.point.clone()).collect();
        if parents.is_empty() && self.start == Start::Origin && judge.allows(&origin) {
            points.push(origin.clone());
        }
        let draw = |random: &mut Random| match self.start {
            _ if !parents.is_empty() => {
                let couple = [self.select(parents, random), self.select(parents, random)];
                self.coding.child(couple, self.crossover, rate, random)
            }
            Start::Origin => self.coding.child([&origin, &origin], self.crossover, rate, random),
            Start::Random => {
                let mut point: Point = origin.iter().map(|_| random.unit()).collect();
                self.coding.round(&mut point);
                point
            }
        };
        points.extend(judge.propose(step, self.population - points.len(), &mut state.effort, draw));
        points
    }

    /// The parents are ranked, so the lowest position wins a tournament.
    fn select<'a>(&self, parents: &'a [Member], random: &mut Random) -> &'a [f64] {
        &parents[(0..self.tournament).map(|_| random.below(parents.len())).min().unwrap_or(0)].point
    }

    fn rate(&self, generation: usize, parameters: usize) -> f64 {
        let one_mutation = 1.0 / (parameters * self.coding.width()).max(2) as f64;
        self.mutation.map_or(one_mutation, |rate| rate.at(generation))
    }
}

/// The best on one set of seeds is partly the luckiest, so another set gives its figures.
fn winner<T>(state: &mut State, judge: &Judge<'_, T>) -> Option<Found<T>> {
    let mut points = Vec::new();
    for member in state.record_holder.iter().chain(&state.population) {
        if points.len() < FINALISTS && !points.contains(&member.point) {
            points.push(member.point.clone());
        }
    }
    let mut finalists = judge.confirm(Purpose::Finals, &points, &mut state.effort, Member::new);
    finalists.sort_by(Member::rank);
    finalists.into_iter().find_map(|finalist| {
        let found = |point: &Point, record| judge.found(point, &record);
        judge.confirm(Purpose::Confirmation, &[finalist.point], &mut state.effort, found).pop()?
    })
}
