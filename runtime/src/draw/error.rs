//! Why a spawn can fail.

use core::{error::Error, fmt, time::Duration};

use super::source::Origin;

/// The error of a spawn: the declaration cannot be satisfied for this particular NPC.
///
/// ```
/// use walkon::{SpawnErrorKind, prelude::*};
///
/// variants! {
///     #[derive(Debug)]
///     npc Giant { params { height: f32 in 1.0..=2.0; } require height > 3.0; }
/// }
///
/// let error = Giant::spawn(7, 12).unwrap_err();
/// assert_eq!((error.npc(), error.index()), ("Giant", 12));
/// assert!(matches!(error.kind(), SpawnErrorKind::Unsatisfied { attempts: 100, .. }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpawnError {
    npc: &'static str,
    seed: u64,
    index: u64,
    kind: SpawnErrorKind,
}

/// What was wrong in a [`SpawnError`]. Each `name` is that of a [gene](crate::GeneInfo::name).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpawnErrorKind {
    /// A range is empty, or one of its ends is NaN or infinite.
    #[non_exhaustive]
    BadRange {
        /// The name of the draw.
        name: &'static str,
        /// The range, as evaluated for this NPC.
        bounds: Bounds,
    },
    /// A distribution has no value in its range: a negative deviation, a mode outside the range,
    /// or a log-uniform range that reaches zero.
    #[non_exhaustive]
    BadDistribution {
        /// The name of the draw.
        name: &'static str,
        /// The range, as evaluated for this NPC.
        bounds: Bounds,
    },
    /// A probability is NaN.
    #[non_exhaustive]
    BadChance {
        /// The name of the draw.
        name: &'static str,
    },
    /// A weight is negative, NaN or infinite.
    #[non_exhaustive]
    BadWeight {
        /// The alternative.
        name: &'static str,
        /// The weight, as evaluated for this NPC.
        weight: f64,
    },
    /// Every weight of a choice is zero.
    #[non_exhaustive]
    NothingToChoose {
        /// The choice.
        name: &'static str,
    },
    /// A `require` did not hold.
    #[non_exhaustive]
    Unsatisfied {
        /// The condition that failed last, as it was written.
        condition: &'static str,
        /// How many sets of genes were tried.
        attempts: u32,
    },
    /// A cast has more members than the limit.
    #[non_exhaustive]
    CastTooLarge {
        /// The most members that the cast may have.
        limit: usize,
    },
    /// A cast has too few members for its variants' `#[count]`s.
    #[non_exhaustive]
    CastTooSmall {
        /// The fewest members that the cast may have.
        needed: usize,
    },
    /// A `given` value has no default, and the game has not supplied it.
    #[non_exhaustive]
    NotGiven {
        /// The name of the `given` value.
        name: &'static str,
    },
    /// The list after `from` has no element.
    #[non_exhaustive]
    EmptyList {
        /// The parameter.
        name: &'static str,
    },
    /// A live NPC was made from edited genes, which it does not store and which cannot be derived from its seed.
    EditedGenes,
    /// A live NPC holds a value or a component that differs from what the tuning draws for it.
    #[non_exhaustive]
    NotAsDrawn {
        /// The parameter, the slot or the component's field.
        name: &'static str,
    },
}

impl SpawnError {
    #[inline]
    pub(crate) fn new(npc: &'static str, origin: Origin, kind: SpawnErrorKind) -> Self {
        Self { npc, seed: origin.seed, index: origin.index, kind }
    }

    /// The name of the NPC's type.
    #[must_use]
    pub fn npc(&self) -> &'static str {
        self.npc
    }

    /// The seed of the NPC that failed to spawn.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The NPC's index under that seed.
    #[must_use]
    pub fn index(&self) -> u64 {
        self.index
    }

    /// What was wrong.
    #[must_use]
    pub fn kind(&self) -> SpawnErrorKind {
        self.kind
    }
}

impl fmt::Display for SpawnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { npc, seed, index, kind } = self;
        match kind {
            SpawnErrorKind::EditedGenes => write!(f, "cannot retune or explain this {npc}: {kind}"),
            SpawnErrorKind::NotAsDrawn { .. } => write!(f, "cannot explain this {npc}: {kind}"),
            SpawnErrorKind::CastTooSmall { .. } | SpawnErrorKind::CastTooLarge { .. } => {
                write!(f, "cannot cast {npc} of seed {seed}: {kind}")
            }
            _ => write!(f, "cannot spawn {npc} {index} of seed {seed}: {kind}"),
        }
    }
}

impl fmt::Display for SpawnErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            SpawnErrorKind::BadRange { name, bounds } => {
                let fault =
                    if bounds.low.is_finite() && bounds.high.is_finite() { "empty" } else { "not finite" };
                write!(f, "the range of `{name}` is {bounds}, which is {fault}")
            }
            SpawnErrorKind::BadDistribution { name, bounds } => {
                write!(f, "the distribution of `{name}` has no value in {bounds}; check its arguments")
            }
            SpawnErrorKind::BadChance { name } => write!(f, "the chance of `{name}` is NaN"),
            SpawnErrorKind::BadWeight { name, weight } => {
                write!(f, "the weight of `{name}` is {weight}, but must be finite and not negative")
            }
            SpawnErrorKind::NothingToChoose { name } => {
                write!(f, "every weight of `{name}` is zero")
            }
            SpawnErrorKind::Unsatisfied { condition, attempts: 1 } => {
                write!(f, "its genes do not meet `require {condition}`")
            }
            SpawnErrorKind::Unsatisfied { condition, attempts } => {
                write!(f, "`require {condition}` still fails after {attempts} attempts")
            }
            SpawnErrorKind::CastTooLarge { limit } => write!(f, "a cast has at most {limit} members"),
            SpawnErrorKind::CastTooSmall { needed } => {
                write!(f, "the `#[count]`s of its variants need a cast of at least {needed}")
            }
            SpawnErrorKind::NotGiven { name } => {
                write!(f, "`{name}` has no default and was not given; supply it with `given(..)`")
            }
            SpawnErrorKind::EmptyList { name } => write!(f, "the list of `{name}` is empty"),
            SpawnErrorKind::EditedGenes => f.write_str(
                "it was made from edited genes, which it does not remember; \
                 give them to `retune_from_genes` or `explain_genes`",
            ),
            SpawnErrorKind::NotAsDrawn { name } => write!(
                f,
                "its `{name}` is not what this tuning draws for it; \
                 it has been changed, or it was drawn with other numbers"
            ),
        }
    }
}

impl Error for SpawnError {}

/// The range in a [`SpawnError`]. It displays as Rust would write it: `1.5..=0.5`.
#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    pub(crate) low: End,
    pub(crate) high: End,
    pub(crate) inclusive: bool,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.low, if self.inclusive { "..=" } else { ".." }, self.high)
    }
}

impl fmt::Debug for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One end of a range, of any type. Integers beyond 64 bits are rounded, to keep errors small.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Signed(i64),
    Unsigned(u64),
    Single(f32),
    Double(f64),
    Duration(Duration),
}

impl End {
    #[cfg(feature = "alloc")]
    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Signed(value) => value as f64,
            Self::Unsigned(value) => value as f64,
            Self::Single(value) => value.into(),
            Self::Double(value) => value,
            Self::Duration(value) => value.as_secs_f64(),
        }
    }

    fn is_finite(self) -> bool {
        match self {
            Self::Single(value) => value.is_finite(),
            Self::Double(value) => value.is_finite(),
            Self::Signed(_) | Self::Unsigned(_) | Self::Duration(_) => true,
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value: &dyn fmt::Debug = match self {
            Self::Signed(value) => value,
            Self::Unsigned(value) => value,
            Self::Single(value) => value,
            Self::Double(value) => value,
            Self::Duration(value) => value,
        };
        write!(f, "{value:?}")
    }
}
