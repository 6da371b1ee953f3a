//! The fastest dispatch, for a small chart: one jump on the event and a position together, to a
//! sequence worked out for that leaf. An event that several regions react to jumps to its method.

use proc_macro2::TokenStream;
use quote::quote;

use super::reactions::EventKind;
use super::{Generator, int, switch};
use crate::chart::model::{StateId, Transition};

/// Every leaf gets a copy of each transition that it inherits. Past this many, they are shared.
pub const MAX_COPIES: usize = 256;

/// A leaf with the transitions that one kind of event tries there, innermost first.
type Case<'a> = (StateId, Vec<&'a Transition>);

impl<'a> Generator<'a> {
    /// The body of `on_event`, unless the chart does not suit this shape.
    pub(super) fn fused(&self, kinds: &[EventKind<'a>]) -> Option<TokenStream> {
        let layout = &self.layout;
        // Rounded up, to make the key a shift.
        let stride = (layout.regions.iter().map(|&top| layout.spot(top).last).max()? + 1).next_power_of_two();
        if stride * kinds.len() > 4 * MAX_COPIES || self.chart.states.len() > MAX_COPIES {
            return None;
        }
        let regions: Vec<_> = kinds.iter().map(|kind| self.only_region(kind)).collect();
        let cases = kinds.iter().zip(&regions).map(|(kind, region)| Some(self.cases(kind, (*region)?)));
        let cases: Vec<_> = cases.collect();
        if cases.iter().flatten().flatten().map(|(_, tried)| tried.len()).sum::<usize>() > MAX_COPIES {
            return None;
        }

        let mut arms = Vec::new();
        for ((kind, cases), base) in kinds.iter().zip(cases).zip((0..).step_by(stride)) {
            let Some(cases) = cases else {
                let (first, last) = (int(base), int(base + stride - 1));
                arms.push((quote!(#first..=#last), self.react_by_method(kind)));
                continue;
            };
            arms.extend(cases.into_iter().map(|(leaf, tried)| {
                let key = int(base + layout.spot(leaf).first);
                let attempts =
                    tried.into_iter().map(|each| self.attempt(each, |route| self.take(route, leaf)));
                (quote!(#key), attempts.collect())
            }));
        }
        let (classified, stride) = (self.classified_event(), int(stride));
        let dispatch =
            switch(quote!(kind * #stride + self.positions[region] as ::core::primitive::usize), arms);
        Some(quote!(let (kind, region) = #classified; #dispatch))
    }

    /// The region that holds every candidate of `kind`, if one does.
    pub(super) fn only_region(&self, kind: &EventKind) -> Option<usize> {
        let mut regions = kind.candidates.iter().map(|transition| self.layout.spot(transition.source).region);
        let first = regions.next()?;
        regions.all(|region| region == first).then_some(first)
    }

    fn cases(&self, kind: &EventKind<'a>, region: usize) -> Vec<Case<'a>> {
        let (chart, layout) = (self.chart, &self.layout);
        let is_live_leaf = |&state: &StateId| {
            let is_end = self.top_finals().any(|end| end == state);
            layout.spot(state).region == region && !chart[state].is_compound() && !is_end
        };
        let cases = chart.subtree(layout.regions[region]).filter(is_live_leaf).map(|leaf| {
            let own = |state| kind.candidates.iter().filter(move |transition| transition.source == state);
            let inherited: Vec<_> = chart.lineage(leaf).flat_map(own).copied().collect();
            (leaf, self.until_sure(&inherited).to_vec())
        });
        cases.collect()
    }
}
