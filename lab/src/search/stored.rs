//! What a saved search holds of a candidate, and how its space makes the candidate again.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Axis, Found, Space};
use crate::score::Estimate;

/// A [`Found`] without its candidate.
#[derive(Deserialize)]
pub(super) struct Figures {
    values: Vec<f64>,
    score: Estimate,
    measures: BTreeMap<String, f64>,
}

/// A space, and where in it each of a file's axes is.
pub(super) struct Rebuilder<'a, T> {
    space: &'a Space<T>,
    axes: &'a [Axis],
    positions: Vec<usize>,
}

impl<'a, T> Rebuilder<'a, T> {
    pub fn new(space: &'a Space<T>, axes: &'a [Axis]) -> Result<Self, String> {
        super::axis::check("parameter", axes)?;
        let known = space.positions();
        let position = |Axis { name, .. }: &Axis| {
            let missing = || format!("it varied `{}`, which the space does not have", name.escape_debug());
            known.get(name.as_str()).copied().ok_or_else(missing)
        };
        Ok(Self { space, axes, positions: axes.iter().map(position).collect::<Result<_, _>>()? })
    }

    pub fn found(&self, Figures { values, score, measures }: Figures) -> Result<Found<T>, String> {
        if values.len() != self.axes.len() {
            return Err(format!("a candidate has {} values for {} axes", values.len(), self.axes.len()));
        }
        for (Axis { name, min, max }, value) in self.axes.iter().zip(&values) {
            if !(min..=max).contains(&value) {
                return Err(format!("`{}` is {value:?}, outside {min:?}..={max:?}", name.escape_debug()));
            }
        }
        let candidate = self.space.origin_with(self.positions.iter().copied().zip(values.iter().copied()));
        Ok(Found { candidate, values, score, measures })
    }
}
