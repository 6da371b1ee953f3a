//! A chart's structure as plain data, for tools that draw, compare or check charts.
//!
//! ```
//! use walkon::outline::{Outline, Target};
//! use walkon::prelude::*;
//!
//! statechart! {
//!     chart Door {
//!         context keys: u8;
//!         events Event { Push }
//!         state Shut { on Push if *keys > 0 => Open; }
//!         state Open {}
//!     }
//! }
//!
//! let outline = Outline::of_chart::<Door>();
//! let push = &outline.transitions[0];
//! assert_eq!(outline.states[push.source].name, "Shut");
//! assert_eq!((push.trigger_text, push.guards[0].text), ("on Push", "*keys > 0"));
//! assert_eq!(push.arms[0].targets, [Target::State(2)]);
//! ```

mod read;

use alloc::vec::Vec;

use crate::{Chart, Npc};

/// A chart after its sub-charts, edits and rules have been applied. A game that never asks for one
/// does not carry it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// The name of the type.
    pub name: &'static str,
    /// The path of the module that declares it.
    pub module: &'static str,
    /// The chart that it is derived from.
    pub base: Option<&'static str>,
    /// Its step algorithm.
    pub semantics: Semantics,
    /// The chart itself, and then its states in document order. Other parts refer to them by index.
    pub states: Vec<State>,
    /// Its histories.
    pub histories: Vec<History>,
    /// By source, and then in the order in which they are tried. Clauses and implied rules are among them.
    pub transitions: Vec<Transition>,
}

impl Outline {
    /// The outline of the chart `C`.
    #[must_use]
    pub fn of_chart<C: Chart>() -> Self {
        read::outline(C::OUTLINE)
    }

    /// The outline in a machine's `OUTLINE`. A hand-written machine has none.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn __read(text: &'static str) -> Option<Self> {
        (!text.is_empty()).then(|| read::outline(text))
    }

    /// Each chart that `N` can hold, after the name of its slot. A slot with alternatives comes once for each.
    #[must_use]
    pub fn of_npc<N: Npc>() -> Vec<(&'static str, Self)> {
        let charts = N::OUTLINES.iter().filter(|(_, text)| !text.is_empty());
        charts.map(|&(slot, text)| (slot, read::outline(text))).collect()
    }
}

/// A step algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Semantics {
    /// The default.
    Scxml,
    /// `semantics statemate;`
    Statemate,
    /// `semantics statemate synchronous;`
    StatemateSynchronous,
}

/// A state, or the chart itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// As its id's `name()` gives it.
    pub name: &'static str,
    /// How it holds its children.
    pub kind: StateKind,
    /// `None` for the chart itself.
    pub parent: Option<usize>,
    /// In document order.
    pub children: Vec<usize>,
    /// Its doc comment.
    pub docs: &'static str,
    /// The chart that it holds, if it was written as `state Name = Chart`.
    pub sub_chart: Option<&'static str>,
    /// The edit or rule that added it.
    pub made_by: Option<&'static str>,
    /// Where it starts. Empty for its first child.
    pub initial: Vec<Target>,
    /// The action of an SCXML file's `<initial>`.
    pub initial_action: Option<Code>,
    /// Its `entry` blocks.
    pub entry: Vec<Code>,
    /// Its `exit` blocks.
    pub exit: Vec<Code>,
    /// Its `during` blocks.
    pub during: Vec<Code>,
    /// Its `score` clauses. The last one that is switched on applies.
    pub scores: Vec<Code>,
    /// Its `margin` clauses. The last one that is switched on applies.
    pub margins: Vec<Code>,
    /// Whether it has `restart;`.
    pub restarts: bool,
    /// Its `advance` blocks.
    pub advance: Vec<Code>,
}

/// The keyword that declares a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StateKind {
    /// `state`
    State,
    /// `parallel`
    Parallel,
    /// `final`
    Final,
    /// `failure`
    Failure,
    /// `sequence`
    Sequence,
    /// `select`
    Select,
}

/// A `history`, a `deep history` or a `resume`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct History {
    /// Its name.
    pub name: &'static str,
    /// The state that it remembers the inside of.
    pub owner: usize,
    /// Whether it remembers every depth.
    pub is_deep: bool,
    /// Whether it is a `resume`. If so, `is_deep` is true too.
    pub resumes: bool,
    /// Where it leads before it remembers anything. Empty for where its owner starts.
    pub default: Vec<Target>,
    /// The action that an SCXML file gives that default.
    pub default_action: Option<Code>,
}

/// Where something leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// An index into [`Outline::states`].
    State(usize),
    /// An index into [`Outline::histories`].
    History(usize),
}

/// A transition, a `defer`, a clause such as `retry`, or a rule that a task implies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The state that it is written in.
    pub source: usize,
    /// What it waits for.
    pub trigger: Trigger,
    /// The same as text, such as `on Hit(damage)`, `after 5s..9s`, `when` or `always`.
    pub trigger_text: &'static str,
    /// Its own guard, and then those that edits have added.
    pub guards: Vec<Code>,
    /// The switches that it depends on, such as `forgetful && !lazy`.
    pub only_if: Option<&'static str>,
    /// One, unless it is a `one_of` or a switch redirects it.
    pub arms: Vec<Arm>,
    /// Whether it is a `one_of no_repeat`.
    pub avoids_repeats: bool,
    /// What it does.
    pub action: Option<Code>,
    /// Where it is written.
    pub location: Location,
    /// The edit or rule that last added or changed it.
    pub made_by: Option<&'static str>,
}

/// What a transition waits for. Events go by their variants' names, with `_` for any.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// `on A | B`
    Event(Vec<&'static str>),
    /// `defer A | B`
    Defer(Vec<&'static str>),
    /// `on done`, with the state that is done.
    Done(usize),
    /// `on entered(S)`
    Entered(usize),
    /// `on exited(S)`
    Exited(usize),
    /// `after D`
    After,
    /// `every D`
    Every,
    /// `when` or `always`
    Eventless,
    /// A clause that its state must meet to be entered. Its guard is the condition, and its arm is the `else`.
    Requires,
    /// `cooldown D`
    Cooldown,
    /// `commit`
    Commit,
    /// `retry N after D`
    Retry,
    /// A transition that the compiler adds. It moves a `sequence`, a `select`, a `parallel` or the chart on
    /// when a task ends, or changes the running child of a `select`.
    Implied,
}

/// What an [`Arm`] without targets does. Each variant holds the index of the state that it acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verb {
    /// `succeed`
    Succeed(usize),
    /// `fail`
    Fail(usize),
    /// `reconsider`, or the next choice of a `select` whose child has ended.
    Reconsider(usize),
}

/// One way that a transition can go.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arm {
    /// Its weight in a `one_of`.
    pub weight: Option<&'static str>,
    /// Empty if no state is left, or if it has a verb.
    pub targets: Vec<Target>,
    /// Its `succeed`, `fail` or `reconsider`, if it has one instead of targets.
    pub verb: Option<Verb>,
    /// Whether it exits its source even on the way to a descendant.
    pub reenters: bool,
    /// Whether it is a `reset`, which leaves the regions beside its source alone.
    pub resets: bool,
    /// Whether it is off while its targets are active, as a `when` into its own descendants is.
    pub rests: bool,
    /// The switches that it depends on.
    pub only_if: Option<&'static str>,
}

/// A guard or a block of Rust.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Code {
    /// On one line, without comments or outer braces, and cut after 400 bytes.
    pub text: &'static str,
    /// Where it is written.
    pub location: Location,
    /// The switches that it depends on.
    pub only_if: Option<&'static str>,
    /// The events that it may emit, with `_` where an expression hides which.
    pub emits: Vec<&'static str>,
    /// The states that its `is_in!`s name, in order of first mention, with `None` for a removed one.
    pub tests: Vec<Option<usize>>,
}

/// A line of source. It displays as `src/ai.rs:12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// As `file!()` would give it.
    pub file: &'static str,
    /// From 1.
    pub line: usize,
}

impl core::fmt::Display for Location {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
