//! Code that uses only the chart's own macros. It needs no Rust compiler, so the interpreter can run
//! it and SCXML can say it.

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

/// Events have no payload here, and go by their variants' names.
#[derive(Clone, Debug)]
pub enum Statement {
    Raise(Text),
    Emit(Text),
    Send(Text, Option<Duration>),
    Cancel(Text),
    CancelDeferred(Text),
    If { test: Test, then: Vec<Statement>, otherwise: Vec<Statement> },
}
