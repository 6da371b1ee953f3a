//! The numbers in a declaration that a tuning can change.
//!
//! A gene can be read in several places, such as a range and a variant's `set` of it. Each of those
//! places is a tunable of its own.

use core::time::Duration;

/// One row of an NPC's table of tunables.
#[derive(Clone, Copy)]
pub struct Tunable {
    /// Its name in a tuning file, followed by the other names that are accepted for it.
    pub names: &'static [&'static str],
    /// The present and former names of the variant that declares it. Empty for the base.
    pub variant: &'static [&'static str],
    /// For a weight, the name of its choice.
    pub choice: &'static str,
    /// The first paragraph of its doc comment.
    pub docs: &'static str,
    /// What it is.
    pub kind: TunableKind,
}

/// What a [`Tunable`] is, with its declared numbers. Those that are not literals are `None`.
#[derive(Clone, Copy)]
pub enum TunableKind {
    /// `in LOW..=HIGH ~ DISTRIBUTION`
    Range(fn() -> Scalar, RangeSetting),
    /// A parameter that is a literal.
    Constant(fn() -> Scalar, Amount),
    /// Any other parameter. It cannot be tuned, and is listed so that an error can say why.
    Computed,
    /// `chance(P)`
    Chance(Option<f64>),
    /// The weight of an alternative or a variant.
    Weight(Option<f64>),
}

/// What a tuning says of one tunable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// Changes to a range.
    Range(RangeSetting),
    /// One fixed value for every NPC.
    Pinned(Amount),
    /// A chance or a weight.
    Number(f64),
}

/// The parts of a range that are known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RangeSetting {
    /// The low end.
    pub low: Option<Amount>,
    /// The high end, and whether it is included.
    pub high: Option<(Amount, bool)>,
    /// The distribution.
    pub shape: Option<Shape>,
}

/// A distribution, with the arguments that are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// `uniform`
    Uniform,
    /// `normal(mean, sd)`
    Normal(Option<f64>, Option<f64>),
    /// `triangular(mode)`
    Triangular(Option<f64>),
    /// `log_uniform`
    LogUniform,
    /// The user's own.
    Custom,
}

impl Shape {
    /// This shape, taking the arguments that it lacks from `declared`.
    pub(crate) fn over(self, declared: Self) -> Self {
        match (self, declared) {
            (Self::Normal(mean, sd), Self::Normal(old_mean, old_sd)) => {
                Self::Normal(mean.or(old_mean), sd.or(old_sd))
            }
            (Self::Triangular(None), Self::Triangular(_)) => declared,
            _ => self,
        }
    }
}

/// A value of any type that has ranges.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Amount {
    /// An integer.
    Whole(i128),
    /// A float.
    Real(f64),
    /// A `Duration`.
    Time(Duration),
}

impl Amount {
    /// The value on the scale that distributions work in.
    #[must_use]
    pub fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
            Self::Time(time) => time.as_secs_f64(),
        }
    }
}

/// Which values a type can hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Scalar {
    /// The integers between these, inclusive.
    Whole(i128, i128),
    /// Floats up to this magnitude.
    Real(f64),
    /// Durations.
    Time,
}
