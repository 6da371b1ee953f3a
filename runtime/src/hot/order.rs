//! The commands that the interpreter gives to generated code. Pieces of Rust, stores and switches use the build's
//! numbers.

use alloc::vec::Vec;
use core::time::Duration;

use super::stash::Change;
use crate::pool::{Deed, Request};
use crate::random::Stream;

pub enum Order<'a> {
    Run(Input<'a>),
    /// Runs the code that reads what the piece, a guard, has bound.
    Continue(Input<'a>),
    /// The store's fields are about to be initialised. Fields that are skipped keep their values.
    Open(usize),
    Close(usize),
    Drop(usize),
    Has(usize),
    Switch(usize),
    Stash(Change<'a>),
}

/// What a piece is given, besides the context, the event and the data.
pub struct Input<'a> {
    pub piece: usize,
    pub transition: usize,
    pub dt: Duration,
    pub elapsed: Duration,
    pub literals: &'a [u64],
    pub stream: &'a mut Stream,
    /// The arguments that a continuation is to make.
    pub outputs: &'a [usize],
    pub request: Option<Wish<'a>>,
    pub(super) is_in: &'a dyn Fn(usize) -> bool,
}

impl Input<'_> {
    /// The answer to its `is_in!` with this index.
    #[must_use]
    pub fn is_in(&self, index: usize) -> bool {
        (self.is_in)(index)
    }
}

/// A [`Request`] without its key, whose type only generated code knows.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub(super) claim: u32,
    pub(super) deed: Deed,
    pub(super) resumes: bool,
    pub(super) leaving: &'a [u32],
    pub(super) earlier: &'a [u32],
    pub(super) step: &'a [(u32, bool, bool)],
}

impl<'a> Wish<'a> {
    pub fn with<K>(self, key: Option<&'a K>) -> Request<'a, K> {
        let Self { claim, deed, resumes, leaving, earlier, step } = self;
        let searches = matches!(deed, Deed::Ask | Deed::AskOrWait | Deed::Take);
        Request { claim, deed, key: key.filter(|_| resumes || !searches), leaving, earlier, step }
    }
}

/// The result of a piece of Rust. There is none if the piece has no value, or the data that it needs is missing.
pub enum Answer {
    Holds(bool),
    Delay(Duration),
    Numbers(Vec<f64>),
}

impl Answer {
    #[must_use]
    pub fn holds(holds: bool) -> Option<Self> {
        Some(Self::Holds(holds))
    }

    #[must_use]
    pub fn delay(delay: Duration) -> Option<Self> {
        Some(Self::Delay(delay))
    }

    #[must_use]
    pub fn numbers<const N: usize>(numbers: Option<[f64; N]>) -> Option<Self> {
        numbers.map(|numbers| Self::Numbers(numbers.into()))
    }

    pub(super) fn is_yes(answer: Option<Self>) -> bool {
        matches!(answer, Some(Self::Holds(true)))
    }
}

/// The bindings that one guard has made, for each transition that it was evaluated for.
pub struct Bound<F>(Vec<(usize, F)>);

impl<F> Bound<F> {
    #[must_use]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Stores the guard's bindings, and returns whether the guard held.
    pub fn keep(&mut self, transition: usize, continuation: Option<F>) -> bool {
        self.take(transition);
        continuation.map(|continuation| self.0.push((transition, continuation))).is_some()
    }

    pub fn take(&mut self, transition: usize) -> Option<F> {
        let place = self.0.iter().position(|&(own, _)| own == transition)?;
        Some(self.0.swap_remove(place).1)
    }
}
