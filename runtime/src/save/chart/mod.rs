//! A chart's save: its active states, data, history, timers and random streams.

#[cfg(feature = "hot")]
pub(crate) mod carry;
mod done;
mod events;
mod marks;
mod positions;
mod read;
mod restored;
mod rows;
mod stored;
mod timers;
mod write;

pub use done::DonePlan;
pub use events::{Dropped, EventProbe};
pub use marks::MarkPlan;
pub use read::{read_chart, skip_chart};
pub use restored::Restored;
pub use timers::{TimerPlan, TimerStart};
pub use write::{Image, write_chart};

use super::fields::FieldPlan;
use super::wire::Name;
use crate::draw::key::NameHash;
use crate::mix::mix;
use crate::state::Node;

/// The names of the random streams, by purpose.
const STREAMS: [&str; 3] = ["steps", "timers", "polling"];

/// The names that a chart's save uses, and where a machine stores each named thing.
pub struct ChartPlan {
    /// The chart itself, and then its states.
    pub nodes: &'static [Node],
    /// The [`shape_of`] the nodes.
    pub shape: u64,
    /// What each signal's code means: its kind and its node.
    pub signals: &'static [(&'static str, usize)],
    /// Nodes with a name that they once had.
    pub former_names: &'static [(usize, &'static str)],
    /// The states that cannot be entered by default, for want of arguments at or inside them.
    pub need_arguments: &'static [usize],
    /// The user's data fields. The owner of each is a node.
    pub fields: &'static [FieldPlan],
    /// In written order.
    pub histories: &'static [HistoryPlan],
    /// In document order.
    pub timers: &'static [TimerPlan],
    /// The nodes that read `self.elapsed()`, by slot.
    pub stopwatches: &'static [usize],
    /// The states whose `done` is awaited, inner states first.
    pub done: &'static [DonePlan],
    /// Sorted by node.
    pub marks: &'static [MarkPlan],
    /// The nodes of the final states that are failures.
    pub failures: &'static [usize],
}

/// One history.
pub struct HistoryPlan {
    /// Its name, and then its former names.
    pub names: &'static [&'static str],
    /// The node of its state.
    pub owner: usize,
    /// Where the position of the owner's region is in the machine's history.
    pub slot: usize,
    /// The regions whose positions follow that one. Empty unless it is deep.
    pub regions: core::ops::Range<usize>,
    /// Whether it remembers more than the owner's child.
    pub deep: bool,
    /// Whether it is a `resume`, which keeps the data, marks and timers of what it remembers.
    pub resumes: bool,
}

impl ChartPlan {
    fn chart_name(&self) -> &'static str {
        self.nodes[0].name
    }

    /// What a save calls a node. The chart itself is "", so that it can be renamed.
    fn saved_name(&self, node: usize) -> &'static str {
        if node == 0 { "" } else { self.nodes[node].name }
    }

    /// The first `resume` history that keeps `node`, given the positions that the histories have recorded.
    pub(crate) fn keeper_of(
        &self,
        node: usize,
        recorded: &dyn Fn(usize) -> u16,
    ) -> Option<&'static HistoryPlan> {
        self.histories.iter().find(|history| history.resumes && history.holds(self.nodes, node, recorded))
    }

    pub(crate) fn node_named(&self, name: &Name) -> Option<usize> {
        let former = || self.former_names.iter().find(|(_, former)| name.is(former));
        let current = (0..self.nodes.len()).find(|&node| name.is(self.saved_name(node)));
        current.or_else(|| former().map(|&(node, _)| node))
    }
}

/// A hash of the state tree that ignores the order of states. If it matches the saved hash, a save that lacks a region
/// is damaged. Otherwise the region may be new.
#[must_use]
pub const fn shape_of(nodes: &[Node]) -> u64 {
    let (mut shape, mut index) = (0_u64, 1);
    while index < nodes.len() {
        let node = &nodes[index];
        let parent = if node.parent == 0 { "" } else { nodes[node.parent as usize].name };
        let place = mix(NameHash::of(parent).bits() ^ node.kind as u64);
        shape = shape.wrapping_add(mix(NameHash::of(node.name).bits() ^ place));
        index += 1;
    }
    shape
}

impl HistoryPlan {
    /// Whether this deep history has recorded `node`, which may be its owner.
    fn holds(&self, nodes: &[Node], node: usize, recorded: &dyn Fn(usize) -> u16) -> bool {
        (self.owner..nodes[self.owner].end.into()).contains(&node)
            && self
                .slot_of(nodes, nodes[node].region.into())
                .is_some_and(|slot| nodes[node].holds(recorded(slot)))
    }

    /// Where the history keeps the position of `region`, if it does.
    pub(crate) fn slot_of(&self, nodes: &[Node], region: usize) -> Option<usize> {
        if region == usize::from(nodes[self.owner].region) {
            return Some(self.slot);
        }
        self.regions.contains(&region).then(|| self.slot + 1 + region - self.regions.start)
    }
}
