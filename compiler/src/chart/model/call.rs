//! How the structure of a chart refers to the user's Rust.

use proc_macro2::{Ident, TokenStream};

use super::{CHART_DATA, StateId, StoreId};
use crate::syntax::quotation::Location;

/// A use of a function that holds the user's Rust. The function takes its needs in this order.
#[derive(Clone)]
pub struct Call {
    /// The chart whose associated function it is.
    pub owner: TokenStream,
    pub function: Ident,
    /// Whether it gets the context and data by `&mut`.
    pub mutates: bool,
    pub context: bool,
    pub input: Input,
    pub needs: Needs,
    /// Unless all of these hold, the call is left out.
    pub only_if: Vec<Condition>,
    /// The text of each piece of Rust in it.
    pub quotations: Vec<String>,
    pub location: Location,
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
    /// The subjects of its `is_in!`s, with `None` for one that has been removed.
    pub tested_states: Vec<Option<StateId>>,
    pub draws: bool,
    /// The variants that it raises, with `None` where an expression hides which.
    pub raises: Vec<Option<Ident>>,
    pub emits: Vec<Option<Ident>>,
    pub sends: Vec<Option<Ident>>,
    /// Whether it uses `send!` or `cancel!`.
    pub posts: bool,
}

#[derive(Clone, PartialEq)]
pub enum DataUse {
    /// A field that has been made for a store that is still being made.
    Earlier(StoreId, Ident),
    /// Chart data goes field by field, so that a derived chart can hold it in a struct of its own.
    Field(StoreId, Ident),
    Store(StoreId),
}

/// Something that the chart itself can test, without the user's Rust.
#[derive(Clone, PartialEq)]
pub enum Condition {
    /// The `bool` of this name is true.
    Switch { store: StoreId, name: Ident },
    /// Not all of these hold.
    Not(Vec<Condition>),
    /// The state is not active.
    Outside(StateId),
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
        !self.raises.is_empty() || !self.emits.is_empty() || self.posts
    }
}
