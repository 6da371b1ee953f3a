//! Telling by k-means that a population has gathered in one place.

use serde::Serialize;

use crate::random::Random;
use crate::statistics::mean;

const MAX_ROUNDS: usize = 50;

/// When a population counts as converged.
///
/// It is split into groups by k-means. It has converged when a share of it is in *tight* groups *near* one
/// of them: their members lie, on average, within the distance of that group's centre. A few mutants far
/// away fall into groups of their own, and so do not keep a search going.
///
/// Distance is the root mean square over the parameters, each as a share of its range. Two random
/// candidates are about 0.4 apart, however many parameters there are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Convergence {
    pub(super) every: usize,
    pub(super) groups: usize,
    pub(super) share: f64,
    pub(super) distance: f64,
}

impl Default for Convergence {
    fn default() -> Self {
        Self { every: 5, groups: 4, share: 0.8, distance: 0.02 }
    }
}

impl Convergence {
    /// The default settings.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The generations between checks. The default is 5.
    #[must_use]
    pub fn every(self, every: usize) -> Self {
        Self { every, ..self }
    }

    /// The *k* of k-means. The default is 4.
    #[must_use]
    pub fn groups(self, groups: usize) -> Self {
        Self { groups, ..self }
    }

    /// How much of the population must have gathered. The default is 0.8.
    #[must_use]
    pub fn share(self, share: f64) -> Self {
        Self { share, ..self }
    }

    /// How closely it must have gathered. The default is 0.02.
    #[must_use]
    pub fn distance(self, distance: f64) -> Self {
        Self { distance, ..self }
    }

    pub(super) fn is_met(&self, points: &[&[f64]], random: &mut Random) -> bool {
        let groups = k_means(points, self.groups, random);
        groups.iter().map(|group| centre(group)).any(|centre| {
            let is_near = |group: &&Vec<&[f64]>| spread_about(group, &centre) <= self.distance;
            let gathered: usize = groups.iter().filter(is_near).map(Vec::len).sum();
            gathered as f64 >= self.share * points.len() as f64
        })
    }
}

/// How far the points lie from their centre.
pub(super) fn spread(points: &[&[f64]]) -> f64 {
    spread_about(points, &centre(points))
}

fn spread_about(points: &[&[f64]], centre: &[f64]) -> f64 {
    mean(points.iter().map(|point| distance(point, centre)))
}

/// Lloyd's algorithm, from centres that are each the farthest point from those before. No group is empty.
fn k_means<'a>(points: &[&'a [f64]], count: usize, random: &mut Random) -> Vec<Vec<&'a [f64]>> {
    let mut centres = vec![points[random.below(points.len())].to_vec()];
    while centres.len() < count.min(points.len()) {
        let farthest = points.iter().max_by(|a, b| nearest(a, &centres).1.total_cmp(&nearest(b, &centres).1));
        centres.extend(farthest.map(|point| point.to_vec()));
    }
    let mut groups = Vec::new();
    for _ in 0..MAX_ROUNDS {
        groups = vec![Vec::new(); centres.len()];
        points.iter().for_each(|&point| groups[nearest(point, &centres).0].push(point));
        groups.retain(|group| !group.is_empty());
        let moved: Vec<_> = groups.iter().map(|group| centre(group)).collect();
        if moved == centres {
            break;
        }
        centres = moved;
    }
    groups
}

fn nearest(point: &[f64], centres: &[Vec<f64>]) -> (usize, f64) {
    let distances = centres.iter().map(|centre| distance(point, centre)).enumerate();
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a first centre")
}

fn centre(points: &[&[f64]]) -> Vec<f64> {
    (0..points[0].len()).map(|axis| mean(points.iter().map(|point| point[axis]))).collect()
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    libm::sqrt(mean(a.iter().zip(b).map(|(a, b)| (a - b) * (a - b))))
}
