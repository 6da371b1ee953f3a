//! Keeps the time of each state that reads `self.elapsed()`:
//!
//! ```text
//! self.stopwatches.reset(0);
//! if self.positions[0] == 2 { self.stopwatches.elapse(0, time); }
//! <Guard>::__guard_Search_3e9a01c7(context, self.stopwatches.get(0))
//! ```
//!
//! A stopwatch lasts as long as its state's data would, so a leaving transition and a `resume` still have it.

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::StateId;

use super::positions::is_active;
use super::unit::{Positions, Unit};
use crate::syntax::emit::int;
use crate::syntax::tokens::Append;

fn slot(unit: &Unit, state: StateId) -> Option<TokenStream> {
    unit.layout.stopwatches.binary_search(&state).ok().map(int)
}

/// The `Duration` for which `state` has been active.
pub fn get(unit: &Unit, state: StateId) -> TokenStream {
    let Some(slot) = slot(unit, state) else { return quote!(::core::time::Duration::ZERO) };
    let (built, node) = (quote!(self.stopwatches.get(#slot)), int(state.0));
    if unit.positions != Positions::OfAnyEdition {
        return built;
    }
    quote!(self.__reloaded().map_or(#built, |view| view.elapsed_of_built(#node, self.stopwatches.slots())))
}

/// Sets the stopwatch of `state` to zero, if it has one.
pub fn reset(unit: &Unit, state: StateId) -> TokenStream {
    slot(unit, state).map(|slot| quote!(self.stopwatches.reset(#slot);)).unwrap_or_default()
}

/// Adds the local `time` to those of the active states.
pub fn elapse(unit: &Unit) -> TokenStream {
    let (walkon, mut code) = (unit.walkon, TokenStream::new());
    for (slot, &state) in unit.layout.stopwatches.iter().enumerate() {
        let (slot, is_active) = (int(slot), is_active(unit, state));
        code.add(quote!(if #is_active { self.stopwatches.elapse(#slot, time); }));
    }
    if unit.is_hot && !code.is_empty() {
        code = quote!(if !self.hot.elapse(&self.positions, self.stopwatches.slots_mut(), time) { #code });
    }
    if code.is_empty() { code } else { quote!(if !#walkon::Machine::is_finished(self) { #code }) }
}
