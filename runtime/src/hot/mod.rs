//! Hot reloading: charts that change while the game runs.
//!
//! An [`Edition`] is one version of a chart, and *the build* is the version that was compiled. Each chart type has one
//! [`Source`], which turns a reloaded outline into an edition, provided that the build contains all the Rust that it
//! needs. A machine records which edition its fields are laid out for, and is carried over to the latest at its next
//! step. The build's edition runs as compiled code. For any other, generated code hands each part of a step to [`run`],
//! where the interpreter performs it and issues [`Order`]s to call the user's Rust.
//!
//! Editions are never freed, since states, errors and traces borrow their names for ever.
#![allow(missing_docs, reason = "only generated code names these")]

mod calls;
mod carry;
mod edition;
mod fields;
mod fit;
mod order;
mod plan;
mod run;
mod source;
mod stash;
mod status;
mod view;
mod world;

use core::fmt;
use core::hash::{Hash, Hasher};

pub use edition::{Edition, lasting_owner};
pub use fields::Fields;
pub use order::{Answer, Bound, Input, Order};
pub use run::{Job, Outcome, Senses, no_effects, run};
pub use source::{Source, SourceCell};
pub use stash::Stash;
pub use view::{View, active_ids};
use walkon_model::{Life, StateId};

use crate::random::Stream;
use crate::{Machine, Nanos, Vocabulary};

/// What a machine stores because its chart may be reloaded.
#[derive(Clone, Copy)]
pub struct Hot {
    /// `None` for the compiled edition.
    edition: Option<&'static Edition>,
    /// Random streams by purpose, for an edition that draws random numbers where the compiled chart does not.
    pub spare_streams: [Stream; 3],
    /// Whether a load has left fields for the next step to make.
    pub has_placeholders: bool,
}

impl Hot {
    pub const BUILT: Self = Self { edition: None, spare_streams: streams(0), has_placeholders: false };

    #[inline]
    #[must_use]
    pub fn is_reloaded(&self) -> bool {
        self.edition.is_some()
    }

    #[inline]
    #[must_use]
    pub fn is_current(&self, source: &Source) -> bool {
        self.number() == source.latest_number()
    }

    #[inline]
    fn number(&self) -> usize {
        self.edition.map_or(0, |edition| edition.number)
    }

    #[must_use]
    pub fn edition(&self, source: &Source) -> &'static Edition {
        self.edition.unwrap_or_else(|| source.built())
    }

    fn move_to(&mut self, edition: &'static Edition) {
        self.edition = (edition.number != 0).then_some(edition);
    }

    /// `None` while the machine runs compiled.
    #[inline]
    #[must_use]
    pub const fn view<'a>(&self, positions: &'a [u16], marks: &'a [u8]) -> Option<View<'a>> {
        match self.edition {
            Some(edition) => Some(View { edition, positions, marks }),
            None => None,
        }
    }

    #[must_use]
    pub fn outline<M: Machine>(&self) -> (&'static str, &'static Vocabulary) {
        self.edition.map_or((M::OUTLINE, const { &M::VOCABULARY }), |own| (own.outline, &own.vocabulary))
    }

    pub fn seed(&mut self, seed: u64) {
        self.spare_streams = streams(seed);
    }

    /// Adds `time` to the running stopwatches, unless the machine runs compiled.
    pub fn elapse(&self, positions: &[u16], stopwatches: &mut [Nanos], time: Nanos) -> bool {
        let Some(view) = self.view(positions, &[]) else { return false };
        for (&state, elapsed) in view.edition.layout.stopwatches.iter().zip(stopwatches) {
            if view.is_active(state) {
                *elapsed = Nanos::new(elapsed.get().saturating_add(time.get()));
            }
        }
        true
    }

    /// Clears the marks that last for one call, unless the machine runs compiled.
    #[inline]
    pub fn end_call(&self, marks: &mut [u8]) -> bool {
        let Some(edition) = self.edition else { return false };
        for mark in edition.marks.iter().filter(|mark| mark.life == Life::Call) {
            mark.write(marks, 0);
        }
        true
    }

    /// The streams that its edition draws from, given the build's.
    #[must_use]
    pub fn saved_streams(&self, built: [Option<Stream>; 3]) -> [Option<Stream>; 3] {
        let Some(edition) = self.edition else { return built };
        core::array::from_fn(|purpose| {
            edition.draws_from(purpose).then(|| built[purpose].unwrap_or(self.spare_streams[purpose]))
        })
    }

    pub fn load(&mut self, edition: &'static Edition, saved: [Option<Stream>; 3]) {
        self.move_to(edition);
        self.spare_streams =
            core::array::from_fn(|purpose| saved[purpose].unwrap_or(self.spare_streams[purpose]));
    }

    /// Whether the state numbered `node` is active, and defers anything.
    #[must_use]
    pub fn holds_events(&self, positions: &[u16], node: u16) -> bool {
        self.view(positions, &[]).is_some_and(|view| view.holds_events(StateId(node.into())))
    }

    /// The fields that affect the machine's behaviour, for comparing machines.
    fn identity(&self) -> (usize, [Option<Stream>; 3]) {
        let is_used =
            |purpose: usize| self.edition.is_some_and(|edition| edition.needs_spare_stream[purpose]);
        (
            self.number(),
            core::array::from_fn(|purpose: usize| is_used(purpose).then_some(self.spare_streams[purpose])),
        )
    }
}

const fn streams(seed: u64) -> [Stream; 3] {
    [Stream::new(seed, 0), Stream::new(seed, 1), Stream::new(seed, 2)]
}

impl PartialEq for Hot {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Hot {}

impl Hash for Hot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

impl fmt::Debug for Hot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "edition {}", self.number())
    }
}
