//! A variant's `#[count(..)]`.

use super::key::NameHash;

/// How many members of a cast a variant has.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub struct Count {
    /// Names the draw between the two ends.
    pub(crate) name: NameHash,
    pub(crate) fewest: usize,
    pub(crate) most: usize,
}

impl Count {
    /// Generated code calls it in a constant, so an empty range is a compile error.
    #[must_use]
    pub const fn new(name: &str, low: usize, high: usize, inclusive: bool) -> Self {
        assert!(low < high || (inclusive && low == high), "the range of this `#[count]` is empty");
        Self { name: NameHash::of(name), fewest: low, most: if inclusive { high } else { high - 1 } }
    }
}
