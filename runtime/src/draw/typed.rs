//! Lets generated code compare, print and describe values whose types the macros do not know.

use core::{fmt::Debug, marker::PhantomData, mem::discriminant, ops::Deref};

use super::error::End;
use super::range::Ranged;
use super::tunable::Scalar;
use crate::Machine;

/// A callback that receives the name of each parameter, slot or field of a live NPC that differs from its drawn value.
pub type Report<'a> = dyn FnMut(&'static str, Option<Change>) + 'a;

/// What a component's field holds in place of what was drawn.
#[derive(Clone, Copy)]
pub enum Change {
    /// Another value of a type that has ranges.
    Number(End),
    /// The other `bool`.
    Flag(bool),
}

/// Asks about a type that only rustc knows, such as that of a component's field.
///
/// Where `T` lacks a method's bound, the call falls through to `Untyped`. So any type will do
/// for a parameter, and a range of the wrong type is reported once, where it is drawn.
pub struct Typed<T>(pub PhantomData<T>);

impl<T> Typed<T> {
    /// The type of the field that the function picks.
    pub fn of_field<C>(_: fn(&mut C) -> &mut T) -> Self {
        Self(PhantomData)
    }

    /// That field in each of two components.
    pub fn read<'a, M: Machine>(&self, components: [&'a M; 2], field: fn(&M::Data) -> &T) -> [&'a T; 2] {
        components.map(|component| field(component.data()))
    }
}

/// Gives the [`Typed`] of a field by a method call. If the field is misspelt, rustc then says nothing of
/// what is done with the result, so the mistake is reported once.
pub trait TypeOf: Sized {
    /// Its type.
    fn __typed(&mut self) -> Typed<Self> {
        Typed(PhantomData)
    }
}

impl<T> TypeOf for T {}

/// The [`Typed`] that the function would return.
pub fn typed_by<C, R: Default>(_: fn(&mut C) -> R) -> R {
    R::default()
}

impl<T> Default for Typed<T> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<T: Ranged> Typed<T> {
    /// Which values it holds.
    #[must_use]
    pub fn scalar(&self) -> Scalar {
        T::SCALAR
    }

    /// Describes `live`, which is known to differ from the drawn value.
    pub fn change(&self, live: &T) -> Option<Change> {
        Some(Change::Number(live.end()))
    }
}

impl Typed<bool> {
    /// Describes `live`, which is known to differ from the drawn value.
    #[must_use]
    pub fn change(&self, live: &bool) -> Option<Change> {
        Some(Change::Flag(*live))
    }
}

impl<T: PartialEq> Typed<T> {
    /// Whether two values may differ.
    pub fn differ(&self, old: &T, new: &T) -> bool {
        old != new
    }

    /// Whether two values are known to differ. Two that hold a NaN are not.
    pub fn has_changed(&self, live: &T, drawn: &T) -> bool {
        live != drawn && [live, drawn].into_iter().any(|value| value.eq(value))
    }
}

impl<T: Debug> Typed<T> {
    /// The value, for people to read.
    pub fn shown<'a>(&self, value: &'a T) -> Option<&'a dyn Debug> {
        Some(value)
    }
}

impl<T> Deref for Typed<T> {
    type Target = Untyped;

    fn deref(&self) -> &Untyped {
        &Untyped
    }
}

/// The fallback methods for a type that lacks the bounds of [`Typed`]'s methods.
pub struct Untyped;

impl Untyped {
    /// An empty range, since the type is not a number.
    #[must_use]
    pub fn scalar(&self) -> Scalar {
        Scalar::Whole(1, 0)
    }

    /// Without `PartialEq`, any two values may differ.
    pub fn differ<T>(&self, _: &T, _: &T) -> bool {
        true
    }

    /// Only the variants of an enum can be told apart.
    pub fn has_changed<T>(&self, live: &T, drawn: &T) -> bool {
        discriminant(live) != discriminant(drawn)
    }

    /// Returns `None`, since the type is not `Debug`.
    pub fn shown<'a, T>(&self, _: &'a T) -> Option<&'a dyn Debug> {
        None
    }

    /// Returns `None`, since the type is neither a number nor a `bool`.
    pub fn change<T>(&self, _: &T) -> Option<Change> {
        None
    }
}
