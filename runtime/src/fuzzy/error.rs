//! Why fuzzy rules have no answer.

use core::fmt;

use super::set::{MAX_BOUNDARY, Membership};

/// The names of one input or output.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The rules that declare it.
    pub rules: &'static str,
    /// Its own.
    pub variable: &'static str,
    /// Those of its sets, in written order.
    pub sets: &'static [&'static str],
}

/// Why `infer` or `centroid` has no answer. The message names the rules, the variable and the set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FuzzyError {
    pub(super) names: &'static Names,
    pub(super) fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    NanInput,
    Set(usize, Membership),
    Range([f64; 2]),
    NoRuleFired,
    OutsideRange([f64; 2]),
}

/// The cause of a [`FuzzyError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FuzzyErrorKind {
    /// An input is NaN.
    NanInput,
    /// The boundaries of a set or a range are out of order, NaN, or beyond ±1e100.
    BadBoundaries,
    /// Every set of an output has the degree 0, so it has no centroid.
    NoRuleFired,
    /// Rules fired, but only for sets that lie outside the output's range.
    OutsideRange,
}

impl FuzzyError {
    /// The cause.
    #[must_use]
    pub fn kind(&self) -> FuzzyErrorKind {
        match self.fault {
            Fault::NanInput => FuzzyErrorKind::NanInput,
            Fault::Set(..) | Fault::Range(_) => FuzzyErrorKind::BadBoundaries,
            Fault::NoRuleFired => FuzzyErrorKind::NoRuleFired,
            Fault::OutsideRange(_) => FuzzyErrorKind::OutsideRange,
        }
    }

    /// The name of the rules.
    #[must_use]
    pub fn rules(&self) -> &'static str {
        self.names.rules
    }

    /// The name of the input or output.
    #[must_use]
    pub fn variable(&self) -> &'static str {
        self.names.variable
    }

    /// The name of the set, if one is at fault.
    #[must_use]
    pub fn set(&self) -> Option<&'static str> {
        match self.fault {
            Fault::Set(index, _) => self.names.sets.get(index).copied(),
            _ => None,
        }
    }
}

impl fmt::Display for FuzzyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Names { rules, variable, .. } = self.names;
        write!(f, "in `{rules}`, ")?;
        match self.fault {
            Fault::NanInput => write!(f, "the input `{variable}` is NaN"),
            Fault::Set(_, shape) => {
                write!(f, "the set `{}` of `{variable}` ", self.set().unwrap_or_default())?;
                describe(shape.boundaries(), f)
            }
            Fault::Range(range) => {
                write!(f, "the range of `{variable}` ")?;
                describe(&range, f)
            }
            Fault::NoRuleFired => write!(f, "no rule fired for `{variable}`"),
            Fault::OutsideRange([low, high]) => {
                write!(f, "the sets that fired for `{variable}` lie outside its range, {low:?}..={high:?}")
            }
        }
    }
}

fn describe(boundaries: &[f64], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "has the boundaries {boundaries:?}, which must be ")?;
    if boundaries.iter().all(|boundary| boundary.abs() <= MAX_BOUNDARY) {
        f.write_str("in rising order")
    } else {
        write!(f, "numbers within ±{MAX_BOUNDARY:e}")
    }
}

impl core::error::Error for FuzzyError {}
