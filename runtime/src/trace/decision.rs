//! What a trace keeps of choices, and of the clauses that hold things back.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};
use core::time::Duration;

use super::log::listed;
use super::{StateRef, TransitionRef};

/// A `requires`, `cooldown` or `commit` that blocked a transition or an entry, once or repeatedly.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hold {
    /// The clause. Its `source` is its state, and its `trigger` is its text, such as `commit for 5s`.
    pub clause: TransitionRef,
    /// The transition that was not taken. `None` if the clause barred its state just before the entry.
    pub transition: Option<TransitionRef>,
    /// How many times it happened. Above 1 for a transition that is tried on every tick.
    pub count: u64,
    /// The game time at which it last happened.
    pub until: Duration,
}

/// A choice that a `select` made, once or many times.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The `select`.
    pub select: StateRef,
    /// Its children in written order, with their scores in the last of these choices.
    pub candidates: Vec<Candidate>,
    /// The index of the candidate that runs afterwards, if any does.
    pub winner: Option<usize>,
    /// The index of the candidate that ran before, if any did.
    pub running: Option<usize>,
    /// By how much another candidate had to outscore the running one to replace it.
    pub margin: Score,
    /// How many times the choice was made. Above 1 only while a `when` or `always` reconsiders and nothing
    /// changes.
    pub count: u64,
    /// The game time at which the choice was last made.
    pub until: Duration,
}

/// A child of a `select` in one choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The child.
    pub state: StateRef,
    /// Its score, or the reason why it had none.
    pub standing: Standing,
}

/// The score of a [`Candidate`], or the reason why it had none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It had this score.
    Scored(Score),
    /// This `requires` or `cooldown` barred it.
    Barred(TransitionRef),
    /// The `select` skipped it, because it had just been tried.
    LeftOut,
}

/// A score or a margin: an `f64` that implements `Eq`, so NaN equals NaN. It displays to four significant
/// digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Score(u64);

impl Score {
    #[inline]
    pub(super) fn new(value: f64) -> Self {
        Self(if value.is_nan() { f64::NAN } else { value }.to_bits())
    }

    /// The exact number.
    #[must_use]
    #[inline]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Debug for Score {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.get(), f)
    }
}

impl Display for Score {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.get() {
            large if large.abs() >= 1e9 => write!(f, "{large:.3e}"),
            whole if whole.abs() >= 1e3 => write!(f, "{whole:.0}"),
            small => write!(f, "{}", format!("{small:.3e}").parse().unwrap_or(small)),
        }
    }
}

impl Display for Hold {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let TransitionRef { trigger, source, .. } = &self.clause;
        match &self.transition {
            Some(transition) => write!(f, "clause `{trigger}` of {source} held {transition}"),
            None => write!(f, "clause `{trigger}` barred {source}"),
        }
    }
}

impl Display for Choice {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let winner = self.winning().map_or("nothing", |winner| &winner.state.name);
        let verb = if self.winner.is_some() && self.changes_nothing() { "kept" } else { "chose" };
        write!(f, "select {} {verb} {winner} ({}", self.select.name, listed(&self.candidates))?;
        if self.margin.get() > 0.0 {
            write!(f, "; margin {}", self.margin)?;
        }
        f.write_str(")")
    }
}

impl Display for Candidate {
    #[inline]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = &self.state.name;
        match &self.standing {
            Standing::Scored(score) => write!(f, "{name} {score}"),
            Standing::Barred(clause) => write!(f, "{name} barred by `{}`", clause.trigger),
            Standing::LeftOut => write!(f, "{name} left out"),
        }
    }
}

impl Choice {
    #[inline]
    pub(super) fn changes_nothing(&self) -> bool {
        self.winner == self.running
    }

    #[inline]
    pub(super) fn winning(&self) -> Option<&Candidate> {
        self.candidates.get(self.winner?)
    }

    /// A sentence on why `loser` did not win.
    #[inline]
    pub(super) fn verdict(&self, loser: &Candidate) -> impl Display {
        fmt::from_fn(move |f| {
            let name = &loser.state.name;
            let own = match &loser.standing {
                Standing::Scored(score) => *score,
                Standing::Barred(clause) => return write!(f, "{name} was barred by `{}`.", clause.trigger),
                Standing::LeftOut => return write!(f, "{name} was left out, since it had just been tried."),
            };
            let Some(Candidate { state: StateRef { name: winner, .. }, standing: Standing::Scored(best) }) =
                self.winning().filter(|_| own.get() > 0.0)
            else {
                return write!(f, "{name} scored {own}, which is not above zero.");
            };
            let gap = Score::new((best.get() - own.get()).abs());
            if own.get() < best.get() {
                write!(f, "{name} lost to {winner} by {gap}.")
            } else if own.get() > best.get() {
                write!(f, "{name} beat {winner} by {gap}, which is within the margin of {}.", self.margin)
            } else {
                let reason = if self.changes_nothing() { "was running" } else { "is written first" };
                write!(f, "{name} tied with {winner}, which {reason}.")
            }
        })
    }
}
