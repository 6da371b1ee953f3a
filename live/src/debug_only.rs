//! The one switch that takes the link out of a release build.

use std::sync::Arc;

/// Whether this build has the link.
pub const IS_ON: bool = cfg!(debug_assertions);

/// A shared `T` that a release build never makes, so that all code which uses one is dead there.
pub(crate) struct DebugOnly<T> {
    #[cfg(debug_assertions)]
    shared: Option<Arc<T>>,
    #[cfg(not(debug_assertions))]
    shared: std::marker::PhantomData<Arc<T>>,
}

#[cfg(debug_assertions)]
impl<T> DebugOnly<T> {
    pub fn new(make: impl FnOnce() -> Option<T>) -> Self {
        Self { shared: make().map(Arc::new) }
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&Arc<T>> {
        self.shared.as_ref()
    }
}

#[cfg(not(debug_assertions))]
impl<T> DebugOnly<T> {
    pub fn new(_: impl FnOnce() -> Option<T>) -> Self {
        Self::default()
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&Arc<T>> {
        None
    }
}

impl<T> Default for DebugOnly<T> {
    fn default() -> Self {
        Self { shared: Default::default() }
    }
}

impl<T> Clone for DebugOnly<T> {
    fn clone(&self) -> Self {
        Self { shared: Clone::clone(&self.shared) }
    }
}
