//! The errors of reading a tuning file.

// Through serde, only the text of an error is seen.
#![cfg_attr(not(feature = "toml"), allow(dead_code))]

use alloc::{string::String, vec::Vec};
use core::{error::Error, fmt};

/// Every mistake in a tuning file. It displays them one to a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TuningError {
    /// Never empty.
    mistakes: Vec<Mistake>,
}

/// One thing that is wrong with a tuning file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(super) line: Option<usize>,
    pub(super) message: String,
}

impl TuningError {
    /// Fails if there are any `mistakes`.
    #[inline]
    pub(super) fn check(mut mistakes: Vec<Mistake>) -> Result<(), Self> {
        mistakes.sort_by_key(|mistake| mistake.line.unwrap_or(usize::MAX));
        if mistakes.is_empty() { Ok(()) } else { Err(Self { mistakes }) }
    }

    /// The mistakes, in line order. There is always at least one.
    #[must_use]
    #[inline]
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The [line](Mistake::line) of the first mistake.
    #[must_use]
    #[inline]
    pub fn line(&self) -> Option<usize> {
        self.mistakes[0].line()
    }

    /// The [message](Mistake::message) of the first mistake.
    #[must_use]
    #[inline]
    pub fn message(&self) -> &str {
        self.mistakes[0].message()
    }
}

impl Mistake {
    /// The line at fault, counted from 1. `None` if no single line is to blame.
    #[must_use]
    #[inline]
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause and the remedy, without the line.
    #[must_use]
    #[inline]
    pub fn message(&self) -> &str {
        &self.message
    }

    #[inline]
    pub(super) fn alone(self) -> TuningError {
        TuningError { mistakes: [self].into() }
    }
}

impl fmt::Display for Mistake {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl fmt::Display for TuningError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mistakes[0])?;
        self.mistakes[1..].iter().try_for_each(|mistake| write!(f, "\n{mistake}"))
    }
}

impl Error for TuningError {}
