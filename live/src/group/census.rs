//! How many of a group are in each state.

use std::ptr;
use std::time::{Duration, Instant};

use walkon::{AnyState, Machine};

use super::Members;
use super::catalogue::{Part, find};

/// A count reads every NPC, so a large group is counted less often: about this many NPCs for each frame.
const NPCS_A_FRAME: u64 = 100;
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// The frame and the time of the last count.
#[derive(Default)]
pub(super) struct Census(Option<(u64, Instant)>);

impl Census {
    pub fn begin_if_due(&mut self, frame: u64, size: usize, is_urgent: bool) -> bool {
        let is_due = is_urgent
            || self.0.is_none_or(|(last, time)| {
                frame.saturating_sub(last) >= size as u64 / NPCS_A_FRAME || time.elapsed() >= LONGEST_WAIT
            });
        if is_due {
            self.0 = Some((frame, Instant::now()));
        }
        is_due
    }
}

/// For each part, the count of each state.
pub(super) fn count<T: Machine>(members: &impl Members<T>, parts: &[Part]) -> Vec<Vec<u32>> {
    let mut counts = Vec::from_iter(parts.iter().map(|part| vec![0; part.outline.states.len()]));
    let mut finder = PartFinder::new(parts);
    members.for_each(|_, member| {
        member.for_each_active(|state| {
            if let Some(count) =
                finder.find(state).and_then(|part| counts[part].get_mut(parts[part].index_of(state)?))
            {
                *count += 1;
            }
        });
    });
    counts
}

/// Finds the part that a state is in by the addresses of its names, which is much faster than by their letters.
pub(super) struct PartFinder<'a> {
    parts: &'a [Part],
    seen: Vec<(&'static str, &'static str, Option<usize>)>,
}

impl<'a> PartFinder<'a> {
    pub fn new(parts: &'a [Part]) -> Self {
        Self { parts, seen: Vec::new() }
    }

    #[inline]
    pub fn find(&mut self, state: AnyState) -> Option<usize> {
        let (slot, chart) = (state.slot().unwrap_or(""), state.chart());
        for &(seen_slot, seen_chart, part) in &self.seen {
            if ptr::eq(seen_chart, chart) && ptr::eq(seen_slot, slot) {
                return part;
            }
        }
        let part = find(self.parts, state.slot(), chart);
        self.seen.push((slot, chart, part));
        part
    }
}
