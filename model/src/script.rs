//! Scripts: guards and actions that use only the chart's own macros, such as `is_in!` and `raise!`. They need no Rust
//! compiler, so the interpreter can run them and they can be exported to SCXML.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

use crate::name::Text;

#[derive(Clone, Debug)]
pub enum Script {
    Guard(Test),
    Action(Vec<Statement>),
}

#[derive(Clone, Debug)]
pub enum Test {
    Constant(bool),
    /// `is_in!`, by an index into the call's [`tested_states`](crate::Needs::tested_states).
    IsIn(usize),
    Not(Box<Test>),
    /// `a && b`
    All(Vec<Test>),
    /// `a || b`
    Any(Vec<Test>),
}

impl Test {
    /// `is_in` answers each `is_in!` by its index.
    pub fn holds(&self, is_in: &dyn Fn(usize) -> bool) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::IsIn(index) => is_in(*index),
            Self::Not(inner) => !inner.holds(is_in),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_in)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(is_in)),
        }
    }
}

/// One statement of a scripted action. Events have no payload here, and are named by their variants.
#[derive(Clone, Debug)]
pub enum Statement {
    Raise(Text),
    Emit(Text),
    Send(Text, Option<Duration>),
    Cancel(Text),
    CancelDeferred(Text),
    If { test: Test, then: Vec<Statement>, otherwise: Vec<Statement> },
}
