//! Enters states: towards explicit targets, by default, through a history, or from what a `resume` has kept.

use core::time::Duration;

use super::claims::Asking;
use super::decisions::Choice;
use super::machine::Machine;
use super::world::{Data, Deed, Detail, Lack, Note, Occasion, World};
use crate::code::{ROOT, StateId, StoreId};
use crate::mark::{Life, MarkKind};
use crate::route::{Arrival, Entry};
use crate::state::{Field, Kind};
use crate::task::{Ending, Flow, Gate, Verb};
use crate::transition::{HistoryId, SignalKind, Stream};

impl<W: World> Machine<'_, W> {
    pub fn start(&mut self) {
        self.enter_by_default(ROOT);
    }

    pub fn enter_inside(&mut self, outer: StateId, entry: &Entry) {
        let chart = self.chart;
        match entry {
            Entry::Default => {
                self.run_all(chart[outer].initial_action.as_slice(), &Occasion::new(Stream::Steps));
                self.enter_inside(outer, &chart.default_entry(outer));
            }
            Entry::History(history) => self.restore(*history),
            Entry::Children(arrivals) => arrivals.iter().for_each(|arrival| self.arrive(arrival)),
            Entry::Choice => match self.choose(outer) {
                Choice::Child(index) => self.enter_by_default(chart.steps_of(outer)[index]),
                _ if chart[outer].reconsiders.is_some() => self.set(MarkKind::Idle.of(outer)),
                _ => self.end(outer, Ending::Failure, true),
            },
            Entry::End(ending) => self.end(outer, *ending, true),
        }
    }

    pub fn enter_by_default(&mut self, state: StateId) {
        self.enter(state, false);
        self.enter_inside(state, &Entry::Default);
    }

    fn arrive(&mut self, arrival: &Arrival) {
        if !self.admits(arrival.state, arrival.gate, self.is_kept(arrival)) {
            return;
        }
        match arrival.resume(self.chart).map(|resume| self.memory.histories[resume.0].clone()) {
            Some(Some(was_active)) => {
                self.join_parent(arrival.state);
                self.resume(arrival.state, &was_active);
            }
            Some(None) => self.enter_by_default(arrival.state),
            None => {
                self.enter(arrival.state, arrival.named_by.is_some_and(|target| target.is_retry));
                self.enter_inside(arrival.state, &arrival.inside);
            }
        }
    }

    fn is_kept(&self, arrival: &Arrival) -> bool {
        arrival.resume(self.chart).is_some_and(|resume| self.memory.histories[resume.0].is_some())
    }

    /// Whether `state` may be entered. If not, this enters what takes its place.
    fn admits(&mut self, state: StateId, gate: Gate, resumes: bool) -> bool {
        let (chart, parent) = (self.chart, self.chart[state].parent.unwrap_or(ROOT));
        let asking = Asking { resumes, ..Asking::default() };
        let Some(clause) = self.refusal(state, gate, Stream::Steps, asking) else {
            return true;
        };
        self.forget_kept(state);
        let routes = chart.else_of(clause).map(|requires| requires.routes()).unwrap_or_default();
        match (routes.into_iter().find(|route| self.hold(&route.arm().only_if)), chart[parent].flow) {
            (Some(route), _) => {
                self.world.detail(Detail::Begun(route));
                if let Some(Verb::End { .. }) = route.arm().verb {
                    self.exit(route.exit());
                }
                self.act(route, None);
                self.enter_targets(route);
            }
            (None, Flow::Select) => self.enter_inside(parent, &Entry::Choice),
            (None, _) => self.end(parent, Ending::Failure, true),
        }
        false
    }

    fn restore(&mut self, id: HistoryId) {
        let (chart, history) = (self.chart, &self.chart[id]);
        let Some(was_active) = self.memory.histories[id.0].clone() else {
            self.run_all(history.default_action.as_slice(), &Occasion::new(Stream::Steps));
            return self.enter_inside(history.owner, &chart.entry_without_memory(id));
        };
        let enter = if history.deep { Self::enter_deeply } else { Self::enter_shallowly };
        self.enter_recorded(history.owner, &was_active, false, enter);
    }

    fn enter_shallowly(&mut self, state: StateId, _: &[bool]) {
        self.enter_by_default(state);
    }

    fn enter_deeply(&mut self, state: StateId, was_active: &[bool]) {
        self.enter(state, false);
        self.enter_recorded(state, was_active, false, Self::enter_deeply);
    }

    /// Calls `enter` on the children of `outer` that were active. If none was, it starts by default.
    fn enter_recorded(
        &mut self,
        outer: StateId,
        was_active: &[bool],
        resumes: bool,
        enter: fn(&mut Self, StateId, &[bool]),
    ) {
        let children = &self.chart[outer].children;
        if !children.iter().any(|child| was_active[child.0]) {
            return self.enter_inside(outer, &Entry::Default);
        }
        // A region that a newer version of the chart has added is missing from the record.
        let is_parallel = self.chart[outer].kind == Kind::Parallel;
        for &child in children.iter().filter(|child| is_parallel || was_active[child.0]) {
            if self.admits(child, Gate::Requires, resumes) {
                enter(self, child, was_active);
            }
        }
    }

    /// Enters `id` with the data, marks and timers that it had.
    fn resume(&mut self, id: StateId, was_active: &[bool]) {
        let (chart, state) = (self.chart, &self.chart[id]);
        let claims = chart.claims_of(id);
        if state.restarts || !claims.iter().all(|claim| self.tell_pool(claim, Deed::Compare)) {
            self.forget_kept(id);
            return self.enter_by_default(id);
        }
        claims.iter().for_each(|claim| _ = self.tell_pool(claim, Deed::Take));
        self.memory.is_active[id.0] = true;
        self.world.note(Note::Entered(id));
        for &store in chart.stores_of(id) {
            if self.world.lack(store) == Lack::All {
                self.make(store, &|_| true);
            }
        }
        self.run_all(&state.entry, &Occasion::new(Stream::Steps));
        for transition in state.transitions.iter().filter(|transition| !transition.is_cooldown()) {
            self.memory.timers[transition.id.0] = self.memory.kept_timers[transition.id.0];
        }
        self.start_added_timers(id);
        self.signal(SignalKind::Entered, id);
        self.signal_if_unhandled(id);
        if !self.has(MarkKind::Stopped.of(id)) {
            self.enter_recorded(id, was_active, true, Self::resume);
        }
        if let Some(resume) = chart.resume_of(id) {
            self.memory.histories[resume.0] = None;
        }
    }

    /// Drops what the `resume`s at and inside `outer` have kept.
    pub fn forget_kept(&mut self, outer: StateId) {
        for resume in self.chart.subtree(outer).filter_map(|state| self.chart.resume_of(state)) {
            self.memory.histories[resume.0] = None;
        }
    }

    /// Enters `id` afresh, but not its children.
    fn enter(&mut self, id: StateId, is_retry: bool) {
        let (chart, state, occasion) = (self.chart, &self.chart[id], Occasion::new(Stream::Steps));
        self.memory.is_active[id.0] = true;
        self.memory.elapsed[id.0] = Duration::ZERO;
        self.reset_marks(id, is_retry);
        if !chart.stores_of(id).is_empty() {
            self.forget_kept(id);
        } else if let Some(resume) = chart.resume_of(id) {
            self.memory.histories[resume.0] = None;
        }
        if id != ROOT {
            self.world.note(Note::Entered(id));
        }
        chart.stores_of(id).iter().for_each(|&store| self.make(store, &|_| true));
        self.run_all(&state.entry, &occasion);
        for transition in state.transitions.iter().filter(|transition| transition.starts_at_entry()) {
            self.start_timer(transition);
        }
        self.signal(SignalKind::Entered, id);
        if let (Kind::Final, Some(parent)) = (state.kind, state.parent) {
            self.complete(parent, id);
        }
    }

    /// Gives a value to each field of `store` that `is_wanted`.
    pub fn make(&mut self, store: StoreId, is_wanted: &dyn Fn(&Field) -> bool) {
        let chart = self.chart;
        self.world.detail(Detail::Making(store));
        for (index, field) in chart[store].fields.iter().enumerate().filter(|(_, field)| is_wanted(field)) {
            if let Some(claim) = chart.claim_for(chart[store].state, field) {
                self.tell_pool(claim, Deed::Take);
            }
            let makes = Some(Data::Field(store, index));
            self.run_all(field.value.as_slice(), &Occasion { makes, ..Occasion::new(Stream::Steps) });
        }
        self.world.detail(Detail::Made(store));
    }

    fn reset_marks(&mut self, id: StateId, is_retry: bool) {
        let retries = MarkKind::Retries.of(id);
        let count = if is_retry { self.count(retries) } else { 0 };
        self.clear_all(Life::State(id));
        self.memory.marks.extend(core::iter::repeat_n(retries, count));
        self.join_parent(id);
    }

    /// Updates the marks when `id` becomes its parent's active child: reopens the parent, and marks a choice as tried.
    fn join_parent(&mut self, id: StateId) {
        if let Some(parent) = self.chart[id].parent {
            self.reopen(parent);
        }
        if self.chart.flow_around(id) == Flow::Select {
            self.set(MarkKind::Tried.of(id));
        }
    }

    /// Ends `parent` or signals its `done`, once its final state `end` has been entered.
    fn complete(&mut self, parent: StateId, end: StateId) {
        let chart = self.chart;
        let Some(grandparent) = chart[parent].parent else {
            self.run_all(&chart[end].exit, &Occasion::new(Stream::Steps));
            return self.finish();
        };
        if chart[parent].is_tracked {
            return self.end(parent, chart.ending_of(end), false);
        }
        self.signal(SignalKind::Done, parent);
        if chart[grandparent].kind == Kind::Parallel && self.is_done(grandparent) {
            self.signal(SignalKind::Done, grandparent);
        }
    }
}
