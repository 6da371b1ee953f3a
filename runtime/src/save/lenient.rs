//! Lenient loading, which repairs the parts of a save that no longer fit the code, and strict loading, which fails on
//! them.

use serde::de::{Deserialize, Deserializer, Error};

use super::misfit::{Misfit, Repairs};
use super::parameters::StandIn;

/// Reads a chart or an NPC, repairing what does not fit.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be loaded leniently",
    note = "`Lenient` takes a chart or an NPC that has `#[derive(Deserialize)]`"
)]
pub trait Load<'de>: Sized {
    /// A flag for each of the type's values, set if the save lacked it.
    type Missing: AsRef<[bool]>;

    /// Reads the value, recording each repair in `repairs`.
    fn load<D: Deserializer<'de>>(
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(Self, Self::Missing), D::Error>;

    /// Like `load`, for a component, which may borrow the parameters that its save lacks from `stand_in`.
    fn load_beside<D: Deserializer<'de>>(
        deserializer: D,
        repairs: &mut Repairs,
        stand_in: StandIn<'_, Self>,
    ) -> Result<(Self, Self::Missing), D::Error> {
        let _ = stand_in;
        Self::load(deserializer, repairs)
    }

    /// Takes the `missing` values from `spawned`, which an NPC has just made for the same slot.
    fn complete(&mut self, spawned: Self, missing: &Self::Missing) {
        let _ = (spawned, missing);
    }
}

/// A plain load: any repair is an error.
pub fn strictly<'de, T: Load<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    Lenient::deserialize(deserializer)?.into_exact().map_err(Error::custom)
}

/// A chart, an NPC, an NPC's genes or a roster, loaded from a save that may have been written by an older version of
/// the code.
///
/// Where a plain load would fail with a [`Misfit`], this restarts only the part that does not fit, and keeps the rest.
/// It reads the same saves as `T`, so use it in place of `T` in the type that you deserialise.
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use walkon::save::{Lenient, MisfitKind};
/// use walkon::prelude::*;
///
/// statechart! {
///     #[derive(Serialize)]
///     chart Shipped { state Dancing {} }
///
///     #[derive(Deserialize)]
///     chart Patched { state Standing {} }
/// }
///
/// let mut shipped = Shipped::new();
/// shipped.start(&mut ())?;
/// let save = serde_json::to_string(&shipped)?;
/// assert!(serde_json::from_str::<Patched>(&save).is_err());
///
/// let loaded: Lenient<Patched> = serde_json::from_str(&save)?;
/// let repair = &loaded.repairs()[0];
/// assert_eq!((repair.kind(), repair.name()), (MisfitKind::StateGone, "Dancing"));
///
/// let mut patched = loaded.into_inner();
/// patched.start(&mut ())?;
/// assert!(patched.is_in(PatchedStateId::Standing));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lenient<T> {
    value: T,
    repairs: Repairs,
}

impl<T> Lenient<T> {
    /// The first eight repairs that the load made. Empty if the save needed none.
    #[must_use]
    pub fn repairs(&self) -> &[Misfit] {
        &self.repairs.first
    }

    /// The total number of repairs, including any beyond the first eight.
    #[must_use]
    pub fn repair_count(&self) -> usize {
        self.repairs.count
    }

    /// Returns the repaired value. States that were restarted are entered at the machine's next step.
    #[must_use]
    pub fn into_inner(self) -> T {
        self.value
    }

    /// Returns the value only if it needed no repair.
    ///
    /// This is as strict as a plain load, but keeps the reason for a failure. Use it with formats such as postcard,
    /// whose errors carry no message.
    ///
    /// # Errors
    ///
    /// The first part of the save that did not fit.
    pub fn into_exact(self) -> Result<T, Misfit> {
        self.repairs.first.into_iter().next().map_or(Ok(self.value), Err)
    }
}

#[cfg(feature = "alloc")]
impl<T> Lenient<T> {
    /// Returns the value, adding its repairs to those of the enclosing load.
    pub(super) fn report_to(self, outer: &mut Repairs) -> T {
        outer.append(self.repairs);
        self.value
    }
}

impl<'de, T: Load<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut repairs = Repairs::default();
        let (value, _) = T::load(deserializer, &mut repairs)?;
        Ok(Self { value, repairs })
    }
}
