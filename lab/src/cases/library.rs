//! The cases, and the scales of their descriptors.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::{CaseError, CaseErrorKind};
use super::{Case, Scale, Structure};
use crate::quote::quoted;

/// Charts and NPCs, kept to be found again. The [module](super) has an example.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Library {
    cases: Vec<Case>,
    positions: BTreeMap<String, usize>,
    pub(super) scales: BTreeMap<String, Scale>,
    /// One copy of each chart, however many NPCs hold it.
    pub(super) charts: BTreeSet<Arc<Structure>>,
}

impl Library {
    /// An empty library.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Fixes the range of a numeric descriptor. Without this it runs from the least value stored to the greatest.
    ///
    /// # Errors
    ///
    /// If the range is not finite and rising, or a stored case falls outside it.
    pub fn declare(&mut self, name: impl Into<String>, range: RangeInclusive<f64>) -> Result<(), CaseError> {
        let (name, (low, high)) = (name.into(), range.into_inner());
        if !(low.is_finite() && high.is_finite() && low < high) {
            let message =
                format!("descriptor {} needs a finite, rising range, not {low} to {high}", quoted(&name));
            return Err(CaseErrorKind::Descriptor.because(message));
        }
        let scale = Scale::Declared(low, high);
        for (case, value) in self.cases.iter().filter_map(|case| Some((case, case.descriptor(&name)?))) {
            scale.admit(&name, value).map_err(|error| error.in_case(case.name()))?;
        }
        self.scales.insert(name, scale);
        Ok(())
    }

    /// Stores a case. After an error nothing has changed.
    ///
    /// # Errors
    ///
    /// If its name is taken; if a descriptor is not finite, is outside its declared range, or is a number here
    /// and a symbol elsewhere; or if a chart has over 10,000 states or 50,000 transitions.
    pub fn add(&mut self, mut case: Case) -> Result<(), CaseError> {
        self.admit(&case).map_err(|error| error.in_case(case.name()))?;
        for (name, value) in case.descriptors() {
            self.scales.entry(name.to_owned()).or_insert_with(|| Scale::of(value)).include(value);
        }
        for (_, chart) in &mut case.charts {
            match self.charts.get(chart) {
                Some(shared) => *chart = Arc::clone(shared),
                None => drop(self.charts.insert(Arc::clone(chart))),
            }
        }
        self.positions.insert(case.name().to_owned(), self.cases.len());
        self.cases.push(case);
        Ok(())
    }

    fn admit(&self, case: &Case) -> Result<(), CaseError> {
        if self.positions.contains_key(case.name()) {
            return Err(CaseErrorKind::Duplicate.because("the library already has a case of this name"));
        }
        for (name, value) in case.descriptors() {
            self.scales.get(name).unwrap_or(&Scale::of(value)).admit(name, value)?;
        }
        case.charts.iter().try_for_each(|(_, chart)| chart.check_stored())
    }

    /// The case called `name`.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&Case> {
        self.positions.get(name).map(|&position| &self.cases[position])
    }

    /// Every case, in the order of adding.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Every descriptor that a query may name, in alphabetical order.
    pub fn descriptors(&self) -> impl Iterator<Item = (&str, &Scale)> {
        self.scales.iter().map(|(name, scale)| (name.as_str(), scale))
    }
}
