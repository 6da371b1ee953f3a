//! Lets a tuning hold an NPC's `given` values, which is how the lab and the inspector receive them.

use alloc::string::String;
use alloc::{boxed::Box, format, vec::Vec};
use core::{any::Any, fmt::Debug, panic::AssertUnwindSafe};

use super::spelling::printable;
use super::{Explanation, Tuning};
use crate::draw::given::{GivenValues, Show};
use crate::draw::source::Seeded;
use crate::{Npc, SpawnError, Spawner};

/// An NPC's `given` values, type-erased because `Tuning<N>` has no bound on `N`.
#[derive(Default)]
pub(crate) struct Held(Option<AssertUnwindSafe<Box<dyn Values>>>);

trait Values: Any + Send + Sync {
    fn copy(&self) -> Box<dyn Values>;
    fn is_same(&self, other: &dyn Any) -> bool;
    fn show_each(&self, show: &mut Show<'_>);
}

impl<G: GivenValues + Send + Sync> Values for G {
    fn copy(&self) -> Box<dyn Values> {
        Box::new(self.clone())
    }

    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other| !self.differs(other))
    }

    fn show_each(&self, show: &mut Show<'_>) {
        self.show(show);
    }
}

impl Held {
    #[inline]
    pub(crate) fn any(&self) -> Option<&dyn Any> {
        Some(&*self.0.as_ref()?.0)
    }

    #[cfg(all(feature = "serde", feature = "std"))]
    pub(crate) fn get<N: Npc>(&self) -> Option<&N::Given> {
        self.any()?.downcast_ref()
    }

    #[inline]
    pub(super) fn show(&self, show: &mut Show<'_>) {
        self.0.iter().for_each(|values| values.0.show_each(show));
    }

    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.0, other.any()) {
            (Some(own), Some(other)) => own.0.is_same(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

impl Clone for Held {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|values| AssertUnwindSafe(values.0.copy())))
    }
}

impl<N: Npc> Tuning<N> {
    /// A copy of this tuning that spawns with these `given` values. Retuning or explaining a live NPC uses the NPC's
    /// own values.
    #[must_use]
    pub fn given(&self, given: N::Given) -> Self
    where
        N::Given: Send + Sync,
    {
        Self { given: Held(Some(AssertUnwindSafe(Box::new(given)))), ..self.clone() }
    }

    /// Each given value, as `given.level = 2`.
    #[doc(hidden)]
    #[must_use]
    pub fn __given_lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        self.given.show(&mut |name, value| lines.push(format!("given.{name} = {}", spelt(value))));
        lines
    }
}

/// A user's value on one line, or `..` if it is not `Debug`.
#[inline]
pub(super) fn spelt(value: Option<&dyn Debug>) -> String {
    printable(&format!("{:?}", value.unwrap_or(&..)))
}

impl<N: Npc> Spawner<N> {
    /// [`Npc::cast`] with these values, which every member gets.
    ///
    /// # Errors
    ///
    /// As for [`Tuning::cast`].
    pub fn cast(&self, seed: u64, count: usize) -> Result<Vec<N>, SpawnError> {
        Tuning::default().cast_with(seed, count, Some(&self.given))
    }

    /// [`Npc::variants`] with these values, for weights that read them.
    ///
    /// # Errors
    ///
    /// As for [`Tuning::variants`].
    pub fn variants(&self, seed: u64, count: usize) -> Result<Vec<N::Variant>, SpawnError> {
        Tuning::<N>::default().shuffled_parts(seed, count, Some(&self.given))
    }

    /// [`Npc::explain`] with these values.
    ///
    /// # Errors
    ///
    /// As for [`spawn`](Self::spawn).
    pub fn explain(&self, seed: u64, index: u64) -> Result<Explanation, SpawnError> {
        Tuning::<N>::default().explain_spawn(self.over(Seeded::new(seed, index)))
    }
}
