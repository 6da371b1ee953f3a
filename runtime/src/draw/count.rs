//! A variant's `#[count(..)]`.

use super::key::NameHash;

/// How many members of a cast a variant has.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub struct Count {
    /// The name of the draw that picks a count within the range.
    pub(crate) name: NameHash,
    pub(crate) fewest: usize,
    pub(crate) most: usize,
}

impl Count {
    /// `None` if the range is empty.
    #[must_use]
    pub const fn new(name: &str, low: usize, high: usize, inclusive: bool) -> Option<Self> {
        if low > high || (low == high && !inclusive) {
            return None;
        }
        Some(Self { name: NameHash::of(name), fewest: low, most: if inclusive { high } else { high - 1 } })
    }
}
