//! Sorting NPCs into groups by what each of them drew.

use std::collections::BTreeMap;

use walkon::tuning::Explanation;
use walkon::{GeneInfo, GeneKind};

use super::DrawKind;

/// Enough to show a peak in the middle, and few enough to keep the test's power.
const MOST_BINS: usize = 5;
/// A range is cut into fewer bins, down to three, rather than into ones with fewer NPCs.
const NPCS_PER_BIN: usize = 12;

/// What one NPC drew for a parameter, a choice or a switch.
pub(in crate::report) struct Drawn {
    pub name: &'static str,
    pub kind: DrawKind,
    pub text: String,
    /// A parameter's value. A duration is in seconds.
    pub number: Option<f64>,
}

/// The genes of a choice's alternatives become one draw, whose value is the winner.
pub(in crate::report) fn drawn(genes: &[GeneInfo], explanation: &Explanation) -> Vec<Drawn> {
    let draws = explanation.draws().iter().filter_map(|draw| {
        let (name, text) = (draw.name(), draw.value());
        let (name, kind, text, number) = match genes.iter().find(|gene| gene.name() == name)?.kind() {
            GeneKind::Range => (name, DrawKind::Parameter, text, draw.number()),
            GeneKind::Chance => (name, DrawKind::Switch, if text == "true" { "on" } else { "off" }, None),
            GeneKind::Alternative if text == "chosen" => {
                let (choice, winner) = split_alternative(name)?;
                (choice, DrawKind::Choice, winner, None)
            }
            _ => return None,
        };
        Some(Drawn { name, kind, text: text.into(), number })
    });
    draws.collect()
}

/// At the last dot, unless the alternative is a literal with dots of its own: `scale.1.5`.
fn split_alternative(name: &str) -> Option<(&str, &str)> {
    let is_word = |rest: &str| rest.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
    let mut dots = name.match_indices('.').map(|(at, _)| at);
    let at = dots.find(|at| !is_word(&name[at + 1..])).or_else(|| name.rfind('.'))?;
    Some((&name[..at], &name[at + 1..]))
}

/// One draw, and the NPCs that made it.
pub(super) struct Factor {
    pub name: &'static str,
    pub kind: DrawKind,
    /// Each has a label and the indices of its NPCs, and none is empty.
    pub groups: Vec<(String, Vec<usize>)>,
}

/// In the order of their names.
pub(super) fn factors(npcs: &[Vec<Drawn>]) -> Vec<Factor> {
    let mut columns: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (npc, draws) in npcs.iter().enumerate() {
        for draw in draws {
            columns.entry((draw.name, draw.kind)).or_default().push((npc, draw));
        }
    }
    let factor = |((name, kind), mut column): (_, Vec<(usize, &Drawn)>)| {
        column.sort_by(|(_, a), (_, b)| {
            a.number.unwrap_or(0.0).total_cmp(&b.number.unwrap_or(0.0)).then_with(|| a.text.cmp(&b.text))
        });
        Factor { name, kind, groups: groups(kind, &column) }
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
