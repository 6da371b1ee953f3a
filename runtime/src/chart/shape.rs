//! A chart's tree of states, for naming and listing them. Dispatch does not read it.

use core::any::{Any, TypeId};
use core::fmt;

use super::backlog::Deferred;
use crate::state::Node;
use crate::{AnyState, Machine, Place, StateId};

/// A generated chart's tree, and where in it the machine is.
pub trait Shape: Machine {
    /// The flat enum of its states.
    type Id: StateId;

    /// The chart itself, and then its states.
    const NODES: &'static [Node] = Self::Id::NODES;

    /// Each arm of each transition: the node that it stays inside, a space, its description and a NUL.
    const ROUTES: &'static str;

    /// The position of one region.
    fn position(&self, region: usize) -> u16;

    /// A view of the machine through its reloaded chart, if it runs one. Its positions then refer to that chart.
    #[cfg(feature = "hot")]
    #[inline(always)]
    fn reloaded(&self) -> Option<crate::hot::View<'_>> {
        None
    }

    /// Visits the numbers of its states that stand for `state` of its base or of a sub-chart.
    #[inline]
    fn copies_of(_state: impl StateId, _visit: &mut dyn FnMut(usize)) {}

    /// The events that it has deferred.
    #[inline]
    fn deferred(&mut self) -> &mut impl Deferred<Self::Event> {
        let none: &mut [(); 0] = &mut [];
        none
    }
}

/// Returns `$answer` if `$chart` runs a reloaded chart.
macro_rules! if_reloaded {
    ($chart:expr, |$view:ident| $answer:expr) => {
        #[cfg(feature = "hot")]
        if let Some($view) = $chart.reloaded() {
            return $answer;
        }
        let _ = $chart;
    };
}

/// The tree that `chart` runs on.
#[inline(always)]
pub(crate) fn nodes<M: Shape>(chart: &M) -> &'static [Node] {
    if_reloaded!(chart, |view| view.edition.tree.nodes);
    M::NODES
}

/// The state numbered `node` in that tree.
#[inline(always)]
pub(crate) fn state<M: Shape>(chart: &M, node: usize) -> AnyState {
    if_reloaded!(chart, |view| view.edition.state(node));
    AnyState::new::<M::Id>(node)
}

#[inline(always)]
pub(super) fn routes<M: Shape>(chart: &M) -> &'static &'static str {
    if_reloaded!(chart, |view| &view.edition.routes);
    const { &M::ROUTES }
}

/// Whether the state numbered `node` is active.
#[inline]
pub fn is_in<M: Shape>(chart: &M, node: usize) -> bool {
    let node = &nodes(chart)[node];
    node.holds(chart.position(node.region.into()))
}

/// The numbers of the active states, in document order.
pub fn active<M: Shape>(chart: &M) -> impl Iterator<Item = usize> + Clone {
    let mut next = 1;
    core::iter::from_fn(move || {
        while !is_in(chart, nodes(chart).get(next).map(|_| next)?) {
            next = nodes(chart)[next].end.into();
        }
        next += 1;
        Some(next - 1)
    })
}

/// [`Machine::is_in`] of a chart.
#[inline]
pub fn is_in_any<M: Shape, S: StateId>(chart: &M, state: S) -> bool {
    if_reloaded!(chart, |view| view.is_in::<M, S>(state));
    if TypeId::of::<S>() == TypeId::of::<M::Id>() {
        return is_in(chart, state.node());
    }
    let mut is_active = false;
    M::copies_of(state, &mut |node| is_active |= is_in(chart, node));
    is_active
}

/// [`Shape::copies_of`] for one source. `copies` has the new number of each of its states, or 0 if that is gone.
#[inline]
pub fn copied_from<Source: Shape>(state: impl StateId, copies: &[u16], visit: &mut dyn FnMut(usize)) {
    let mut visit_copy = |node: usize| {
        if let Some(&copy @ 1..) = copies.get(node - 1) {
            visit(copy.into());
        }
    };
    if state.type_id() == TypeId::of::<Source::Id>() {
        visit_copy(state.node());
    } else {
        Source::copies_of(state, &mut visit_copy);
    }
}

/// [`Machine::for_each_active`] of a chart.
pub fn for_each_active<M: Shape>(chart: &M, visit: impl FnMut(AnyState)) {
    active(chart).map(|node| state(chart, node)).for_each(visit);
}

/// [`Machine::for_each_state`] of a chart.
pub fn for_each_state<M: Shape>(chart: &M, visit: impl FnMut(AnyState)) {
    (1..nodes(chart).len()).map(|node| state(chart, node)).for_each(visit);
}

/// The active states' names, for a chart's `Debug`.
pub fn debug_active<M: Shape>(chart: &M) -> impl fmt::Debug {
    let names = active(chart).map(|node| nodes(chart)[node].name);
    fmt::from_fn(move |f| f.debug_list().entries(names.clone()).finish())
}

/// The chart's name, with the first active leaf at or after the state numbered `within`.
#[cold]
pub fn place<M: Shape>(chart: &M, within: u16) -> Place {
    let leaves = || active(chart).filter(|&node| nodes(chart)[node].is_leaf(node));
    let leaf = leaves().find(|&node| node >= within.into());
    let leaf = leaf.or_else(|| leaves().next());
    Place::new(M::NODES[0].name, leaf.map(|node| nodes(chart)[node].name))
}
