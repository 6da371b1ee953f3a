//! A machine being put together from a save. Whatever the save says, the result is possible: at
//! worst it has *gaps*, which the machine enters at its next step.

use super::done::is_complete;
use super::positions::{Positions, lineage};
use super::timers::{Claim, SavedTimer, claim};
use super::{ChartPlan, HistoryPlan};
use crate::Nanos;
use crate::chart::Timers;
use crate::random::Stream;
use crate::save::misfit::{MisfitKind, Repairs};
use crate::save::wire::Name;
use crate::state::NodeKind;

/// The parts of a chart with `R` regions, `H` history slots and `T` timers.
pub struct Restored<'r, const R: usize, const H: usize, const T: usize> {
    pub(super) plan: &'static ChartPlan,
    pub(super) repairs: &'r mut Repairs,
    /// How many repairs cannot explain a misfit in this chart: those before it, and its histories'.
    unrelated_repairs: usize,
    /// Whether the save was written by a chart with the same tree.
    pub(super) is_unchanged: bool,
    /// Whether the save's format says which states have had their `done`. Format 1 does not.
    pub(super) lists_done: bool,
    positions: [u16; R],
    history: [u16; H],
    timers: [Option<Claim>; T],
    saved_timers: usize,
    /// By region, the complete state whose `done` has been signalled. A region has at most one.
    done: [Option<usize>; R],
    /// By purpose.
    pub streams: [Option<Stream>; 3],
}

impl<'r, const R: usize, const H: usize, const T: usize> Restored<'r, R, H, T> {
    pub(super) fn new(plan: &'static ChartPlan, repairs: &'r mut Repairs) -> Self {
        Self {
            plan,
            unrelated_repairs: repairs.count,
            repairs,
            is_unchanged: false,
            lists_done: false,
            positions: [0; R],
            history: [0; H],
            timers: [None; T],
            saved_timers: 0,
            done: [None; R],
            streams: [None; 3],
        }
    }

    fn configuration(&mut self) -> Positions<'_, fn(usize) -> Option<usize>> {
        Positions { nodes: self.plan.nodes, values: &mut self.positions, index_of: Some }
    }

    fn note(&mut self, kind: MisfitKind, name: Name) {
        self.repairs.note(kind, self.plan.chart_name(), name);
    }

    /// Notes a misfit, unless an earlier one in this chart would explain it.
    fn note_if_first(&mut self, kind: MisfitKind, node: usize) {
        if self.repairs.count == self.unrelated_repairs {
            self.note(kind, Name::new(self.plan.nodes[node].name));
        }
    }

    pub(super) fn activate(&mut self, name: Name) {
        match self.plan.node_named(&name) {
            None => self.note(MisfitKind::StateGone, name),
            Some(node) if !self.configuration().activate(node) => {
                self.note(MisfitKind::StateInConflict, name)
            }
            Some(_) => {}
        }
    }

    /// Adds a state to a history's memory. It forgets one that is no longer its own.
    pub(super) fn remember(&mut self, history: &HistoryPlan, name: &Name) {
        let nodes = self.plan.nodes;
        let Some(node) = self.plan.node_named(name) else {
            self.unrelated_repairs = self.unrelated_repairs.saturating_add(1);
            return self.note(MisfitKind::RememberedStateGone, name.clone());
        };
        let is_child = |&state: &usize| state != 0 && usize::from(nodes[state].parent) == history.owner;
        if let Some(child) = lineage(nodes, node).find(is_child) {
            let index_of = |region| history.slot_of(nodes, region);
            Positions { nodes, values: &mut self.history, index_of }.activate(if history.deep {
                node
            } else {
                child
            });
        }
    }

    /// Today's timer for the one at `place` among the save's `timers`, counting from 0.
    pub(super) fn timer_at(&self, place: usize) -> Option<usize> {
        self.timers.iter().position(|claim| claim.is_some_and(|claim| claim.order == place + 1))
    }

    pub(super) fn claim_timer(&mut self, timer: &SavedTimer) {
        self.saved_timers = self.saved_timers.saturating_add(1);
        if let Some(node) = self.plan.node_named(&timer.0) {
            claim(self.plan, node, self.saved_timers, timer, &mut self.timers);
        }
    }

    /// Notes that `name` has had its `done`, unless that has since become the sure way out of it.
    pub(super) fn note_done(&mut self, name: &Name, always_moved_on: bool) {
        let moves_on = |node| self.plan.done.iter().any(|done| done.node == node && done.always_moves_on);
        if let Some(node) = self.plan.node_named(name).filter(|&node| always_moved_on || !moves_on(node)) {
            self.done[usize::from(self.plan.nodes[node].region)] = Some(node);
        }
    }

    /// Which of [`ChartPlan::done`] are complete, though their `done` has never been signalled.
    pub fn owed_done<const N: usize>(&self) -> [bool; N] {
        let nodes = self.plan.nodes;
        let is_active = |node: usize| nodes[node].holds(self.positions[usize::from(nodes[node].region)]);
        core::array::from_fn(|index| {
            let done = &self.plan.done[index];
            let was_signalled =
                self.done.contains(&Some(done.node)) || !(self.lists_done || done.always_moves_on);
            !was_signalled && is_complete(nodes, done.node, &is_active)
        })
    }

    /// Leaves out the state numbered `node`, whose data cannot be made.
    pub fn restart(&mut self, node: usize) {
        self.note(MisfitKind::DataMissing, Name::new(self.plan.nodes[node].name));
        self.configuration().deactivate(node);
    }

    /// Widens each gap until it can be entered by default, and says whether there are any.
    pub fn settle_gaps(&mut self) -> bool {
        let (plan, mut has_gaps) = (self.plan, false);
        // Inner states come first, so that a gap that has widened is looked at again.
        for node in (0..plan.nodes.len()).rev() {
            if !self.configuration().is_gap(node) {
                continue;
            }
            has_gaps = true;
            let is_active = self.configuration().is_active(node);
            let holder = if is_active { node } else { plan.nodes[node].parent.into() };
            if self.is_unchanged {
                self.note_if_first(MisfitKind::StateIncomplete, holder);
            }
            if plan.need_arguments.contains(&node) && holder != 0 {
                self.restart(holder);
                return self.settle_gaps() || has_gaps;
            }
        }
        has_gaps
    }

    /// The position of each region.
    pub fn positions<P: TryFrom<u16> + Default>(&self) -> [P; R] {
        self.positions.map(narrow)
    }

    /// What the histories have recorded.
    pub fn history<P: TryFrom<u16> + Default>(&self) -> [P; H] {
        let is_started = self.positions[0] != 0;
        self.history.map(|position| narrow(if is_started { position } else { 0 }))
    }

    /// The timers of the active states. Those that the save lacks are marked as not yet started.
    pub fn timers<const SLOT_NAMES: usize>(&mut self) -> Timers<SLOT_NAMES> {
        let (nodes, mut timers) = (self.plan.nodes, Timers::STOPPED);
        let is_end = |node: usize| nodes[node].parent == 0 && nodes[node].kind == NodeKind::Final;
        let is_finished = (1..nodes.len()).any(|node| is_end(node) && self.configuration().is_active(node));
        for (timer, claim) in self.plan.timers.iter().zip(self.timers) {
            if self.configuration().is_active(timer.node) && !is_finished {
                timers.0[timer.slot] = claim.map_or(Nanos::UNSTARTED, |claim| claim.time_for(timer));
            } else if claim.is_some() {
                self.note_if_first(MisfitKind::StateInactive, timer.node);
            }
        }
        timers
    }
}

/// A position always fits the type that its chart chose for positions.
fn narrow<P: TryFrom<u16> + Default>(position: u16) -> P {
    P::try_from(position).unwrap_or_default()
}
