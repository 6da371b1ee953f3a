//! What to look for, and how the parts of the answer add up.

use std::collections::BTreeMap;

use super::error::{CaseError, CaseErrorKind};
use super::{Structure, Value, text};
use crate::quote::quoted;

/// One of the four things that a [`Query`] can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Part {
    /// Values of descriptors.
    Descriptors,
    /// Words of the description.
    Text,
    /// Enclosed behaviours.
    Behaviours,
    /// A partial chart.
    Structure,
}

impl Part {
    /// Every part.
    pub const ALL: &[Self] = &[Self::Descriptors, Self::Text, Self::Behaviours, Self::Structure];

    /// Its name in lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Descriptors => "descriptors",
            Self::Text => "text",
            Self::Behaviours => "behaviours",
            Self::Structure => "structure",
        }
    }
}

/// How the scores of the parts become one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// The weighted mean: a good part makes up for a poor one.
    #[default]
    Mean,
    /// The weighted geometric mean: a case must have something of every part.
    GeometricMean,
    /// The best score, each scaled by its weight as a share of the greatest: one good part is enough.
    Maximum,
}

impl Combine {
    /// Takes pairs of a positive weight and a score.
    pub(super) fn apply(self, parts: &[(f64, f64)]) -> f64 {
        let greatest = parts.iter().fold(0.0, |greatest, part| part.0.max(greatest));
        let parts = parts.iter().map(|&(weight, score)| (weight / greatest, score));
        let total: f64 = parts.clone().map(|(weight, _)| weight).sum();
        match self {
            Self::Mean => parts.map(|(weight, score)| weight * score).sum::<f64>() / total,
            Self::GeometricMean => parts.map(|(weight, score)| libm::pow(score, weight / total)).product(),
            Self::Maximum => parts.map(|(weight, score)| weight * score).fold(0.0, f64::max),
        }
    }
}

/// What [`Library::find`](super::Library::find) looks for. Only the parts that are given count.
///
/// ```
/// use walkon_lab::cases::{Combine, Part, Query};
///
/// let query = Query::new()
///     .descriptor("mobility", 4)
///     .text("stays near the goal")
///     .behaviour("Block")
///     .structure("Waiting on Shot => Diving".parse()?)
///     .weight(Part::Text, 2.0)
///     .combine(Combine::GeometricMean);
/// # Ok::<(), walkon_lab::cases::CaseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Query {
    /// Each with its weight.
    pub(super) descriptors: Vec<(String, Value, f64)>,
    pub(super) text: Option<String>,
    pub(super) stemming: bool,
    pub(super) behaviours: Vec<String>,
    pub(super) structure: Option<Structure>,
    pub(super) combine: Combine,
    weights: BTreeMap<Part, f64>,
}

impl Query {
    /// A query that asks for nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for a descriptor near `value`.
    pub fn descriptor(self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.weighted_descriptor(name, value, 1.0)
    }

    /// Asks for a descriptor that counts `weight` times among the descriptors.
    pub fn weighted_descriptor(
        mut self,
        name: impl Into<String>,
        value: impl Into<Value>,
        weight: f64,
    ) -> Self {
        let name = name.into();
        self.descriptors.retain(|(earlier, ..)| *earlier != name);
        self.descriptors.push((name, value.into(), weight));
        self
    }

    /// Asks for a description with these words.
    pub fn text(self, text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Whether words are cut to their English stems, so that "shoots" finds "shooting". Off at first.
    pub fn stemming(self, stemming: bool) -> Self {
        Self { stemming, ..self }
    }

    /// Asks for an enclosed behaviour, in any case of letters.
    pub fn behaviour(mut self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.behaviours.retain(|earlier| earlier.to_lowercase() != name.to_lowercase());
        self.behaviours.push(name);
        self
    }

    /// Asks for a chart that holds something like `structure`.
    pub fn structure(self, structure: Structure) -> Self {
        Self { structure: Some(structure), ..self }
    }

    /// Sets how much a part counts. Each starts at 1, and one at 0 is explained but not counted.
    pub fn weight(mut self, part: Part, weight: f64) -> Self {
        self.weights.insert(part, weight);
        self
    }

    /// Sets how the parts add up.
    pub fn combine(self, combine: Combine) -> Self {
        Self { combine, ..self }
    }

    /// The parts that count, with their weights, if the query makes sense.
    pub(super) fn counted_parts(&self) -> Result<Vec<(Part, f64)>, CaseError> {
        let refuse = |message: String| Err(CaseErrorKind::Query.because(message));
        if let Some((part, weight)) = self.weights.iter().find(|(_, w)| !(w.is_finite() && **w >= 0.0)) {
            return refuse(format!(
                "the weight of `{}` must be finite and 0 or more, not {weight}",
                part.name()
            ));
        }
        if let Some((name, _, weight)) = self.descriptors.iter().find(|(.., w)| !(w.is_finite() && *w > 0.0))
        {
            return refuse(format!(
                "the weight of {} must be finite and above 0, not {weight}",
                quoted(name)
            ));
        }
        if let Some(text) = self.text.as_ref().filter(|text| text::words(text).is_empty()) {
            return refuse(format!("the text {} has no word of two or more letters", quoted(text)));
        }
        let given = Part::ALL.iter().filter(|part| match part {
            Part::Descriptors => !self.descriptors.is_empty(),
            Part::Text => self.text.is_some(),
            Part::Behaviours => !self.behaviours.is_empty(),
            Part::Structure => self.structure.is_some(),
        });
        let weighted = given.map(|part| (*part, self.weights.get(part).copied().unwrap_or(1.0)));
        let counted: Vec<_> = weighted.filter(|&(_, weight)| weight > 0.0).collect();
        if counted.is_empty() {
            return refuse(
                "the query needs a descriptor, text, a behaviour or a structure, with a weight above 0"
                    .into(),
            );
        }
        Ok(counted)
    }
}
