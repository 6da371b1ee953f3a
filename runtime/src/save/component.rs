//! Tells a component that is a chart from one that is written by hand.
//!
//! A chart can report its repairs and be completed from a spawn; any other component is just
//! `Deserialize`. Generated code calls the same names on a [`Probe`] for both, and Rust prefers
//! the inherent ones wherever their bounds hold.

use core::marker::PhantomData;

use serde::de::{Deserialize, Deserializer};
use serde::ser::Serialize;

use super::fields::{Field, Places};
use super::lenient::Load;
use super::misfit::Repairs;
use super::tag;
use crate::chart::Shape;

/// Stands for the component type `T`.
pub struct Probe<T>(PhantomData<T>);

impl<T: Shape> Probe<T> {
    /// A leaf to write.
    pub fn field(value: Option<&T>) -> Field<'_, T>
    where
        T: Serialize,
    {
        Field { tag: tag::CHART, value }
    }

    /// A place to read into.
    pub fn place<Missing>() -> ChartPlace<T, Missing> {
        ChartPlace(None)
    }
}

/// What [`Probe`] falls back to.
pub trait HandWritten<T> {
    /// A leaf to write.
    fn field(value: Option<&T>) -> Field<'_, T>
    where
        T: Serialize,
    {
        Field { tag: tag::OPAQUE, value }
    }

    /// A place to read into.
    fn place() -> Option<T> {
        None
    }
}

impl<T> HandWritten<T> for Probe<T> {}

/// A chart that has been read, with the values that its save lacked.
pub struct ChartPlace<T, Missing>(Option<(T, Missing)>);

impl<'de, T: Load<'de, Missing = Missing>, Missing> Places<'de> for &mut ChartPlace<T, Missing> {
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
        self.0 = Some(T::load(deserializer, repairs)?);
        Ok(())
    }
}

/// A place that a component may have been read into.
pub trait Complete<'de, T> {
    /// The component, with what its save lacked taken from the one that `spawn` makes.
    fn complete(self, spawn: impl FnOnce() -> Option<T>) -> Option<T>;
}

impl<'de, T: Load<'de, Missing = Missing>, Missing: AsRef<[bool]>> Complete<'de, T>
    for ChartPlace<T, Missing>
{
    fn complete(self, spawn: impl FnOnce() -> Option<T>) -> Option<T> {
        let (mut chart, missing) = self.0?;
        if missing.as_ref().contains(&true)
            && let Some(spawned) = spawn()
        {
            chart.complete(spawned, &missing);
        }
        Some(chart)
    }
}

impl<'de, T: Deserialize<'de>> Complete<'de, T> for Option<T> {
    fn complete(self, _: impl FnOnce() -> Option<T>) -> Option<T> {
        self
    }
}
