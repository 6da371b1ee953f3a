//! The loop of MAP-Elites: mutate elites, try them, keep each cell's best, and at last measure them afresh.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::archive::FORMAT;
use super::{Archive, Batch, Elite, MapElites};
use crate::random::Random;
use crate::run::RunError;
use crate::search::judge::{Judge, Point, Record, check_hope, nothing_found};
use crate::search::noise::{Purpose, normals};
use crate::search::{Effort, Start};

/// All that a checkpoint holds.
#[derive(Default, Serialize, Deserialize)]
struct State {
    /// By the index of the cell.
    holders: BTreeMap<usize, Holder>,
    history: Vec<Batch>,
    effort: Effort,
}

#[derive(Serialize, Deserialize)]
struct Holder {
    point: Point,
    score: f64,
}

impl MapElites {
    pub(super) fn explore<T>(&self, judge: &Judge<'_, T>) -> Result<Archive<T>, RunError> {
        let (mut checkpoint, state) = judge.resume("map-elites", self)?;
        let mut state: State = state.unwrap_or_default();
        let points = state.holders.values().map(|holder| &holder.point);
        judge.check_resumed(&checkpoint, (state.history.len(), self.batches, "batches"), points)?;

        let progress = judge.runner.progress("batches", state.history.len() as u64, self.batches as u64);
        while state.history.len() < self.batches {
            self.advance(&mut state, judge)?;
            checkpoint.save_if_due(&state)?;
            progress.note(format!("({} of {} cells)", state.holders.len(), self.grid.cells()));
            progress.advance(1);
        }
        checkpoint.save(&state)?;
        drop(progress);

        let State { holders, history, mut effort } = state;
        let points: Vec<_> = holders.into_values().map(|holder| holder.point).collect();
        let elites = self.confirm(&points, &mut effort, judge);
        if elites.is_empty() {
            return Err(nothing_found(&effort));
        }
        Ok(Archive {
            format: FORMAT,
            seed: self.seed,
            objective: judge.objective.settings.name.clone(),
            axes: judge.space.axes().cloned().collect(),
            grid: self.grid.clone(),
            elites,
            history,
            effort,
        })
    }

    fn advance<T>(&self, state: &mut State, judge: &Judge<'_, T>) -> Result<(), RunError> {
        let State { holders, history, effort } = state;
        let (step, origin) = (history.len(), judge.space.origin());
        let parents: Vec<_> = holders.values().map(|holder| &holder.point).collect();
        let points = judge.propose(step, self.batch_size, effort, |random| match self.start {
            _ if !parents.is_empty() => {
                let [parent, other] = [(); 2].map(|()| parents[random.below(parents.len())]);
                self.mutant(parent, other, random)
            }
            Start::Origin => self.mutant(&origin, &origin, random),
            Start::Random => origin.iter().map(|_| random.unit()).collect(),
        });

        let claims = judge.try_all(step, &points, effort, |_, record| {
            let score = record.score().filter(|_| record.failed == 0)?;
            Some((self.grid.index_of(&self.measures(&record)?), score.mean))
        });
        for (point, claim) in points.into_iter().zip(claims) {
            if let Some((cell, score)) = claim
                && holders.get(&cell).is_none_or(|holder| score > holder.score)
            {
                holders.insert(cell, Holder { point, score });
            }
        }

        let scores: Vec<_> = holders.values().map(|holder| holder.score).collect();
        // A checkpoint cannot hold an infinity.
        let qd_score = scores.iter().fold(0.0, |sum, score| sum + score).clamp(f64::MIN, f64::MAX);
        history.push(Batch { filled: scores.len(), qd_score, best: scores.into_iter().reduce(f64::max) });
        check_hope(effort)
    }

    fn mutant(&self, parent: &[f64], other: &[f64], random: &mut Random) -> Point {
        let (sigma, line) = self.mutation.deviations();
        let along = line * normals(random)[0];
        let mut child = parent.to_vec();
        for (pair, others) in child.chunks_mut(2).zip(other.chunks(2)) {
            for ((share, other), noise) in pair.iter_mut().zip(others).zip(normals(random)) {
                *share = (*share + sigma * noise + along * (other - *share)).clamp(0.0, 1.0);
            }
        }
        child
    }

    fn measures(&self, record: &Record) -> Option<Vec<f64>> {
        self.grid.sides().iter().map(|side| record.measure(&side.axis.name)).collect()
    }

    /// Luck may have put an elite in its cell, so each goes where fresh seeds say that it belongs.
    fn confirm<T>(&self, points: &[Point], effort: &mut Effort, judge: &Judge<'_, T>) -> Vec<Elite<T>> {
        let confirmed = judge.confirm(Purpose::Confirmation, points, effort, |point, record| {
            let cell = self.grid.cell_of(&self.measures(&record)?);
            Some((record.failed, Elite { cell, found: judge.found(point, &record)? }))
        });
        let mut confirmed: Vec<_> = confirmed.into_iter().flatten().collect();
        confirmed.sort_by(|(a_failed, a), (b_failed, b)| {
            (&a.cell, a_failed)
                .cmp(&(&b.cell, b_failed))
                .then(b.found.score.mean.total_cmp(&a.found.score.mean))
        });
        confirmed.dedup_by(|(_, later), (_, first)| later.cell == first.cell);
        confirmed.into_iter().map(|(_, elite)| elite).collect()
    }
}
