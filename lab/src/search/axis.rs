//! A named range: one parameter of a space, or one measure of a grid.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A name and its bounds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Axis {
    /// The name of the gene, parameter or measure.
    pub name: String,
    /// Its lowest value.
    pub min: f64,
    /// Its highest value.
    pub max: f64,
}

impl Axis {
    pub(super) fn new(name: impl Into<String>, range: RangeInclusive<f64>) -> Self {
        Self { name: name.into(), min: *range.start(), max: *range.end() }
    }

    /// The value that lies `share` of the way up.
    pub(super) fn at(&self, share: f64) -> f64 {
        (self.min + share * (self.max - self.min)).clamp(self.min, self.max)
    }

    pub(super) fn share_of(&self, value: f64) -> f64 {
        (value - self.min) / (self.max - self.min)
    }
}

/// What is wrong with these axes, if anything. `role` is what one of them is called.
pub(super) fn check<'a>(role: &str, axes: impl IntoIterator<Item = &'a Axis>) -> Result<(), String> {
    let mut names = std::collections::BTreeSet::new();
    for Axis { name, min, max } in axes {
        if !(min < max && (max - min).is_finite()) {
            return Err(format!("the {role} `{name}` needs a finite, rising range, not {min:?}..={max:?}"));
        }
        if !names.insert(name) {
            return Err(format!("the {role} `{name}` is given twice"));
        }
    }
    if names.is_empty() { Err(format!("a search needs at least one {role}")) } else { Ok(()) }
}
