//! Descriptors: named numbers and symbols, and how alike two values are.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::error::{CaseError, CaseErrorKind};
use super::hint::hint;
use crate::quote::quoted;

/// The value of a descriptor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a descriptor must be a number or a string")]
#[non_exhaustive]
pub enum Value {
    /// Two are alike by 1 less their distance as a share of the descriptor's range.
    Number(f64),
    /// Two are alike by 1 if they are equal, and otherwise by 0.
    Symbol(String),
}

macro_rules! number_from {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}
number_from!(f64, f32, i32, u32);

impl From<&str> for Value {
    fn from(symbol: &str) -> Self {
        Self::Symbol(symbol.to_owned())
    }
}

impl From<String> for Value {
    fn from(symbol: String) -> Self {
        Self::Symbol(symbol)
    }
}

/// A precision applies to numbers alone.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Symbol(symbol) => f.write_str(symbol),
        }
    }
}

/// The values that a descriptor has in a library.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scale {
    /// Numbers in a range that [`Library::declare`](super::Library::declare) fixed.
    Declared(f64, f64),
    /// Numbers, from the least to the greatest that a case has.
    Observed(f64, f64),
    /// The symbols that cases have.
    Symbols(BTreeSet<String>),
}

impl Scale {
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Number(number) => Self::Observed(*number, *number),
            Value::Symbol(symbol) => Self::Symbols([symbol.clone()].into()),
        }
    }

    /// Whether a case may have `value` for the descriptor `name`.
    pub(super) fn admit(&self, name: &str, value: &Value) -> Result<(), CaseError> {
        let fault = match (self, value) {
            (_, Value::Number(number)) if !number.is_finite() => format!("must be finite, not {number}"),
            (Self::Declared(low, high), Value::Number(number)) if !(low..=high).contains(&number) => {
                format!("runs from {low} to {high}, so it cannot be {number}")
            }
            (Self::Symbols(_), Value::Number(number)) => format!("is a symbol, but {number} is a number"),
            (Self::Declared(..) | Self::Observed(..), Value::Symbol(symbol)) => {
                format!("is a number, but {} is not", quoted(symbol))
            }
            _ => return Ok(()),
        };
        Err(CaseErrorKind::Descriptor.because(format!("descriptor {} {fault}", quoted(name))))
    }

    /// Whether a query may ask for `value`. A symbol that no case has is taken for a slip.
    pub(super) fn admit_query(&self, name: &str, value: &Value) -> Result<(), CaseError> {
        match (self, value) {
            (Self::Symbols(known), Value::Symbol(symbol)) if !known.contains(symbol) => {
                let hint = hint(symbol, &known.iter().map(String::as_str).collect::<Vec<_>>());
                let message = format!("no case has {} for {}; {hint}", quoted(symbol), quoted(name));
                Err(CaseErrorKind::Descriptor.because(message))
            }
            _ => self.admit(name, value),
        }
    }

    pub(super) fn include(&mut self, value: &Value) {
        match (self, value) {
            (Self::Observed(low, high), Value::Number(number)) => {
                (*low, *high) = (low.min(*number), high.max(*number));
            }
            (Self::Symbols(known), Value::Symbol(symbol)) => drop(known.insert(symbol.clone())),
            _ => {}
        }
    }

    pub(super) fn similarity(&self, wanted: &Value, found: &Value) -> f64 {
        match (self, wanted, found) {
            (Self::Declared(low, high) | Self::Observed(low, high), Value::Number(a), Value::Number(b)) => {
                // The range takes in the query, so "as high as possible" still ranks. Halves cannot overflow.
                let span = high.max(*a) / 2.0 - low.min(*a) / 2.0;
                if span > 0.0 { 1.0 - (a / 2.0 - b / 2.0).abs() / span } else { 1.0 }
            }
            _ => f64::from(wanted == found),
        }
    }
}
