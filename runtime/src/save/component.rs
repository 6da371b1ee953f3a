//! Lets generated code save a component without knowing whether it is a chart or is hand-written.
//!
//! A chart can report its repairs and be completed from a spawn; any other component is just
//! `Deserialize`. Generated code calls the same names on a [`Probe`] for both, and Rust dereferences
//! it until it finds a method whose bounds hold.

use core::marker::PhantomData;
use core::ops::Deref;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error};
use serde::ser::Serialize;

use super::fields::{Field, Places};
use super::lenient::Load;
use super::misfit::Repairs;
use super::parameters::StandIn;
use super::tag;
use crate::SpawnError;
use crate::chart::Shape;

/// A component type that has the derives of its NPC.
#[diagnostic::on_unimplemented(
    message = "this NPC is saved, but its component `{Self}` cannot be",
    label = "lacks a serde derive that the NPC has",
    note = "give `{Self}` the same `#[derive(Serialize, Deserialize)]` as the NPC"
)]
pub trait SavedComponent<const WRITES: bool, const READS: bool> {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + DeserializeOwned> SavedComponent<true, true> for T {}

#[diagnostic::do_not_recommend]
impl<T: Serialize> SavedComponent<true, false> for T {}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned> SavedComponent<false, true> for T {}

/// The one place where a component without the derives is an error.
pub const fn require_saved<T: SavedComponent<WRITES, READS>, const WRITES: bool, const READS: bool>() {}

/// A zero-sized proxy for the component type `T`.
pub struct Probe<T>(HandWritten<T>);

/// What [`Probe`] falls back to.
pub struct HandWritten<T>(Unsaved<T>);

/// The last fallback. It only prevents further compile errors in a program that [`require_saved`] already rejects.
pub struct Unsaved<T>(PhantomData<T>);

impl<T> Probe<T> {
    /// The only value.
    pub const NEW: Self = Self(HandWritten(Unsaved(PhantomData)));
}

impl<T> Deref for Probe<T> {
    type Target = HandWritten<T>;

    fn deref(&self) -> &HandWritten<T> {
        &self.0
    }
}

impl<T> Deref for HandWritten<T> {
    type Target = Unsaved<T>;

    fn deref(&self) -> &Unsaved<T> {
        &self.0
    }
}

impl<T: Shape + Serialize> Probe<T> {
    /// A leaf to write.
    pub fn field<'a>(&self, value: Option<&'a T>) -> Field<'a, T> {
        Field { tag: tag::CHART, value }
    }
}

impl<T: Shape + DeserializeOwned> Probe<T> {
    /// A place to read into.
    pub fn place<'a, Missing>(&self, stand_in: StandIn<'a, T>) -> ChartPlace<'a, T, Missing> {
        ChartPlace(None, stand_in)
    }
}

impl<T: Serialize> HandWritten<T> {
    /// A leaf to write.
    pub fn field<'a>(&self, value: Option<&'a T>) -> Field<'a, T> {
        Field { tag: tag::OPAQUE, value }
    }
}

impl<T: DeserializeOwned> HandWritten<T> {
    /// A place to read into.
    pub fn place(&self, _: StandIn<'_, T>) -> Option<T> {
        None
    }
}

impl<T> Unsaved<T> {
    /// A leaf that is never written.
    pub fn field<'a>(&self, _: Option<&'a T>) -> Field<'a, ()> {
        Field { tag: tag::OPAQUE, value: None }
    }

    /// A place that is never read into.
    pub fn place(&self, _: StandIn<'_, T>) -> Self {
        Self(PhantomData)
    }
}

impl<'de, T> Places<'de> for &mut Unsaved<T> {
    const COUNT: usize = 1;

    fn tag(_: usize) -> u8 {
        tag::OPAQUE
    }

    fn read<D: Deserializer<'de>>(&mut self, _: usize, _: D, _: &mut Repairs) -> Result<(), D::Error> {
        Err(D::Error::custom("this component cannot be loaded"))
    }
}

impl<T> Complete<'_, T> for Unsaved<T> {
    fn complete(self, _: impl FnOnce() -> Result<Option<T>, SpawnError>) -> Option<Result<T, SpawnError>> {
        None
    }
}

/// A chart that has been read, with the values that its save lacked.
pub struct ChartPlace<'a, T, Missing>(Option<(T, Missing)>, StandIn<'a, T>);

impl<'de, T: Load<'de, Missing = Missing>, Missing> Places<'de> for &mut ChartPlace<'_, T, Missing> {
    const COUNT: usize = 1;

    fn tag(_: usize) -> u8 {
        tag::CHART
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(), D::Error> {
        self.0 = Some(T::load_beside(deserializer, repairs, self.1)?);
        Ok(())
    }
}

/// A place that a component may have been read into.
pub trait Complete<'de, T> {
    /// The component if it was saved, with the values that its save lacked taken from the one that `spawn` makes.
    /// `spawn` returns `None` for a component type that only the game can make.
    fn complete(self, spawn: impl FnOnce() -> Result<Option<T>, SpawnError>)
    -> Option<Result<T, SpawnError>>;
}

impl<'de, T: Load<'de, Missing = Missing>, Missing: AsRef<[bool]>> Complete<'de, T>
    for ChartPlace<'_, T, Missing>
{
    fn complete(
        self,
        spawn: impl FnOnce() -> Result<Option<T>, SpawnError>,
    ) -> Option<Result<T, SpawnError>> {
        self.0.map(|(mut chart, missing)| {
            if missing.as_ref().contains(&true)
                && let Some(spawned) = spawn()?
            {
                chart.complete(spawned, &missing);
            }
            Ok(chart)
        })
    }
}

impl<'de, T: Deserialize<'de>> Complete<'de, T> for Option<T> {
    fn complete(self, _: impl FnOnce() -> Result<Option<T>, SpawnError>) -> Option<Result<T, SpawnError>> {
        self.map(Ok)
    }
}
