//! Where each item of a body stands in the source, for tools that change the text.

use crate::syntax::cursor::Range;

#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// With its attributes and doc comments.
    pub range: Range,
    pub part: Part,
}

/// What an item has added to its state, by its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Child(usize),
    History(usize),
    Transition(usize),
    Field(usize),
    Setting(usize),
    Entry(usize),
    Exit(usize),
    During(usize),
    Advance(usize),
    Initial,
    Score,
    Margin,
    Restart,
    /// One of the chart's edits.
    Edit(usize),
    /// A `context`, `events`, `limits` or `semantics` line.
    Header,
    /// Nothing: it is faulty, or a `#[cfg]` leaves it out.
    Nothing,
}
