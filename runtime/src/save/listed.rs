//! Reading a parameter that is an element of a list.
//!
//! The list may depend on other parameters, so the saved value waits here until those are known.

use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Deref;

use serde::de::{Deserialize, Deserializer};

use super::fields::Places;
use super::misfit::{MisfitKind, Repairs};
use super::tag;
use super::wire::Name;

/// A zero-sized proxy for the parameter's type `T`. As with a [`Probe`](super::component::Probe), Rust dereferences
/// until it finds a `place`.
pub struct Listed<T>(Owned<T>);

/// What [`Listed`] falls back to.
pub struct Owned<T>(PhantomData<T>);

impl<T> Listed<T> {
    /// The only value.
    pub const NEW: Self = Self(Owned(PhantomData));
}

impl<T> Deref for Listed<T> {
    type Target = Owned<T>;

    fn deref(&self) -> &Owned<T> {
        &self.0
    }
}

impl Listed<&'static str> {
    /// A `&'static str` cannot be deserialised, so the saved text is matched against the list instead.
    #[must_use]
    pub fn place(&self) -> SavedElement<Name, &'static str> {
        SavedElement::new(|name, element| name.is(element), |_| None)
    }
}

impl<T> Owned<T> {
    /// Any other value is read as itself.
    pub fn place(&self) -> SavedElement<T, T>
    where
        T: Clone + PartialEq,
    {
        SavedElement::new(T::eq, |value| Some(value.clone()))
    }
}

/// What a save says of a `T`, in the form `Saved`.
pub struct SavedElement<Saved, T> {
    saved: Option<Saved>,
    is_gone: Cell<bool>,
    matches: fn(&Saved, &T) -> bool,
    owned: fn(&Saved) -> Option<T>,
}

impl<Saved, T> SavedElement<Saved, T> {
    fn new(matches: fn(&Saved, &T) -> bool, owned: fn(&Saved) -> Option<T>) -> Self {
        Self { saved: None, is_gone: Cell::new(false), matches, owned }
    }

    /// Where the saved value is in `list`.
    pub fn find(&self, list: &[T]) -> Option<usize> {
        let saved = self.saved.as_ref()?;
        let position = list.iter().position(|element| (self.matches)(saved, element));
        self.is_gone.set(position.is_none());
        position
    }

    /// For a variant that has a formula in place of the list: the saved value, if it can be rebuilt without a list.
    pub fn standing(&self) -> Option<T> {
        self.is_gone.set(false);
        (self.owned)(self.saved.as_ref()?)
    }

    /// The fallback for `standing`: treats the formula's `value` as a list of one element.
    pub fn agree(&self, value: T) -> T {
        self.find(core::slice::from_ref(&value));
        value
    }

    /// Whether the NPC has the saved value.
    pub fn is_kept(&self) -> bool {
        self.saved.is_some() && !self.is_gone()
    }

    /// Whether the saved value was missing from the last list that was searched.
    pub fn is_gone(&self) -> bool {
        self.is_gone.get()
    }

    /// Notes the misfit, if there is one.
    pub fn report(&self, npc: &'static str, param: &str, repairs: &mut Repairs) {
        if self.is_gone() {
            repairs.note(MisfitKind::ElementGone, npc, Name::new(param));
        }
    }
}

impl<'de, Saved: Deserialize<'de>, T> Places<'de> for &mut SavedElement<Saved, T> {
    const COUNT: usize = 1;

    fn tag(_: usize) -> u8 {
        tag::of::<T>()
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        _: &mut Repairs,
    ) -> Result<(), D::Error> {
        self.saved = Some(Saved::deserialize(deserializer)?);
        Ok(())
    }
}
