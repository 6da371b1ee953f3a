//! Sorting NPCs into groups by what each of them drew.

use std::collections::BTreeMap;

use crate::score::{DrawKind, Drawn};

/// Enough to show a peak in the middle, and few enough to keep the test's power.
const MOST_BINS: usize = 5;
/// A range is cut into fewer bins, down to three, rather than into ones with fewer NPCs.
const NPCS_PER_BIN: usize = 12;

/// One draw, and the NPCs that made it.
pub(super) struct Factor {
    pub name: String,
    pub kind: DrawKind,
    /// Each has a label and the indices of its NPCs, and none is empty.
    pub groups: Vec<(String, Vec<usize>)>,
}

/// In the order of their names.
pub(super) fn factors(npcs: &[impl AsRef<[Drawn]>]) -> Vec<Factor> {
    let mut columns: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (npc, draws) in npcs.iter().enumerate() {
        for draw in draws.as_ref() {
            columns.entry((&*draw.name, draw.kind)).or_default().push((npc, draw));
        }
    }
    let factor = |((name, kind), mut column): ((&str, _), Vec<(usize, &Drawn)>)| {
        column.sort_by(|(_, a), (_, b)| {
            a.number.unwrap_or(0.0).total_cmp(&b.number.unwrap_or(0.0)).then_with(|| a.text.cmp(&b.text))
        });
        Factor { name: name.into(), kind, groups: groups(kind, &column) }
    };
    columns.into_iter().map(factor).collect()
}

fn groups(kind: DrawKind, sorted: &[(usize, &Drawn)]) -> Vec<(String, Vec<usize>)> {
    let ties: Vec<_> = sorted.chunk_by(|(_, a), (_, b)| a.text == b.text).collect();
    let bins = (sorted.len() / NPCS_PER_BIN).clamp(3, MOST_BINS);
    let is_binned = kind == DrawKind::Parameter && ties.len() > bins;

    // Equal values stay together, in the bin that holds their middle.
    let mut spans: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    let mut start = 0;
    for tie in ties {
        let bin = if is_binned { (2 * start + tie.len()) * bins / (2 * sorted.len()) } else { start };
        spans.entry(bin).or_insert((start, start)).1 += tie.len();
        start += tie.len();
    }
    let group = |(start, end): (usize, usize)| {
        let (low, high) = (&sorted[start].1.text, &sorted[end - 1].1.text);
        let label = if low == high { low.clone() } else { format!("{low} to {high}") };
        (label, sorted[start..end].iter().map(|&(npc, _)| npc).collect())
    };
    spans.into_values().map(group).collect()
}

impl Factor {
    pub fn npcs(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|(_, npcs)| npcs).copied()
    }

    pub fn count(&self) -> usize {
        self.groups.iter().map(|(_, npcs)| npcs.len()).sum()
    }

    /// Whether there are groups to compare, and NPCs to spare for measuring the noise.
    pub fn is_testable(&self) -> bool {
        (2..self.count()).contains(&self.groups.len())
    }

    /// The sums of squares of `scores`: between its groups, and in all.
    pub fn squares(&self, scores: &[f64]) -> (f64, f64) {
        let (mut sum, mut squares, mut between) = (0.0, 0.0, 0.0);
        for (_, npcs) in &self.groups {
            let mut group_sum = 0.0;
            for &npc in npcs {
                group_sum += scores[npc];
                squares += scores[npc] * scores[npc];
            }
            sum += group_sum;
            between += group_sum * group_sum / npcs.len() as f64;
        }
        let of_mean = sum * sum / self.count() as f64;
        ((between - of_mean).max(0.0), (squares - of_mean).max(0.0))
    }
}
