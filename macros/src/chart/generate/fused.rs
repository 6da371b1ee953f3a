//! The fastest dispatch, for a small chart without regions: one jump on the leaf and the event
//! together, to a sequence worked out for that leaf.

use proc_macro2::TokenStream;
use quote::quote;

use super::reactions::EventKind;
use super::{Generator, int, switch};
use crate::chart::model::{ROOT, StateId};

/// Every leaf gets a copy of each transition that it inherits. Past this many, they are shared.
const MAX_COPIES: usize = 256;

impl<'a> Generator<'a> {
    /// The body of `on_event`, unless the chart does not suit this shape.
    pub(super) fn fused(&self, kinds: &[EventKind<'a>]) -> Option<TokenStream> {
        let chart = self.chart;
        let positions = self.layout.spot(ROOT).last + 1;
        // One more for the events that nothing handles, and rounded up to make the key a shift.
        let stride = (kinds.len() + 1).next_power_of_two();
        if self.layout.regions.len() > 1 || positions * stride > 4 * MAX_COPIES {
            return None;
        }
        let is_live_leaf =
            |&state: &StateId| chart[state].children.is_empty() && !self.top_finals().any(|end| end == state);
        let mut cases = Vec::new();
        for leaf in chart.ids().filter(is_live_leaf) {
            for (index, kind) in kinds.iter().enumerate() {
                let own = |state| kind.candidates.iter().filter(move |transition| transition.source == state);
                let mut inherited: Vec<_> = chart.lineage(leaf).flat_map(own).copied().collect();
                inherited.truncate(self.until_sure(&inherited).len());
                cases.push((self.layout.spot(leaf).first * stride + index, leaf, inherited));
            }
        }
        if cases.iter().map(|(_, _, inherited)| inherited.len()).sum::<usize>() > MAX_COPIES {
            return None;
        }

        let arms = cases.into_iter().map(|(key, leaf, inherited)| {
            let key = int(key);
            let attempts = inherited
                .into_iter()
                .map(|transition| self.attempt(transition, |route| self.take(route, leaf)));
            (quote!(#key), attempts.collect())
        });
        let (position, stride) = (self.position(ROOT), int(stride));
        let dispatch = switch(quote!(#position as ::core::primitive::usize * #stride + kind), arms);
        let (patterns, indices) = (kinds.iter().map(|kind| &kind.pattern), (0..kinds.len()).map(int));
        let unhandled = int(kinds.len());
        Some(quote! {
            let kind: ::core::primitive::usize = match event { #(#patterns => #indices,)* _ => #unhandled };
            #dispatch
        })
    }
}
