//! A value to fill a field of state data with, until its real value can be made.
//!
//! Generated code does not know whether the field's type has a `Default`. As with a
//! [`Probe`](super::component::Probe), Rust dereferences until it finds a method whose bounds hold.

use core::marker::PhantomData;
use core::ops::Deref;

/// A zero-sized proxy for the type `T` of a field.
pub struct Placeholder<T>(NoDefault<T>);

/// What [`Placeholder`] falls back to.
pub struct NoDefault<T>(PhantomData<T>);

impl<T> Placeholder<T> {
    /// The only value.
    pub const NEW: Self = Self(NoDefault(PhantomData));

    /// Infers the type from a function that borrows the field.
    pub fn of<Store>(_: fn(&Store) -> &T) -> Self {
        Self::NEW
    }
}

impl<T> Deref for Placeholder<T> {
    type Target = NoDefault<T>;

    fn deref(&self) -> &NoDefault<T> {
        &self.0
    }
}

impl<T: Default> Placeholder<T> {
    /// The default, if one `is_wanted`.
    pub fn make_if(&self, is_wanted: bool) -> Option<T> {
        is_wanted.then(T::default)
    }
}

impl<T> NoDefault<T> {
    /// Returns `None`, since the type has no `Default`.
    pub fn make_if(&self, _: bool) -> Option<T> {
        None
    }
}
