//! Scoring every case against a query.

use std::collections::BTreeMap;

use super::error::{CaseError, CaseErrorKind};
use super::hint::hint;
use super::hit::{BehavioursMatch, DescriptorMatch, DescriptorsMatch, Hit, StructureMatch};
use super::structure::Pattern;
use super::{Case, Combine, Library, Query, Structure, text};
use crate::quote::quoted;

impl Library {
    /// Every case that scores above 0, the best first.
    ///
    /// Of cases that tie on a query with a structure, the one with fewer states comes first. Other ties keep
    /// the library's order.
    ///
    /// # Errors
    ///
    /// If the query asks for nothing, has an unusable weight, names a descriptor or a symbol that no case has,
    /// has a value outside a declared range, or has a structure of over 128 states or 512 transitions.
    pub fn find(&self, query: &Query) -> Result<Vec<Hit<'_>>, CaseError> {
        let parts = query.counted_parts()?;
        self.check_descriptors(query)?;
        let pattern = query.structure.as_ref().map(Pattern::new).transpose()?;
        let descriptions = self.cases().iter().map(Case::description);
        let texts = query.text.as_ref().map(|text| text::matches(text, descriptions, query.stemming));
        let mut texts = texts.into_iter().flatten();
        let mut matched = BTreeMap::new();

        let mut hits = Vec::new();
        for case in self.cases() {
            let mut hit = Hit {
                score: 0.0,
                case,
                descriptors: (!query.descriptors.is_empty()).then(|| self.match_descriptors(query, case)),
                text: texts.next(),
                behaviours: (!query.behaviours.is_empty()).then(|| match_behaviours(&query.behaviours, case)),
                structure: pattern.as_ref().map(|pattern| match_structure(pattern, case, &mut matched)),
            };
            let scores = parts.iter().filter_map(|&(part, weight)| Some((weight, hit.part(part)?)));
            hit.score = query.combine.apply(&scores.collect::<Vec<_>>());
            hits.extend((hit.score > 0.0).then_some(hit));
        }
        let size = |hit: &Hit<'_>| hit.structure.as_ref().map(|_| hit.case.state_count());
        hits.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| size(a).cmp(&size(b))));
        Ok(hits)
    }

    fn check_descriptors(&self, query: &Query) -> Result<(), CaseError> {
        query.descriptors.iter().try_for_each(|(name, value, _)| match self.scales.get(name) {
            Some(scale) => scale.admit_query(name, value),
            None => {
                let hint = hint(name, &self.descriptors().map(|(name, _)| name).collect::<Vec<_>>());
                Err(CaseErrorKind::Descriptor
                    .because(format!("there is no descriptor {}; {hint}", quoted(name))))
            }
        })
    }

    fn match_descriptors(&self, query: &Query, case: &Case) -> DescriptorsMatch {
        let (mut each, mut weighted) = (Vec::new(), Vec::new());
        for (name, wanted, weight) in &query.descriptors {
            let found = case.descriptor(name);
            let score = found.map_or(0.0, |found| self.scales[name].similarity(wanted, found));
            each.push(DescriptorMatch {
                name: name.clone(),
                wanted: wanted.clone(),
                found: found.cloned(),
                score,
            });
            weighted.push((*weight, score));
        }
        DescriptorsMatch { score: Combine::Mean.apply(&weighted), each }
    }
}

fn match_behaviours(wanted: &[String], case: &Case) -> BehavioursMatch {
    let enclosed: BTreeMap<_, _> = case.behaviours().map(|name| (name.to_lowercase(), name)).collect();
    let (mut found, mut missing) = (Vec::new(), Vec::new());
    for name in wanted {
        match enclosed.get(&name.to_lowercase()) {
            Some(&name) => found.push(name.to_owned()),
            None => missing.push(name.clone()),
        }
    }
    BehavioursMatch { score: found.len() as f64 / wanted.len() as f64, found, missing }
}

/// NPCs share most of their charts, so `matched` keeps the answer for each.
fn match_structure<'a>(
    pattern: &Pattern<'_>,
    case: &'a Case,
    matched: &mut BTreeMap<&'a Structure, StructureMatch>,
) -> StructureMatch {
    let mut best = StructureMatch::default();
    for (slot, chart) in &case.charts {
        let found = matched.entry(chart).or_insert_with(|| pattern.find_in(chart));
        if found.score > best.score {
            best = StructureMatch { slot: slot.clone(), ..found.clone() };
        }
    }
    best
}
