//! `Key`: a stable handle to one member of a crowd.

/// Identifies one member of a [`Crowd`](super::Crowd). A key never refers to another member, even after its own is
/// removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl Key {
    /// A small number that no other present member has, for indexing the game's own arrays. It is
    /// below [`Crowd::rows`](super::Crowd::rows), and is given out again after a removal.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The key as a number, to store or to send.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }
}

/// Lets a key own a place in a [`Pool`](crate::Pool).
impl From<Key> for u64 {
    #[inline]
    fn from(key: Key) -> Self {
        key.to_bits()
    }
}
