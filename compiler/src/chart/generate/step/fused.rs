//! The fastest dispatch, used for all but large charts: one `match` on the event and the active leaf together, with a
//! precomputed sequence in each arm. An event that several regions react to calls its own method instead.
//!
//! ```text
//! let (kind, region) = Self::__classify(event);
//! match kind * 4 + self.positions[region] as usize { 2 => { /* Push in Shut */ } _ => {} }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{StateId, Transition};

use super::choose::{attempts, until_sure};
use super::take::take;
use crate::chart::generate::methods::{MAX_COPIES, Methods};
use crate::chart::generate::unit::Unit;
use crate::chart::lower::EventKind;
use crate::syntax::emit::{Arms, int};

/// Past [`MAX_COPIES`], a chart is fused only if that at most doubles its code, and up to this many copies.
const MAX_CASES: usize = 1024;

/// A leaf with the transitions that one kind of event tries there, innermost first.
struct Case<'a> {
    leaf: StateId,
    tried: Vec<&'a Transition>,
}

/// Generates code that calls the method for one kind of event, and returns its result.
pub type ByMethod = for<'a> fn(&mut Methods<'a>, &EventKind<'a>) -> TokenStream;

/// The body of `on_event`, unless the chart does not suit this shape.
pub fn fused(methods: &mut Methods, by_method: ByMethod) -> Option<TokenStream> {
    let (unit, kinds) = (methods.unit, &methods.unit.lowered.event_kinds);
    let mut stride = 1;
    for &top in &unit.layout.regions {
        // Rounded up, to make the key a shift.
        stride = stride.max((unit.layout.spot(top).last + 1).next_power_of_two());
    }
    let mut written = 0;
    kinds.iter().for_each(|kind| written += kind.candidates.len());
    if stride * kinds.len() > 2 * MAX_CASES {
        return None;
    }
    let (mut all_cases, mut copies) = (Vec::new(), 0);
    for kind in kinds {
        let cases = unit
            .layout
            .only_region(&kind.candidates)
            .filter(|_| kind.is_direct)
            .map(|region| cases(unit, kind, region))
            .unwrap_or_default();
        cases.iter().for_each(|case| copies += case.tried.len());
        if copies > (2 * written).clamp(MAX_COPIES, MAX_CASES) {
            return None;
        }
        all_cases.push(cases);
    }

    let mut arms = Arms::default();
    for (index, kind) in kinds.iter().enumerate() {
        let (base, region) = (index * stride, unit.layout.only_region(&kind.candidates));
        if region.is_none() {
            // A range would be tested after the jump, which is one more branch to mispredict.
            let keys = (base..base + unit.layout.spot(unit.layout.regions[0]).last + 1).map(int);
            arms.add(quote!(#(#keys)|*), by_method(methods, kind));
        }
        for Case { leaf, tried } in &all_cases[index] {
            let code = attempts(unit, tried, &mut |route| take(methods, route, *leaf));
            arms.add(int(base + unit.layout.spot(*leaf).first), code);
        }
    }
    let stride = int(stride);
    let dispatch = arms.over(quote!(kind * #stride + self.positions[region] as ::core::primitive::usize));
    Some(quote!(let (kind, region) = Self::__classify(event); #dispatch))
}

fn cases<'a>(unit: &Unit, kind: &EventKind<'a>, region: usize) -> Vec<Case<'a>> {
    let (Unit { chart, layout, .. }, mut cases) = (unit, Vec::new());
    for leaf in chart.subtree(layout.regions[region]) {
        if layout.spot(leaf).region != region
            || (chart[leaf].is_compound() && !chart.can_be_childless(leaf))
            || layout.top_finals.contains(&leaf)
        {
            continue;
        }
        let mut inherited = Vec::new();
        for own in kind.candidates.chunk_by(|a, b| a.source == b.source).rev() {
            if chart.contains(own[0].source, leaf) {
                inherited.extend_from_slice(own);
            }
        }
        cases.push(Case { leaf, tried: until_sure(unit, &inherited).to_vec() });
    }
    cases
}
