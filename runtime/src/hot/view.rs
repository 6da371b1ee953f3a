//! Read-only queries on a machine that runs a reloaded chart. Callers use the compiled chart's state and event numbers.

use core::any::TypeId;
use core::time::Duration;

use walkon_model::{self as model, Condition, Kind, Mark, MarkKind, ROOT, State, StateId, Transition};

use super::edition::Edition;
use crate::chart::shape::{self, Shape};
use crate::{Ending, Nanos};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) edition: &'static Edition,
    pub(super) positions: &'a [u16],
    pub(super) marks: &'a [u8],
}

impl View<'_> {
    pub(super) const fn is_active(self, state: StateId) -> bool {
        let node = &self.edition.tree.nodes[state.0];
        node.holds(self.positions[node.region as usize])
    }

    pub(super) fn has(self, mark: Mark) -> bool {
        self.edition.mark(mark).is_some_and(|mark| mark.read(self.marks) != 0)
    }

    /// The active states with the chart itself, in document order.
    fn active(self) -> impl Iterator<Item = (StateId, &'static State)> {
        let (states, mut next) = (&self.edition.chart.states, StateId(0));
        core::iter::from_fn(move || {
            while !self.is_active(states.get(next.0).map(|_| next)?) {
                next = states[next.0].end;
            }
            next.0 += 1;
            Some((StateId(next.0 - 1), &states[next.0 - 1]))
        })
    }

    fn hold(self, conditions: &[Condition], is_on: &dyn Fn(usize) -> Option<super::Answer>) -> bool {
        conditions.iter().all(|condition| match condition {
            Condition::Not(inner) => !self.hold(inner, is_on),
            Condition::Outside(state) => !self.is_active(*state),
            Condition::Marked(mark) => self.has(*mark),
            Condition::Switch { store, name } => {
                super::Answer::is_yes(self.edition.switch(*store, name).and_then(is_on))
            }
        })
    }

    fn top_final(self) -> Option<StateId> {
        self.edition.layout.top_finals.iter().copied().find(|&end| self.is_active(end))
    }

    /// Whether the state that the build numbers `node` is active. The chart itself is not, once in a final state.
    #[must_use]
    pub fn is_in_built(self, node: usize) -> bool {
        self.edition.states_of_build[node].is_some_and(|state| self.is_active(state))
            && (node != 0 || self.top_final().is_none())
    }

    /// [`Machine::is_in`](crate::Machine::is_in).
    pub(crate) fn is_in<M: Shape, S: crate::StateId>(self, state: S) -> bool {
        if TypeId::of::<S>() == TypeId::of::<M::Id>() {
            return self.is_in_built(state.node());
        }
        let mut is_active = self.is_in_added_copy(S::NODES[0].name, S::NODES[state.node()].name);
        M::copies_of(state, &mut |node| is_active |= self.is_in_built(node));
        is_active
    }

    /// Whether the state `name` of `sub_chart` is active in a place where the build has no copy of it.
    fn is_in_added_copy(self, sub_chart: &str, name: &str) -> bool {
        let chart = self.edition.chart;
        self.active().filter(|(id, _)| self.edition.tree.built[id.0] == 0).any(|(id, state)| {
            let mut hosts =
                chart.ancestors(id).filter(|&host| chart[host].sub_chart.as_deref() == Some(sub_chart));
            hosts.any(|host| {
                state.label.strip_prefix(&*chart[host].label).and_then(|rest| rest.strip_prefix('.'))
                    == Some(name)
            })
        })
    }

    #[must_use]
    pub fn elapsed_of_built(self, node: usize, stopwatches: &[Nanos]) -> Duration {
        self.edition.states_of_build[node].map_or(Duration::ZERO, |state| self.elapsed(state, stopwatches))
    }

    pub(super) fn elapsed(self, state: StateId, stopwatches: &[Nanos]) -> Duration {
        let slot = self.edition.layout.stopwatches.binary_search(&state);
        slot.map_or(Duration::ZERO, |slot| Duration::from_nanos(stopwatches[slot].get()))
    }

    /// The compiled chart's positions for the active states. `None` if its nested enums cannot represent them.
    #[must_use]
    pub fn built_positions<const REGIONS: usize>(self) -> Option<[u16; REGIONS]> {
        let (Edition { chart, built, built_tree, states_of_build, .. }, mut positions) =
            (self.edition, [0; REGIONS]);
        let active = |old: StateId| states_of_build[old.0].filter(|&state| self.is_active(state));
        for (old, state) in built.ids().filter_map(|old| Some((old, active(old)?))) {
            let State { kind, parent, children, .. } = &built[old];
            let is_childless = !chart[state].children.iter().any(|&child| self.is_active(child));
            let has_its_children = match children.iter().filter(|&&child| active(child).is_some()).count() {
                0 => children.is_empty() || (is_childless && built.can_be_childless(old)),
                count => count == if *kind == Kind::Parallel { children.len() } else { 1 },
            };
            if !has_its_children || parent.is_some_and(|parent| active(parent).is_none()) {
                return None;
            }
            let node = &built_tree.nodes[old.0];
            positions[usize::from(node.region)] = node.first;
        }
        Some(positions)
    }

    /// Whether the state that has the build's `store` is active.
    #[must_use]
    pub const fn shows(self, store: usize) -> bool {
        matches!(self.edition.owners[store], Some(state) if self.is_active(state))
    }

    pub(super) fn holds_events(self, state: StateId) -> bool {
        self.is_active(state) && self.edition.chart[state].defers()
    }

    #[must_use]
    pub fn ending(self) -> Option<Ending> {
        let is_marked = |&ending: &model::Ending| self.has(MarkKind::Ended(ending).of(ROOT));
        let of_final = self.top_final().map(|end| self.edition.chart.ending_of(end));
        of_final.or_else(|| model::Ending::BOTH.into_iter().find(is_marked)).map(super::world::ending)
    }

    #[must_use]
    pub fn is_advancing(self) -> bool {
        let advances = |(id, state): (_, &State)| {
            !state.advance.is_empty() && self.hold(&Condition::is_under_way(id), &|_| None)
        };
        self.edition.layout.advances && self.active().any(advances) && self.ending().is_none()
    }

    /// Whether a tick needs a step though no timer is due.
    #[must_use]
    pub fn is_polling(self) -> bool {
        let is_tried = |each: &Transition| match each.arms.last() {
            _ if each.waits => self.has(MarkKind::Held(each.id).of(each.source)),
            Some(last) if each.is_eventless() && each.is_implied() => self.hold(&last.open_if, &|_| None),
            _ => each.is_eventless(),
        };
        let is_busy = |(id, state): (_, &State)| {
            let has_ended =
                || model::Ending::BOTH.into_iter().any(|ending| self.has(MarkKind::Ended(ending).of(id)));
            !state.during.is_empty()
                || state.transitions.iter().any(is_tried)
                || (state.is_tracked && has_ended() && !self.has(MarkKind::Handled.of(id)))
        };
        let is_in_line =
            |&(claim, _): &(&Transition, _)| self.has(MarkKind::InLine(claim.id).of(claim.source));
        self.ending().is_none()
            && (self.edition.chart.is_synchronous()
                || self.active().any(is_busy)
                || self.is_advancing()
                || self.edition.claims.iter().any(is_in_line))
    }

    /// The active states' transitions for the event with this number.
    pub(super) fn listeners(self, variant: usize) -> impl Iterator<Item = &'static Transition> {
        let name = self.edition.events.get(variant).copied().unwrap_or_default();
        self.active()
            .flat_map(|(_, state)| &state.transitions)
            .filter(move |transition| transition.hears(name))
    }

    /// Whether any of the active states' transitions for this event is switched on.
    #[must_use]
    pub fn awaits(self, variant: usize, is_on: &dyn Fn(usize) -> bool) -> bool {
        let hold =
            |conditions: &[Condition]| self.hold(conditions, &|switch| super::Answer::holds(is_on(switch)));
        self.listeners(variant)
            .any(|each| hold(&each.only_if) && each.arms.iter().any(|arm| hold(&arm.only_if)))
    }
}

/// The ids of the active states that also exist in the compiled chart.
pub fn active_ids<M: Shape>(chart: &M) -> impl Iterator<Item = M::Id> + Clone {
    shape::active(chart).filter_map(|node| shape::state(chart, node).id())
}
