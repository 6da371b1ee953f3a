//! A machine being rebuilt from a save. Even a damaged save loads to a valid set of active states. At worst the result
//! has *gaps*: missing children or regions, which the machine enters at its next step.

use core::ops::Range;

use super::done::is_complete;
use super::positions::{Positions, lineage};
use super::timers::{Claim, SavedTimer, TimerStart, Wait, claim};
use super::{ChartPlan, HistoryPlan};
use crate::Nanos;
use crate::chart::{Marks, Timers};
use crate::random::Stream;
use crate::save::misfit::{MisfitKind, Repairs};
use crate::save::wire::Name;
use crate::state::NodeKind;

/// The parts of a chart with `R` regions, `H` history slots, `T` timers and `M` bytes of marks.
pub struct Restored<'r, const R: usize, const H: usize, const T: usize, const M: usize> {
    pub(super) plan: &'static ChartPlan,
    pub(super) repairs: &'r mut Repairs,
    /// How many repairs cannot have caused a misfit in this chart: those made before it was read, and those to its
    /// histories.
    unrelated_repairs: usize,
    /// Whether the save was written by a chart with the same tree.
    pub(super) is_unchanged: bool,
    /// Whether the save's format says which states have had their `done`. Format 1 does not.
    pub(super) lists_done: bool,
    positions: [u16; R],
    pub(super) history: [u16; H],
    pub(super) marks: Marks<M>,
    /// Whether a patch has ended a task, whose `done` is still to be handled.
    pub has_new_endings: bool,
    /// Whether the save has a mark that the current chart lacks. If so, a gap may be due to a patch even if the tree is
    /// the same.
    pub(super) has_lost_marks: bool,
    timers: [Option<Claim>; T],
    saved_timers: usize,
    pub(super) waits: [Wait; T],
    /// For each timer, whether a `resume` may have been keeping its state when the save was written.
    may_be_kept: [bool; T],
    /// By region, the complete state whose `done` has been signalled. A region has at most one.
    pub(super) done: [Option<usize>; R],
    /// By purpose.
    pub streams: [Option<Stream>; 3],
}

impl<'r, const R: usize, const H: usize, const T: usize, const M: usize> Restored<'r, R, H, T, M> {
    pub(super) fn new(plan: &'static ChartPlan, repairs: &'r mut Repairs) -> Self {
        Self {
            plan,
            unrelated_repairs: repairs.count,
            repairs,
            is_unchanged: false,
            lists_done: false,
            positions: [0; R],
            history: [0; H],
            marks: Marks::NONE,
            has_new_endings: false,
            has_lost_marks: false,
            timers: [None; T],
            saved_timers: 0,
            waits: [Wait::None; T],
            may_be_kept: [false; T],
            done: [None; R],
            streams: [None; 3],
        }
    }

    fn configuration(&mut self) -> Positions<'_, fn(usize) -> Option<usize>> {
        Positions { nodes: self.plan.nodes, values: &mut self.positions, index_of: Some }
    }

    pub(crate) fn is_active(&self, node: usize) -> bool {
        let node = &self.plan.nodes[node];
        node.holds(self.positions[usize::from(node.region)])
    }

    /// Whether a `resume` keeps the state numbered `node`, which is not active.
    pub fn is_kept(&self, node: usize) -> bool {
        self.is_active(0)
            && !self.is_active(node)
            && self.plan.keeper_of(node, &|slot| self.history[slot]).is_some()
    }

    fn record<'a>(&'a mut self, history: &'a HistoryPlan) -> Positions<'a, impl Fn(usize) -> Option<usize>> {
        let nodes = self.plan.nodes;
        Positions { nodes, values: &mut self.history, index_of: move |region| history.slot_of(nodes, region) }
    }

    /// Notes that the save has a record for `history`, or for one that is gone.
    pub(super) fn begin_record(&mut self, history: Option<&HistoryPlan>) {
        let owner = history.map_or(0, |history| history.owner);
        self.allow_kept(owner..self.plan.nodes[owner].end.into());
        // A `resume` keeps its own state, which may have had no child.
        if let Some(resume) = history.filter(|history| history.resumes) {
            self.history[resume.slot] = self.plan.nodes[owner].first;
        }
    }

    fn allow_kept(&mut self, nodes: Range<usize>) {
        for (timer, may_be_kept) in self.plan.timers.iter().zip(&mut self.may_be_kept) {
            *may_be_kept |= nodes.contains(&timer.node);
        }
    }

    /// Makes the marks, and the states that each `resume` keeps, agree with the current chart.
    pub(super) fn settle_tasks(&mut self) {
        let (nodes, resumes) = (self.plan.nodes, self.plan.histories.iter().filter(|each| each.resumes));
        // A patch may have turned a history into a `resume` while its state was active.
        for resume in resumes.clone() {
            if self.is_active(resume.owner) {
                self.history[resume.slot..=resume.slot + resume.regions.len()].fill(0);
            }
        }
        self.settle_endings();
        // A region that a patch has added is kept with the others, so that its timers start with it.
        for resume in resumes {
            for node in resume.owner + 1..nodes[resume.owner].end.into() {
                let parent = usize::from(nodes[node].parent);
                if nodes[parent].kind == NodeKind::Parallel
                    && resume.holds(nodes, parent, &|slot| self.history[slot])
                    && !self.is_stopped(parent)
                {
                    self.record(resume).activate(node);
                }
            }
        }
    }

    /// Makes every `resume` forget `node`.
    fn forget(&mut self, node: usize) {
        for resume in self.plan.histories.iter().filter(|history| history.resumes) {
            let is_region = self.plan.nodes[node].first == 1;
            if (node..self.plan.nodes[node].end.into()).contains(&resume.owner) {
                self.history[resume.slot..=resume.slot + resume.regions.len()].fill(0);
            } else if resume.holds(self.plan.nodes, node, &|slot| self.history[slot]) {
                // A region cannot be left out of its parallel state.
                let outer = if is_region { self.plan.nodes[node].parent.into() } else { node };
                if outer == node { self.record(resume).deactivate(node) } else { self.forget(outer) }
            }
        }
    }

    pub(super) fn note(&mut self, kind: MisfitKind, name: Name) {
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

    /// Adds a state to what `history` remembers, unless the state is no longer inside the history's owner.
    pub(super) fn remember(&mut self, history: &HistoryPlan, name: &Name) {
        let nodes = self.plan.nodes;
        let Some(node) = self.plan.node_named(name) else {
            self.unrelated_repairs = self.unrelated_repairs.saturating_add(1);
            return self.note(MisfitKind::RememberedStateGone, name.clone());
        };
        self.allow_kept(node..node + 1);
        let is_child = |&state: &usize| state != 0 && usize::from(nodes[state].parent) == history.owner;
        if let Some(child) = lineage(nodes, node).find(is_child) {
            self.record(history).activate(if history.deep { node } else { child });
        }
    }

    /// The current chart's timer for the save's timer at index `place`.
    pub(crate) fn timer_at(&self, place: usize) -> Option<usize> {
        self.timers.iter().position(|claim| claim.is_some_and(|claim| claim.order == place + 1))
    }

    pub(super) fn claim_timer(&mut self, timer: &SavedTimer) {
        self.saved_timers = self.saved_timers.saturating_add(1);
        if let Some(node) = self.plan.node_named(&timer.0) {
            claim(self.plan, node, self.saved_timers, timer, &mut self.timers);
        }
    }

    /// Records that the `done` of `name` was signalled, unless a patch has since made `done` always leave that state.
    pub(super) fn note_done(&mut self, name: &Name, always_moved_on: bool) {
        let moves_on = |node| self.plan.done.iter().any(|done| done.node == node && done.always_moves_on);
        if let Some(node) = self.plan.node_named(name).filter(|&node| always_moved_on || !moves_on(node)) {
            self.done[usize::from(self.plan.nodes[node].region)] = Some(node);
        }
    }

    /// Which of [`ChartPlan::done`] are complete, though their `done` has never been signalled.
    pub fn owed_done<const N: usize>(&self) -> [bool; N] {
        let (nodes, is_active) = (self.plan.nodes, |node| self.is_active(node));
        core::array::from_fn(|index| {
            let Some(done) = self.plan.done.get(index) else { return false };
            let was_signalled =
                self.done.contains(&Some(done.node)) || !(self.lists_done || done.always_moves_on);
            !was_signalled && is_complete(nodes, done.node, &is_active)
        })
    }

    /// Deactivates the state numbered `node`, whose data cannot be made, so that its parent starts afresh.
    pub fn restart(&mut self, node: usize) {
        self.note(MisfitKind::DataMissing, Name::new(self.plan.nodes[node].name));
        if self.is_active(node) { self.configuration().deactivate(node) } else { self.forget(node) }
    }

    /// Widens each gap until it can be entered by default, and says whether there are any.
    pub fn settle_gaps(&mut self) -> bool {
        let (plan, mut has_gaps) = (self.plan, false);
        // Inner states come first, so that a gap that has widened is looked at again.
        for node in (0..plan.nodes.len()).rev() {
            if !self.configuration().is_gap(node) {
                continue;
            }
            let holder = if self.is_active(node) { node } else { plan.nodes[node].parent.into() };
            if self.is_childless(holder) {
                continue;
            }
            has_gaps = true;
            if self.is_unchanged && !self.has_lost_marks {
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
        if self.is_active(0) { self.history } else { [0; H] }.map(narrow)
    }

    /// The timers of the active states. Those that the save lacks are marked as not yet started.
    pub fn timers<const SLOT_NAMES: usize>(&mut self) -> Timers<SLOT_NAMES> {
        let (nodes, mut timers) = (self.plan.nodes, Timers::STOPPED);
        let is_end = |node: usize| nodes[node].parent == 0 && nodes[node].kind == NodeKind::Final;
        let is_finished =
            self.is_stopped(0) || (1..nodes.len()).any(|node| is_end(node) && self.is_active(node));
        for (index, timer) in self.plan.timers.iter().enumerate() {
            let runs = self.is_active(if timer.start == TimerStart::Exit { 0 } else { timer.node });
            if runs && !is_finished {
                timers.0[timer.slot] = self.time_for(index);
            } else if self.timers[index].is_some() && !self.may_be_kept[index] {
                self.note_if_first(MisfitKind::StateInactive, timer.node);
            }
        }
        timers
    }

    /// Like `timers`, for the states that a `resume` keeps.
    pub fn kept_timers<const SLOTS: usize>(&self) -> Timers<SLOTS> {
        let mut timers = Timers::STOPPED;
        for (index, timer) in self.plan.timers.iter().enumerate() {
            if let Some(slot) = timer.kept_slot.filter(|_| self.is_kept(timer.node)) {
                timers.0[slot] = self.time_for(index);
            }
        }
        timers
    }

    fn time_for(&self, index: usize) -> Nanos {
        let timer = &self.plan.timers[index];
        let saved = self.timers[index].map(|claim| claim.time_for(timer, self.waits[index]));
        match timer.start {
            TimerStart::Entry => saved.unwrap_or(Nanos::UNSTARTED),
            TimerStart::Failure if self.awaits_retry(timer.node) => {
                saved.filter(|&left| left != Nanos::NEVER).unwrap_or(Nanos::UNSTARTED)
            }
            TimerStart::Failure => Nanos::NEVER,
            TimerStart::Exit => saved.unwrap_or(Nanos::NEVER),
        }
    }
}

/// A position always fits the type that its chart chose for positions.
fn narrow<P: TryFrom<u16> + Default>(position: u16) -> P {
    P::try_from(position).unwrap_or_default()
}
