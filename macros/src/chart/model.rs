//! A chart with every name resolved, and the user's Rust lifted out into functions.
//!
//! The structure refers to that Rust only through [`Call`]s, which say what a function needs and
//! nothing about how a machine is laid out.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use proc_macro2::{Ident, Span, TokenStream};

pub use super::tree::{Header, Kind, Variant};
use crate::syntax::attributes::Attributes;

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

pub struct Chart {
    pub header: Header,
    pub states: Vec<State>,
    pub histories: Vec<History>,
    pub stores: Vec<Store>,
    /// The functions that hold the user's Rust.
    pub functions: Vec<Function>,
}

pub struct State {
    pub attributes: Attributes,
    pub may_be_unreachable: bool,
    pub kind: Kind,
    pub name: Ident,
    /// What `name()` and saves call it.
    pub label: String,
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

    pub fn awaits_completion(&self) -> bool {
        let is_done = |transition: &Transition| matches!(transition.trigger, Trigger::Done);
        self.transitions.iter().any(is_done)
    }

    pub fn timers(&self) -> impl Iterator<Item = Timer<'_>> {
        self.transitions.iter().filter_map(|transition| match &transition.trigger {
            Trigger::Timer { delay, repeats, text } => {
                Some(Timer { transition, delay, repeats: *repeats, text })
            }
            _ => None,
        })
    }
}

/// A struct of data that is made when its state is entered.
pub struct Store {
    pub state: StateId,
    pub fields: Vec<Field>,
}

impl Store {
    pub fn arguments(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.is_argument)
    }
}

pub struct Field {
    pub attributes: Attributes,
    pub name: Ident,
    pub ty: TokenStream,
    pub is_saved: bool,
    pub is_argument: bool,
    /// Gives its first value, unless it is an argument.
    pub value: Option<Call>,
}

pub struct History {
    pub name: Ident,
    pub was: Vec<Ident>,
    pub owner: StateId,
    pub deep: bool,
    /// Empty for the owner's own default.
    pub default: Vec<Target>,
    pub default_action: Option<Call>,
}

#[derive(Clone)]
pub struct Target {
    /// For a history, its owner.
    pub state: StateId,
    pub history: Option<HistoryId>,
    pub arguments: Option<Call>,
    pub span: Span,
}

pub struct Transition {
    pub span: Span,
    pub source: StateId,
    pub trigger: Trigger,
    /// Tests the event's payload too.
    pub guard: Option<Call>,
    /// Whether the user wrote a guard.
    pub is_guarded: bool,
    /// Gives the weights of a `one_of`.
    pub weights: Option<Call>,
    pub arms: Vec<Arm>,
    pub action: Option<Call>,
    /// Whether [`Chart::resting_arms`] applies to it.
    pub rests: bool,
    pub is_broken: bool,
}

impl Transition {
    /// The calls made once it has been chosen, between the exits and the entries.
    pub fn effect_calls(&self) -> impl Iterator<Item = &Call> {
        let targets = self.arms.iter().flat_map(|arm| &arm.targets);
        targets.flat_map(|target| &target.arguments).chain(&self.action)
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let delay = match &self.trigger {
            Trigger::Timer { delay, .. } => Some(delay),
            _ => None,
        };
        let deciding = delay.into_iter().chain(&self.guard).chain(&self.weights);
        deciding.chain(self.effect_calls())
    }

    /// Whether it is taken whenever its trigger and pattern match.
    pub fn is_certain(&self) -> bool {
        let has_sure_arm =
            self.arms.iter().any(|arm| arm.weight.as_ref().is_none_or(|weight| weight.is_positive));
        !self.is_guarded && !self.is_broken && has_sure_arm
    }
}

pub enum Trigger {
    /// The variants that it matches, with `None` for `_`.
    Event(Vec<Option<Variant>>),
    Done,
    Timer {
        delay: Call,
        repeats: bool,
        text: String,
    },
    Eventless,
}

/// A transition whose trigger is a timer.
pub struct Timer<'a> {
    pub transition: &'a Transition,
    pub delay: &'a Call,
    /// The trigger as it was written, without spaces in its delay.
    pub text: &'a str,
    pub repeats: bool,
}

pub struct Arm {
    pub weight: Option<Weight>,
    pub targets: Vec<Target>,
    /// The state whose active descendants it exits. `None` if it has no targets.
    pub domain: Option<StateId>,
}

pub struct Weight {
    /// Where it is among the transition's weights.
    pub index: usize,
    /// Whether it is a literal above zero.
    pub is_positive: bool,
}

/// A use of a function that holds the user's Rust. The function takes its needs in this order.
#[derive(Clone)]
pub struct Call {
    pub function: Ident,
    /// Whether it gets the context and data by `&mut`.
    pub mutates: bool,
    pub context: bool,
    pub input: Input,
    pub needs: Needs,
}

/// What a function is given about the occasion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    None,
    Event,
    Dt,
}

/// What a piece of the user's Rust turned out to use.
#[derive(Clone, Default)]
pub struct Needs {
    pub data: Vec<DataUse>,
    /// The subjects of its `is_in!`s.
    pub tested_states: Vec<StateId>,
    pub draws: bool,
    /// The variants that it raises, with `None` where an expression hides which.
    pub raises: Vec<Option<Ident>>,
    pub emits: Vec<Option<Ident>>,
}

#[derive(Clone, PartialEq)]
pub enum DataUse {
    /// A field that has been made for a store that is still being made.
    Earlier(StoreId, Ident),
    /// Chart data goes field by field, so that a derived chart can hold it in a struct of its own.
    Field(StoreId, Ident),
    Store(StoreId),
}

impl Needs {
    /// The state data that it uses.
    pub fn state_stores(&self) -> impl Iterator<Item = StoreId> {
        self.data.iter().filter_map(|used| match *used {
            DataUse::Field(store, _) | DataUse::Store(store) if store != CHART_DATA => Some(store),
            _ => None,
        })
    }

    pub fn effects(&self) -> bool {
        !self.raises.is_empty() || !self.emits.is_empty()
    }
}

pub struct Function {
    pub call: Call,
    pub allows: TokenStream,
    /// The name that `body` uses for its input.
    pub input_name: Ident,
    pub output: Output,
    /// Where the return type is said to be written.
    pub span: Span,
    pub body: TokenStream,
}

#[derive(Clone, Copy)]
pub enum Output {
    Nothing,
    Bool,
    Duration,
    /// `Option<[f64; N]>`.
    Weights(usize),
    /// An `Option` of the arguments among a store's fields.
    Arguments(StoreId),
    /// The type of a store's field.
    Field(StoreId, usize),
}

impl Chart {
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
        arms.filter(move |arm| !arm.targets.is_empty() && arm.targets.iter().all(is_below))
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
