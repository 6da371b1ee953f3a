//! A chart with every name resolved, and the user's Rust lifted out into functions.
//!
//! The structure refers to that Rust only through [`Call`]s, which say what a function needs and
//! nothing about how a machine is laid out.

mod call;
mod domain;
mod entry_path;
mod names;
mod renumber;
mod structs;
mod transition;

use std::iter::successors;
use std::ops::{Index, IndexMut};

use proc_macro2::{Ident, TokenStream};

pub use super::tree::{Events, Header, Kind, Semantics};
use crate::syntax::attributes::Attributes;
pub use call::*;
pub use entry_path::{Heading, Inside};
pub use names::field_variable;
pub use renumber::Renumbering;
pub use transition::*;

/// States are numbered in document order, so a state's descendants follow it without a gap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateId(pub usize);

/// The chart itself.
pub const ROOT: StateId = StateId(0);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct HistoryId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoreId(pub usize);

/// The store of the chart itself, which lasts as long as the machine.
pub const CHART_DATA: StoreId = StoreId(0);

#[derive(Clone)]
pub struct Chart {
    pub header: Header,
    pub states: Vec<State>,
    pub histories: Vec<History>,
    pub stores: Vec<Store>,
    /// Its base and its sub-charts, but not theirs.
    pub sources: Vec<Source>,
    /// The functions and structs that hold the user's Rust and data.
    pub items: TokenStream,
}

/// A chart whose states were copied into this one.
#[derive(Clone)]
pub struct Source {
    pub ty: TokenStream,
    /// The label that each of its states has here, unless an edit has removed the state.
    pub labels: Vec<String>,
}

#[derive(Clone)]
pub struct State {
    pub attributes: Attributes,
    pub may_be_unreachable: bool,
    pub kind: Kind,
    pub name: Ident,
    /// What `name()` and saves call it.
    pub label: String,
    pub former_labels: Vec<String>,
    /// Its name without the prefixes of the sub-charts around it.
    pub short_name: Ident,
    /// The edit or rule that made it.
    pub made_by: Option<String>,
    /// The name of the chart inside it.
    pub sub_chart: Option<String>,
    pub parent: Option<StateId>,
    pub children: Vec<StateId>,
    /// The first state after its descendants.
    pub end: StateId,
    pub histories: Vec<HistoryId>,
    /// Empty for the first child.
    pub initial: Vec<Target>,
    pub initial_action: Option<Call>,
    pub stores: Vec<StoreId>,
    pub entry: Vec<Call>,
    pub exit: Vec<Call>,
    pub during: Vec<Call>,
    pub transitions: Vec<Transition>,
}

impl State {
    /// Whether exactly one of its children is active while it is.
    pub fn is_compound(&self) -> bool {
        self.kind == Kind::State && !self.children.is_empty()
    }

    pub fn timers(&self) -> impl Iterator<Item = Timer<'_>> {
        self.transitions
            .iter()
            .filter_map(|transition| Some(Timer { transition, delay: transition.delay()? }))
    }

    pub fn defers(&self) -> bool {
        self.transitions.iter().any(|transition| transition.defers)
    }
}

/// A struct of data that is made when its state is entered.
#[derive(Clone)]
pub struct Store {
    pub state: StateId,
    pub ty: TokenStream,
    /// The struct of those fields that are arguments.
    pub arguments_ty: Option<TokenStream>,
    /// Whether the structs have a field that only uses generic parameters.
    pub has_marker: bool,
    /// Whether it is the chart data of the sub-chart in its state.
    pub is_of_sub_chart: bool,
    /// The chart that declares its struct.
    pub origin: Ident,
    /// What that struct derives.
    pub derives: Vec<String>,
    pub fields: Vec<Field>,
}

impl Store {
    pub fn arguments(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_argument)
    }
}

#[derive(Clone)]
pub struct Field {
    pub attributes: Attributes,
    pub name: Ident,
    /// Known to other charts only for chart data.
    pub ty: Option<TokenStream>,
    pub is_saved: bool,
    pub is_argument: bool,
    /// Gives its first value, unless it is an argument.
    pub value: Option<Call>,
}

#[derive(Clone)]
pub struct History {
    pub name: Ident,
    pub label: String,
    pub former_labels: Vec<String>,
    pub was: Vec<Ident>,
    pub owner: StateId,
    pub deep: bool,
    /// Empty for the owner's own default.
    pub default: Vec<Target>,
    pub default_action: Option<Call>,
}

impl Chart {
    pub fn new(header: Header) -> Self {
        Self {
            header,
            states: Vec::new(),
            histories: Vec::new(),
            stores: Vec::new(),
            sources: Vec::new(),
            items: TokenStream::new(),
        }
    }

    /// Notes that `copies` are the states of the chart `ty`, in its order and without its root.
    pub fn add_source(&mut self, ty: &TokenStream, copies: &[State]) {
        let labels = copies.iter().map(|state| state.label.clone()).collect();
        self.sources.push(Source { ty: ty.clone(), labels });
    }

    pub fn for_each_call(&mut self, visit: &mut impl FnMut(&mut Call)) {
        for state in &mut self.states {
            let blocks = state.entry.iter_mut().chain(&mut state.exit).chain(&mut state.during);
            blocks.chain(&mut state.initial_action).for_each(&mut *visit);
            state.transitions.iter_mut().for_each(|transition| transition.for_each_call(visit));
        }
        self.histories.iter_mut().flat_map(|history| &mut history.default_action).for_each(&mut *visit);
        self.stores
            .iter_mut()
            .flat_map(|store| &mut store.fields)
            .flat_map(|field| &mut field.value)
            .for_each(visit);
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        (0..self.states.len()).map(StateId)
    }

    /// `state` and its descendants, in document order.
    pub fn subtree(&self, state: StateId) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        (state.0..self[state].end.0).map(StateId)
    }

    /// `state` and then its ancestors, innermost first.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        successors(Some(state), |&state| self[state].parent)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        (outer..self[outer].end).contains(&inner)
    }

    /// Whether `target` lies strictly inside `outer`. A history lies inside its owner.
    pub fn encloses(&self, outer: StateId, target: &Target) -> bool {
        self.contains(outer, target.state) && (target.state != outer || target.history.is_some())
    }

    /// The child of `outer` that contains `inner`.
    pub fn child_towards(&self, outer: StateId, inner: StateId) -> Option<StateId> {
        self.lineage(inner).find(|&state| self[state].parent == Some(outer))
    }

    pub fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.states.iter().flat_map(|state| &state.transitions)
    }

    /// Every store but the chart data.
    pub fn state_stores(&self) -> impl Iterator<Item = StoreId> + use<> {
        (1..self.stores.len()).map(StoreId)
    }

    /// The stores that entering `state` makes.
    pub fn stores_of(&self, state: StateId) -> impl Iterator<Item = StoreId> {
        self[state].stores.iter().copied().filter(|&store| store != CHART_DATA)
    }

    /// The store of `state` that holds its arguments.
    pub fn arguments_of(&self, state: StateId) -> Option<StoreId> {
        self.stores_of(state).find(|&store| self[store].arguments().next().is_some())
    }

    pub fn takes_arguments(&self, state: StateId) -> bool {
        self.arguments_of(state).is_some()
    }

    /// The calls that entering and leaving `state` make.
    pub fn entry_and_exit_calls(&self, state: StateId) -> impl Iterator<Item = &Call> {
        let values =
            self.stores_of(state).flat_map(|store| &self[store].fields).flat_map(|field| &field.value);
        let defaults = self[state].histories.iter().flat_map(|&history| &self[history].default_action);
        values
            .chain(&self[state].entry)
            .chain(&self[state].initial_action)
            .chain(defaults)
            .chain(&self[state].exit)
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let own = self.ids().flat_map(|state| self.entry_and_exit_calls(state).chain(&self[state].during));
        own.chain(self.transitions().flat_map(Transition::calls))
    }

    /// The arms of an eventless transition that lead into its source's descendants. While the
    /// targets of one are active, the transition is off.
    pub fn resting_arms<'a>(&'a self, transition: &'a Transition) -> impl Iterator<Item = &'a Arm> {
        let is_eventless = matches!(transition.trigger, Trigger::Eventless) && transition.rests;
        let is_below = |target: &Target| {
            target.state != transition.source && self.contains(transition.source, target.state)
        };
        let arms = transition.arms.iter().filter(move |_| is_eventless);
        arms.filter(move |arm| !arm.restarts && !arm.targets.is_empty() && arm.targets.iter().all(is_below))
    }

    /// Where a history leads before it has recorded anything. Empty for the first child.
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
