//! How a chart refers to the user's Rust.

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

/// A hash of a piece of Rust, with the pattern and the data that it sees. It does not change when
/// the code is moved or laid out anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeId(pub u64);

/// A use of a function that holds the user's Rust. The function takes its needs in this order.
#[derive(Clone, Debug)]
pub struct Call {
    pub id: CodeId,
    /// The chart whose associated function it is.
    pub owner: TypeId,
    pub function: Name,
    /// Whether it gets the context and data by `&mut`.
    pub mutates: bool,
    pub context: bool,
    pub input: Input,
    pub needs: Needs,
    /// Unless all of these hold, the call is left out.
    pub only_if: Vec<Condition>,
    /// The state that holds the private sub-chart which it is written in.
    pub private_to: Option<StateId>,
    /// The Rust on one line, for people to read. `None` for a guard that only matches a payload.
    pub text: Option<Text>,
    pub script: Option<Script>,
    pub location: Location,
}

/// What a function is given about the occasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    None,
    Event,
    Dt,
    /// What a guard has bound. Such a call has no function of its own: it is part of a
    /// [`Continuation`](crate::Continuation) and, if it makes arguments, gives the output with this index.
    Bindings(usize),
    /// What the machine wants of a claim.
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
    pub draws: bool,
    /// The variants that it raises, with [`ANY_EVENT`] where an expression hides which.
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
    /// A field that has been made for a store that is still being made.
    Earlier(StoreId, Name),
    /// Chart data goes field by field, so that a derived chart can hold it in a struct of its own.
    Field(StoreId, Name),
    Store(StoreId),
}

/// Something that the chart itself can test, without the user's Rust.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// The `bool` of this name is true.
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

    /// Its [`text`](Self::text), or nothing.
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
