//! Lets generic code clone a machine if its type is `Clone`, as an engine does when it copies an entity.

use core::ops::Deref;

/// Wraps a machine to copy. If the machine is not `Clone`, a call of `copy` dereferences to `Unique`.
pub struct Original<'a, M>(pub &'a M);

impl<M: Clone> Original<'_, M> {
    /// Returns a clone of the machine.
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

/// The fallback for an [`Original`] whose machine is not `Clone`.
pub struct Unique;

impl Unique {
    /// Returns `None`, since the machine cannot be cloned.
    #[inline]
    #[must_use]
    pub fn copy<M>(&self) -> Option<M> {
        None
    }
}
