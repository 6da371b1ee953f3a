//! Following what a machine does, through the last argument of the `_with` calls.
//!
//! [`Watch`] shows a closure each entry, exit and emission, and needs no allocator. With `alloc`, a
//! `Recorder` keeps a trace with causes, which can be printed, questioned, saved and tested.

mod tee;
mod watch;

pub use tee::Tee;
pub use watch::Watch;

pub use crate::host::Note;

#[cfg(feature = "alloc")]
mod assertions;
#[cfg(feature = "alloc")]
mod builder;
#[cfg(feature = "alloc")]
mod clock;
#[cfg(feature = "alloc")]
mod coverage;
#[cfg(feature = "alloc")]
mod decision;
#[cfg(feature = "alloc")]
mod entry;
#[cfg(feature = "alloc")]
mod json;
#[cfg(feature = "alloc")]
mod lexicon;
#[cfg(feature = "alloc")]
mod line;
#[cfg(feature = "alloc")]
pub(crate) mod log;
#[cfg(feature = "alloc")]
mod mirror;
#[cfg(feature = "alloc")]
mod names;
#[cfg(feature = "alloc")]
mod recorder;
#[cfg(feature = "alloc")]
mod why;
#[cfg(feature = "alloc")]
mod why_not;

#[cfg(feature = "alloc")]
pub use {
    coverage::{Coverage, Missed},
    decision::{Candidate, Choice, Hold, Score, Standing},
    entry::{Active, Entry, Kind, Refusal, StateRef, Text, Trace, TransitionRef},
    json::ReadError,
    recorder::{Recorder, Recording},
    why::Why,
    why_not::WhyNot,
};
