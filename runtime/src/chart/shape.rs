//! A chart's tree of states, for naming and listing them. Dispatch does not read it.

use core::any::TypeId;
use core::fmt;

use super::backlog::Deferred;
use crate::{AnyState, Machine, Place, StateId};

/// How a state holds its children. The numbers go into the hash in a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    /// One child is active at a time, if there are any.
    State = 0,
    /// Every child is active.
    Parallel = 1,
    /// It has no children, and completes its parent.
    Final = 2,
}

/// One state. Nodes are numbered in document order, and node 0 is the chart itself.
///
/// A machine keeps one *position* for each region: the number, within the region, of its
/// innermost active state, or 0. So a state is active while that lies in a range.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// As the user wrote it.
    pub name: &'static str,
    /// How it holds its children.
    pub kind: NodeKind,
    /// The parent's node.
    pub parent: u16,
    /// The first node after this one's descendants.
    pub end: u16,
    /// Which position tells whether it is active.
    pub region: u16,
    /// Its own position.
    pub first: u16,
    /// The position of its last descendant in the same region.
    pub last: u16,
}

impl Node {
    /// Takes `parent`, `end`, `region`, `first` and `last` as one array, to keep expansions short.
    #[must_use]
    pub const fn new(name: &'static str, kind: NodeKind, numbers: [u16; 5]) -> Self {
        let [parent, end, region, first, last] = numbers;
        Self { name, kind, parent, end, region, first, last }
    }

    /// Whether it is active when its region is at `position`.
    #[inline]
    #[must_use]
    pub const fn holds(&self, position: u16) -> bool {
        self.first <= position && position <= self.last
    }

    /// Whether this node, which is number `index`, has no children.
    #[must_use]
    pub const fn is_leaf(&self, index: usize) -> bool {
        self.end as usize == index + 1
    }
}

/// A generated chart's tree, and where in it the machine is.
pub trait Shape: Machine {
    /// The flat enum of its states.
    type Id: StateId;

    /// The chart itself, and then its states.
    const NODES: &'static [Node] = Self::Id::NODES;

    /// The position of one region.
    fn position(&self, region: usize) -> u16;

    /// The events that it has deferred.
    #[inline]
    fn deferred(&mut self) -> &mut impl Deferred<Self::Event> {
        let none: &mut [(); 0] = &mut [];
        none
    }
}

/// Whether the state numbered `node` is active.
#[inline]
pub fn is_in<M: Shape>(chart: &M, node: usize) -> bool {
    let node = &M::NODES[node];
    node.holds(chart.position(node.region.into()))
}

/// The numbers of the active states, in document order.
pub fn active<M: Shape>(chart: &M) -> impl Iterator<Item = usize> + Clone {
    let mut next = 1;
    core::iter::from_fn(move || {
        while !is_in(chart, M::NODES.get(next).map(|_| next)?) {
            next = M::NODES[next].end.into();
        }
        next += 1;
        Some(next - 1)
    })
}

/// [`Machine::is_in`] of a chart.
#[inline]
pub fn is_in_any<M: Shape, S: StateId>(chart: &M, state: S) -> bool {
    TypeId::of::<S>() == TypeId::of::<M::Id>() && is_in(chart, state.node())
}

/// [`Machine::for_each_active`] of a chart.
pub fn for_each_active<M: Shape>(chart: &M, visit: impl FnMut(AnyState)) {
    active(chart).map(AnyState::new::<M::Id>).for_each(visit);
}

/// [`Machine::for_each_state`] of a chart.
pub fn for_each_state<M: Shape>(_: &M, visit: impl FnMut(AnyState)) {
    (1..M::NODES.len()).map(AnyState::new::<M::Id>).for_each(visit);
}

/// The active states' names, for a chart's `Debug`.
pub fn debug_active<M: Shape>(chart: &M) -> impl fmt::Debug {
    let names = active(chart).map(|node| M::NODES[node].name);
    fmt::from_fn(move |f| f.debug_list().entries(names.clone()).finish())
}

/// The chart's name, with the first active leaf at or after the state numbered `within`.
#[cold]
pub fn place<M: Shape>(chart: &M, within: u16) -> Place {
    let leaves = || active(chart).filter(|&node| M::NODES[node].is_leaf(node));
    let leaf = leaves().find(|&node| node >= within.into());
    let leaf = leaf.or_else(|| leaves().next());
    Place::new(M::NODES[0].name, leaf.map(|node| M::NODES[node].name))
}
