//! Finds the complete states, so that one that a change to the chart has made complete still gets its `done`.

use core::iter::successors;

use crate::state::{Node, NodeKind};

/// A state whose `done` some transition waits for.
pub struct DonePlan {
    /// Its node.
    pub node: usize,
    /// Whether its `done` always leads to another state.
    pub always_moves_on: bool,
}

/// Whether `node` is in a final child or, if it is parallel, all its regions are complete.
pub fn is_complete(nodes: &[Node], node: usize, is_active: &impl Fn(usize) -> bool) -> bool {
    let siblings = successors(Some(node + 1), |&child| nodes.get(child).map(|child| child.end.into()));
    let mut children = siblings.take_while(|&child| child < nodes[node].end.into());
    match nodes[node].kind {
        NodeKind::Parallel => children.all(|region| is_complete(nodes, region, is_active)),
        _ => node != 0 && children.any(|child| nodes[child].kind == NodeKind::Final && is_active(child)),
    }
}
