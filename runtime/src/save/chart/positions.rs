//! Builds region positions by activating saved states one at a time, so that the set of active states is always valid.

use core::iter::successors;

use crate::state::{Node, NodeKind};

/// The position of each region of a chart, or of those that one history remembers.
pub struct Positions<'a, F> {
    pub nodes: &'static [Node],
    pub values: &'a mut [u16],
    /// Maps a region to its index in `values`, if it has one.
    pub index_of: F,
}

impl<F: Fn(usize) -> Option<usize>> Positions<'_, F> {
    fn of(&self, node: usize) -> u16 {
        (self.index_of)(self.nodes[node].region.into()).map_or(0, |index| self.values[index])
    }

    fn set(&mut self, node: usize, position: u16) {
        if let Some(index) = (self.index_of)(self.nodes[node].region.into()) {
            self.values[index] = position;
        }
    }

    pub fn is_active(&self, node: usize) -> bool {
        self.nodes[node].holds(self.of(node))
    }

    /// Makes `node` and its ancestors active, unless one of their siblings is.
    pub fn activate(&mut self, node: usize) -> bool {
        let nodes = self.nodes;
        let is_blocked = |state: usize| {
            let (position, parent) = (self.of(state), &nodes[usize::from(nodes[state].parent)]);
            let is_sibling_active =
                parent.holds(position) && position != parent.first && !self.is_active(state);
            state != 0 && parent.kind != NodeKind::Parallel && is_sibling_active
        };
        if lineage(nodes, node).any(is_blocked) {
            return false;
        }
        for state in lineage(nodes, node) {
            if !self.is_active(state) {
                self.set(state, nodes[state].first);
            }
        }
        true
    }

    /// Makes `node`, which is not the chart itself, and its descendants inactive.
    pub fn deactivate(&mut self, node: usize) {
        let Node { parent, end, region, .. } = self.nodes[node];
        for inner in node..end.into() {
            self.set(inner, 0);
        }
        let parent = self.nodes[usize::from(parent)];
        if parent.region == region {
            self.set(node, parent.first);
        }
    }

    /// Whether `node` has yet to be entered, or to have a child entered.
    pub fn is_gap(&self, node: usize) -> bool {
        let (state, parent) = (&self.nodes[node], usize::from(self.nodes[node].parent));
        let lacks_child = state.first != state.last && self.of(node) == state.first;
        let is_region = node != 0 && self.nodes[parent].kind == NodeKind::Parallel;
        lacks_child || (is_region && self.is_active(parent) && !self.is_active(node))
    }
}

/// `node` and then its ancestors.
pub fn lineage(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    successors(Some(node), |&node| (node != 0).then(|| nodes[node].parent.into()))
}
