//! Lets code that is generic over machines clone those that can be, as an engine does when it copies an entity.

use core::ops::Deref;

/// A machine. Without `Clone`, a call of `copy` falls through to `Unique`.
pub struct Original<'a, M>(pub &'a M);

impl<M: Clone> Original<'_, M> {
    /// A clone.
    #[inline]
    #[must_use]
    pub fn copy(&self) -> Option<M> {
        Some(self.0.clone())
    }
}

impl<M> Deref for Original<'_, M> {
    type Target = Unique;

    fn deref(&self) -> &Unique {
        &Unique
    }
}

/// What is left of an [`Original`] that is not `Clone`.
pub struct Unique;

impl Unique {
    /// There is none.
    #[inline]
    #[must_use]
    pub fn copy<M>(&self) -> Option<M> {
        None
    }
}
