//! How the model refers to the user's Rust (guards, actions and values) without holding its tokens.

use alloc::vec::Vec;

use crate::mark::Mark;
use crate::name::{Location, Name, Site, Text, TypeId};
use crate::script::Script;

/// States are numbered in document order, so a state's descendants follow it without a gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StateId(pub usize);

/// The chart itself.
pub const ROOT: StateId = StateId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StoreId(pub usize);

/// The store of the chart itself, which lasts as long as the machine.
pub const CHART_DATA: StoreId = StoreId(0);

/// A hash of a piece of Rust, with the pattern and the data that it can read. Moving or reformatting the code does not
/// change the hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeId(pub u64);

impl CodeId {
    /// In a build that can reload, the id of code that is a single number literal, such as a constant score.
    pub const LITERAL: Self = Self(0);
}

/// A call of a generated function that holds the user's Rust. The function's parameters follow the order of these
/// fields.
#[derive(Clone, Debug)]
pub struct Call {
    pub id: CodeId,
    /// The chart type on which the function is defined.
    pub owner: TypeId,
    pub function: Name,
    /// Whether the function gets the context and data by `&mut`.
    pub mutates: bool,
    pub context: bool,
    pub input: Input,
    pub needs: Needs,
    /// The call is skipped unless all of these conditions hold.
    pub only_if: Vec<Condition>,
    /// If the code is written in a private sub-chart, the state that holds that sub-chart.
    pub private_to: Option<StateId>,
    /// The Rust on one line, for people to read. `None` for a guard that only matches a payload.
    pub text: Option<Text>,
    pub script: Option<Script>,
    pub location: Location,
}

/// The extra argument that tells a function why it is being called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    None,
    Event,
    Dt,
    /// The variables that a guard has bound. Such a call has no function of its own: it is part of a
    /// [`Continuation`](crate::Continuation) and, if it builds a target's arguments, gives the output with this index.
    Bindings(usize),
    /// The operation that the machine asks a claim to perform on its pool.
    Request,
}

/// What a piece of the user's Rust uses.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    pub data: Vec<DataUse>,
    /// The subjects of its `is_in!`s, with `None` for one that has been removed.
    pub tested_states: Vec<Option<StateId>>,
    /// The state whose `self.elapsed()` it reads.
    pub stopwatch: Option<StateId>,
    /// In a build that can reload, the literals that are passed in as arguments: the bits of an `f64`, or nanoseconds.
    pub literals: Vec<u64>,
    pub draws: bool,
    /// The event variants that the code raises, with [`ANY_EVENT`] where the event is computed.
    pub raises: Vec<Text>,
    pub emits: Vec<Text>,
    pub sends: Vec<Text>,
    /// Whether it uses `send!` or `cancel!`.
    pub posts: bool,
    /// Whether it uses `cancel!(deferred ..)`.
    pub cancels_deferred: bool,
    /// The `is_in!`s to warn of if they cannot hold, each by an index into `tested_states`. They are not encoded.
    pub checked_tests: Vec<(usize, Site)>,
}

/// Stands for every event in a list of their names.
pub const ANY_EVENT: &str = "_";

#[derive(Clone, Debug, PartialEq)]
pub enum DataUse {
    /// An already initialised field of a store that is still being initialised.
    Earlier(StoreId, Name),
    /// Chart data is passed field by field, so that a derived chart can hold it in a struct of its own.
    Field(StoreId, Name),
    Store(StoreId),
}

/// Something that the chart itself can test, without the user's Rust.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// The switch (a `bool` in the data) with this name is on.
    Switch {
        store: StoreId,
        name: Name,
    },
    /// Not all of these hold.
    Not(Vec<Condition>),
    /// The state is not active.
    Outside(StateId),
    Marked(Mark),
}

impl Call {
    /// Whether it raises, sends or cancels for a private sub-chart.
    pub fn keeps_events_private(&self) -> bool {
        let needs = &self.needs;
        self.private_to.is_some() && (!needs.raises.is_empty() || needs.posts || needs.cancels_deferred)
    }

    /// Whether it runs as part of its transition's [`Continuation`](crate::Continuation).
    pub fn is_in_continuation(&self) -> bool {
        matches!(self.input, Input::Bindings(_))
    }

    /// The call's [`text`](Self::text), or an empty string.
    pub fn written(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }
}

impl Needs {
    /// Adds what `other` uses.
    pub fn include(&mut self, other: &Self) {
        let Self {
            data,
            tested_states,
            stopwatch,
            literals: _,
            draws,
            raises,
            emits,
            sends,
            posts,
            cancels_deferred,
            checked_tests: _,
        } = other;
        for used in data {
            if !self.data.contains(used) {
                self.data.push(used.clone());
            }
        }
        for state in tested_states {
            if !self.tested_states.contains(state) {
                self.tested_states.push(*state);
            }
        }
        self.raises.extend_from_slice(raises);
        self.emits.extend_from_slice(emits);
        self.sends.extend_from_slice(sends);
        self.stopwatch = self.stopwatch.or(*stopwatch);
        self.draws |= draws;
        self.posts |= posts;
        self.cancels_deferred |= cancels_deferred;
    }

    /// The state data that it uses, each store once.
    pub fn state_stores(&self) -> Vec<StoreId> {
        let mut stores = Vec::new();
        for used in &self.data {
            if let DataUse::Field(store, _) | DataUse::Store(store) = *used
                && store != CHART_DATA
                && !stores.contains(&store)
            {
                stores.push(store);
            }
        }
        stores
    }

    /// Whether it raises, emits, sends or cancels.
    pub fn effects(&self) -> bool {
        !self.raises.is_empty() || !self.emits.is_empty() || self.posts || self.cancels_deferred
    }
}
