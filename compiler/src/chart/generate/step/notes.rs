//! The notifications that a step makes: signals to its own queue, and notes to a host that is watching or recording:
//!
//! ```text
//! effects.taken(4, 0);
//! effects.exited(DoorStateId::Shut);
//! effects.signal(1);
//! ```
//!
//! For any other host, all but the signals are empty functions.

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{ROOT, Route, Signal, SignalKind, StateId, Transition};

use crate::chart::generate::unit::Unit;
use crate::syntax::emit::int;

/// Queues a signal of `state`, if anything waits for it.
pub fn signal(unit: &Unit, kind: SignalKind, state: StateId) -> TokenStream {
    let Some(code) = unit.lowered.signal_code(Signal { kind, state }).map(int) else { return quote!() };
    quote!(effects.signal(#code);)
}

pub fn entered(unit: &Unit, state: StateId) -> TokenStream {
    about_state(unit, quote!(entered), state)
}

pub fn exited(unit: &Unit, state: StateId) -> TokenStream {
    about_state(unit, quote!(exited), state)
}

fn about_state(unit: &Unit, method: TokenStream, state: StateId) -> TokenStream {
    if state == ROOT {
        return quote!();
    }
    let (id, name) = (unit.header.id_type(), unit.rust.generated(&unit.chart[state].name));
    quote!(effects.#method(#id::#name);)
}

pub fn timer(transition: &Transition) -> TokenStream {
    let id = int(transition.id.0);
    quote!(effects.timer(#id);)
}

pub fn taken(route: Route) -> TokenStream {
    let (id, arm) = (int(route.transition.id.0), int(route.index));
    quote!(effects.taken(#id, #arm);)
}

/// Wraps the test `holds` so that, when it is false, the host is told that written guard number `index` refused.
pub fn refusal(transition: &Transition, index: usize, holds: TokenStream) -> TokenStream {
    let (id, index) = (int(transition.id.0), int(index));
    quote!((#holds || effects.refused(#id, #index)))
}

/// `code`, as a later phase of `route` in a microstep that it shares with others.
pub fn as_part_of(route: Route, code: TokenStream) -> TokenStream {
    let id = int(route.transition.id.0);
    if code.is_empty() { code } else { quote!(effects.resumed(#id); #code) }
}

/// `code`, as the `during` or `advance` blocks of `state`.
pub fn as_during(state: StateId, code: TokenStream) -> TokenStream {
    let node = int(state.0);
    if code.is_empty() { code } else { quote!(effects.during(#node); #code) }
}
