//! Reads and writes which states are active, by the [`Layout`](walkon_model::Layout)'s positions:
//!
//! ```text
//! self.positions[1] = 3;
//! match self.positions[1] { 2..=4 => { .. } 5 => { .. } _ => {} }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{ROOT, Spot, StateId};

use super::unit::{Positions, Unit};
use crate::syntax::emit::{Arms, int};
use crate::syntax::tokens::Append;

pub fn position_type(unit: &Unit) -> TokenStream {
    if unit.layout.is_wide { quote!(::core::primitive::u16) } else { quote!(::core::primitive::u8) }
}

/// The place that holds the position of the region of `state`.
pub fn position(unit: &Unit, state: StateId) -> TokenStream {
    let region = int(unit.layout.spot(state).region);
    if unit.positions == Positions::Given {
        quote!(positions[#region])
    } else {
        quote!(self.positions[#region])
    }
}

/// Makes `state` the innermost active state of its region.
pub fn move_to(unit: &Unit, state: StateId) -> TokenStream {
    let (position, first) = (position(unit, state), int(unit.layout.spot(state).first));
    quote!(#position = #first;)
}

/// A pattern for the positions at which `state` is active. The chart itself stops being active when
/// it finishes.
pub fn span_of(unit: &Unit, state: StateId) -> TokenStream {
    let Spot { mut first, last, .. } = unit.layout.spot(state);
    let mut ranges = Vec::new();
    let mut add = |first: usize, last: usize| match (int(first), int(last)) {
        (only, _) if first == last => ranges.push(only),
        (low, high) if first < last => ranges.push(quote!(#low..=#high)),
        _ => {}
    };
    if state == ROOT {
        for &end in &unit.layout.top_finals {
            add(first, unit.layout.spot(end).first - 1);
            first = unit.layout.spot(end).first + 1;
        }
    }
    add(first, last);
    quote!(#(#ranges)|*)
}

pub fn is_active(unit: &Unit, state: StateId) -> TokenStream {
    let (position, span) = (position(unit, state), span_of(unit, state));
    let (built, node) = (quote!(::core::matches!(#position, #span)), int(state.0));
    match unit.positions {
        Positions::OfAnyEdition => quote!(self.__reloaded().map_or(#built, |view| view.is_in_built(#node))),
        Positions::Built | Positions::Given => built,
    }
}

/// What `is_in!` says of `state`.
pub fn appears_active(unit: &Unit, state: StateId) -> TokenStream {
    if !unit.layout.keeps_step_start || unit.positions == Positions::OfAnyEdition {
        return is_active(unit, state);
    }
    let (region, span) = (int(unit.layout.spot(state).region), span_of(unit, state));
    quote!(::core::matches!(self.step_start[#region], #span))
}

/// Lets `is_in!` see what a step has done.
pub fn end_step(unit: &Unit) -> TokenStream {
    if unit.layout.keeps_step_start { quote!(self.step_start = self.positions;) } else { quote!() }
}

/// Runs the code of whichever `states` are active. They must not nest.
pub fn when_active(unit: &Unit, states: &[(StateId, TokenStream)]) -> TokenStream {
    let (mut regions, mut arms) = (Vec::new(), Vec::new());
    for (state, code) in states {
        let region = unit.layout.spot(*state).region;
        let place = regions.binary_search(&region).unwrap_or_else(|place| {
            regions.insert(place, region);
            arms.insert(place, Arms::default());
            place
        });
        arms[place].add(span_of(unit, *state), code.clone());
    }
    let mut code = TokenStream::new();
    for (place, &region) in regions.iter().enumerate() {
        code.add(std::mem::take(&mut arms[place]).over(position(unit, unit.layout.regions[region])));
    }
    code
}

/// Runs `code` for each active state, outermost first.
pub fn in_active_states(unit: &Unit, code: &dyn Fn(StateId) -> TokenStream) -> TokenStream {
    let (mut all, mut run) = (TokenStream::new(), Vec::<(StateId, TokenStream)>::new());
    for state in unit.chart.ids() {
        let code = code(state);
        if code.is_empty() {
            continue;
        }
        // Neighbours in one region that do not nest can share a `match`.
        if let Some(&(last, _)) = run.last()
            && (unit.layout.spot(last).region != unit.layout.spot(state).region
                || unit.chart.contains(last, state))
        {
            all.add(when_active(unit, &std::mem::take(&mut run)));
        }
        run.push((state, code));
    }
    all.add(when_active(unit, &run));
    all
}

/// Whether `state`, which is active and has children, has none that is.
pub fn is_childless(unit: &Unit, state: StateId) -> TokenStream {
    let (position, own) = match unit.chart[state].children.first() {
        Some(&region) if unit.chart.is_region(region) => (position(unit, region), int(0)),
        _ => (position(unit, state), int(unit.layout.spot(state).first)),
    };
    quote!((#position == #own))
}
