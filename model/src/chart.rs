//! `Chart`, the root of the model, and queries on its tree of states.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::code::{CHART_DATA, Call, ROOT, StateId, StoreId};
use crate::name::{Name, Text, TypeId};
use crate::state::{History, Kind, State, Store};
use crate::transition::{Arm, HistoryId, Signal, SignalKind, Target, Transition, TransitionId, Variant};

/// A chart with every name resolved.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// The name of the chart that it is derived from.
    pub base: Option<Text>,
    /// The length of the longest chain of bases and sub-charts that it is built from.
    pub generation: usize,
    pub semantics: Semantics,
    pub limits: Limits,
    pub events: Option<Events>,
    /// The name of the context variable in the chart's guards and actions.
    pub context: Option<Name>,
    /// All states in document order. The first is the root, which stands for the chart itself.
    pub states: Vec<State>,
    pub histories: Vec<History>,
    pub stores: Vec<Store>,
}

#[derive(Clone, Debug)]
pub struct Events {
    pub ty: TypeId,
    /// `None` for an enum that no chart declares, whose names only rustc can check.
    pub names: Option<EventNames>,
}

/// An event enum's name, and those of its variants.
#[derive(Clone, Debug)]
pub struct EventNames {
    pub name: Text,
    pub variants: Vec<Text>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Semantics {
    #[default]
    Scxml,
    Statemate {
        is_synchronous: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The most steps that may be taken at one instant.
    pub steps: usize,
    /// The most events that may wait in the queue at once.
    pub queue: usize,
    /// The most deferred events that may be held at once.
    pub deferred: usize,
    /// The most events from `send!` that may be pending at once.
    pub sent: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 256, queue: 32, deferred: 8, sent: 8 }
    }
}

/// An iterator over a range of consecutive state ids.
#[derive(Clone)]
pub struct States {
    next: usize,
    end: usize,
}

impl Iterator for States {
    type Item = StateId;

    fn next(&mut self) -> Option<StateId> {
        self.next += 1;
        if self.next <= self.end { Some(StateId(self.next - 1)) } else { None }
    }
}

impl DoubleEndedIterator for States {
    fn next_back(&mut self) -> Option<StateId> {
        if self.next >= self.end {
            return None;
        }
        self.end -= 1;
        Some(StateId(self.end))
    }
}

/// A state and then its ancestors, innermost first.
#[derive(Clone)]
pub struct Lineage<'a> {
    chart: &'a Chart,
    next: Option<StateId>,
}

impl Iterator for Lineage<'_> {
    type Item = StateId;

    fn next(&mut self) -> Option<StateId> {
        let state = self.next?;
        self.next = self.chart[state].parent;
        Some(state)
    }
}

impl Chart {
    pub fn name(&self) -> &Name {
        &self[ROOT].name
    }

    pub fn is_synchronous(&self) -> bool {
        self.semantics == Semantics::Statemate { is_synchronous: true }
    }

    /// The chart itself and then its states, in document order.
    pub fn ids(&self) -> States {
        States { next: 0, end: self.states.len() }
    }

    /// `state` and its descendants, in document order.
    pub fn subtree(&self, state: StateId) -> States {
        States { next: state.0, end: self[state].end.0 }
    }

    pub fn descendants(&self, state: StateId) -> States {
        States { next: state.0 + 1, end: self[state].end.0 }
    }

    pub fn lineage(&self, state: StateId) -> Lineage<'_> {
        Lineage { chart: self, next: Some(state) }
    }

    pub fn ancestors(&self, state: StateId) -> Lineage<'_> {
        Lineage { chart: self, next: self[state].parent }
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        outer.0 <= inner.0 && inner.0 < self[outer].end.0
    }

    /// Whether `target` lies strictly inside `outer`. A history lies inside its owner.
    pub fn encloses(&self, outer: StateId, target: &Target) -> bool {
        self.contains(outer, target.state) && (target.state != outer || target.history.is_some())
    }

    /// The innermost state that contains both.
    pub fn common_ancestor(&self, one: StateId, other: StateId) -> StateId {
        self.lineage(one).find(|&state| self.contains(state, other)).unwrap_or(ROOT)
    }

    /// The child of `outer` that contains `inner`.
    pub fn child_towards(&self, outer: StateId, mut inner: StateId) -> Option<StateId> {
        while self[inner].parent? != outer {
            inner = self[inner].parent?;
        }
        Some(inner)
    }

    /// Whether `state` is the chart itself, or a child of a parallel state.
    pub fn is_region(&self, state: StateId) -> bool {
        self[state].parent.is_none_or(|parent| self[parent].kind == Kind::Parallel)
    }

    /// The region that `state` is or lies in.
    pub fn region_of(&self, mut state: StateId) -> StateId {
        while !self.is_region(state) {
            state = self[state].parent.unwrap_or(ROOT);
        }
        state
    }

    /// The final states directly inside `state`.
    pub fn finals_of(&self, state: StateId) -> Vec<StateId> {
        let mut finals = Vec::new();
        for &child in &self[state].children {
            if self[child].kind == Kind::Final {
                finals.push(child);
            }
        }
        finals
    }

    /// Every transition, in the order of their ids.
    pub fn transitions(&self) -> Vec<&Transition> {
        let mut all = Vec::new();
        for state in &self.states {
            all.extend(&state.transitions);
        }
        all
    }

    /// Every mention of a variant in a pattern.
    pub fn heard_variants(&self) -> Vec<&Variant> {
        let mut variants = Vec::new();
        for transition in self.transitions() {
            for case in transition.cases() {
                variants.extend(case);
            }
        }
        variants
    }

    pub fn transition_mut(&mut self, id: TransitionId) -> &mut Transition {
        let source = self[id].source;
        let first = self[source].first_transition;
        &mut self[source].transitions[id.0 - first.0]
    }

    /// Each signal that some transition waits for, once and in order.
    pub fn awaited_signals(&self) -> Vec<Signal> {
        let mut signals = Vec::new();
        for state in self.descendants(ROOT) {
            if self[state].is_tracked {
                signals.push(Signal { kind: SignalKind::Done, state });
            }
        }
        for transition in self.transitions() {
            if let Some(signal) = transition.signal()
                && let Err(place) = signals.binary_search(&signal)
            {
                signals.insert(place, signal);
            }
        }
        signals
    }

    /// Whether `signal` is among the `awaited_signals`.
    pub fn awaits(&self, signal: Signal) -> bool {
        let is_of_task =
            signal.kind == SignalKind::Done && signal.state != ROOT && self[signal.state].is_tracked;
        is_of_task
            || self
                .states
                .iter()
                .flat_map(|state| &state.transitions)
                .any(|each| each.signal() == Some(signal))
    }

    /// Every store but the chart data.
    pub fn state_stores(&self) -> impl Iterator<Item = StoreId> + use<> {
        (1..self.stores.len()).map(StoreId)
    }

    /// The stores that are created when `state` is entered.
    pub fn stores_of(&self, state: StateId) -> &[StoreId] {
        match &self[state].stores[..] {
            [CHART_DATA, others @ ..] => others,
            all => all,
        }
    }

    /// The store of `state` that holds its arguments.
    pub fn arguments_of(&self, state: StateId) -> Option<StoreId> {
        self.stores_of(state).iter().find(|&&store| !self[store].arguments().is_empty()).copied()
    }

    pub fn takes_arguments(&self, state: StateId) -> bool {
        self.arguments_of(state).is_some()
    }

    /// The calls that entering and leaving `state` make.
    pub fn entry_and_exit_calls(&self, id: StateId) -> Vec<&Call> {
        let (state, mut calls) = (&self[id], Vec::new());
        for &store in self.stores_of(id) {
            for field in &self[store].fields {
                calls.extend(&field.value);
            }
        }
        calls.extend(&state.entry);
        calls.extend(&state.initial_action);
        for &history in &state.histories {
            calls.extend(&self[history].default_action);
        }
        calls.extend(&state.exit);
        calls
    }

    /// Every call that a running machine makes.
    pub fn calls(&self) -> Vec<&Call> {
        let mut calls = Vec::new();
        for id in self.ids() {
            calls.append(&mut self.entry_and_exit_calls(id));
            calls.extend(&self[id].during);
            calls.extend(&self[id].advance);
            for amounts in [&self[id].scores, &self[id].margins] {
                amounts.iter().for_each(|amount| calls.push(&amount.call));
            }
            for transition in &self[id].transitions {
                calls.append(&mut transition.calls());
            }
        }
        calls
    }

    /// Visits every call that a running machine makes, and the calls that initialise the chart data.
    pub fn for_each_call(&mut self, visit: &mut dyn FnMut(&mut Call)) {
        for state in &mut self.states {
            for calls in [
                &mut state.entry[..],
                &mut state.exit,
                &mut state.during,
                &mut state.advance,
                state.initial_action.as_mut_slice(),
            ] {
                calls.iter_mut().for_each(&mut *visit);
            }
            for amounts in [&mut state.scores, &mut state.margins] {
                amounts.iter_mut().for_each(|amount| visit(&mut amount.call));
            }
            for transition in &mut state.transitions {
                transition.for_each_call(visit);
            }
        }
        for history in &mut self.histories {
            history.default_action.as_mut_slice().iter_mut().for_each(&mut *visit);
        }
        for store in &mut self.stores {
            for field in &mut store.fields {
                field.value.as_mut_slice().iter_mut().for_each(&mut *visit);
            }
        }
    }

    /// Visits every mention of a Rust type.
    pub fn for_each_type(&mut self, visit: &mut dyn FnMut(&mut TypeId)) {
        if let Some(events) = &mut self.events {
            visit(&mut events.ty);
        }
        self.for_each_call(&mut |call| visit(&mut call.owner));
        for store in &mut self.stores {
            visit(&mut store.ty);
            store.arguments_ty.as_mut_slice().iter_mut().for_each(&mut *visit);
            for field in &mut store.fields {
                field.ty.as_mut_slice().iter_mut().for_each(&mut *visit);
            }
        }
    }

    /// Whether `arm` belongs to a `when` or `always` and leads into its source's descendants. Such a transition *rests*
    /// (is disabled) while all the arm's targets are active.
    pub fn rests(&self, transition: &Transition, arm: &Arm) -> bool {
        let source = transition.source;
        let is_below = |target: &Target| target.state != source && self.contains(source, target.state);
        let leads_inside = !arm.restarts && !arm.targets.is_empty() && arm.targets.iter().all(is_below);
        transition.is_eventless() && transition.may_rest && leads_inside
    }

    pub fn ever_rests(&self, transition: &Transition) -> bool {
        transition.arms.iter().any(|arm| self.rests(transition, arm))
    }

    /// The targets of a history that has recorded nothing yet. An empty list means the first child.
    pub fn history_default(&self, history: HistoryId) -> &[Target] {
        let History { owner, default, .. } = &self[history];
        if !default.is_empty() {
            return default;
        }
        match &self[*owner].initial[..] {
            [Target { state, history: Some(initial), .. }] if state == owner => &self[*initial].default,
            initial => initial,
        }
    }

    /// The name of the state or history that `target` names.
    pub fn name_of(&self, target: &Target) -> &Name {
        match target.history {
            Some(history) => &self[history].name,
            None => &self[target.state].name,
        }
    }

    /// The label of the state or history that `target` names, as saves and traces spell it.
    pub fn label_of(&self, target: &Target) -> &Text {
        match target.history {
            Some(history) => &self[history].label,
            None => &self[target.state].label,
        }
    }
}

impl Index<StateId> for Chart {
    type Output = State;

    fn index(&self, id: StateId) -> &State {
        &self.states[id.0]
    }
}

impl IndexMut<StateId> for Chart {
    fn index_mut(&mut self, id: StateId) -> &mut State {
        &mut self.states[id.0]
    }
}

impl Index<HistoryId> for Chart {
    type Output = History;

    fn index(&self, id: HistoryId) -> &History {
        &self.histories[id.0]
    }
}

impl Index<StoreId> for Chart {
    type Output = Store;

    fn index(&self, id: StoreId) -> &Store {
        &self.stores[id.0]
    }
}

impl Index<TransitionId> for Chart {
    type Output = Transition;

    fn index(&self, id: TransitionId) -> &Transition {
        let after = self.states.partition_point(|state| state.first_transition <= id);
        let source = &self.states[after - 1];
        &source.transitions[id.0 - source.first_transition.0]
    }
}
