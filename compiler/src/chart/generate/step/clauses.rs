//! Tests a `requires`, `cooldown` or `commit`:
//!
//! ```text
//! !self.timers.is_running(3) && <Guard>::__guard_Attack_3e9a(context)
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Condition, Purpose, Route, Stream, Transition};

use crate::chart::generate::calls::{call, conditions};
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::int;

/// Whether `clause` lets its state be entered or, if it is a `commit`, be left.
pub fn allows(unit: &Unit, clause: &Transition, stream: Stream) -> TokenStream {
    let slot = int(unit.layout.timer_slot(clause));
    let is_running = quote!(self.timers.is_running(#slot));
    let mut bars = if clause.is_cooldown() { Vec::new() } else { conditions(unit, &clause.only_if) };
    if clause.purpose == Purpose::Commit {
        let has_not_ended = Condition::Not(vec![Condition::has_ended(clause.source)]);
        bars.append(&mut conditions(unit, &[Condition::inside(clause.source), has_not_ended]));
    }
    bars.extend(clause.timer().map(|_| is_running));
    for guard in &clause.guards {
        let holds = call(unit, guard, stream);
        bars.push(quote!(!#holds));
    }
    if bars.is_empty() { quote!(true) } else { quote!((!(#(#bars)&&*))) }
}

/// The tests that nothing holds `route` back. The one that does runs `when_held`, and tells a recorder.
pub fn is_free(unit: &Unit, route: Route, when_held: &TokenStream) -> Vec<TokenStream> {
    let (id, arm, mut tests) = (int(route.transition.id.0), int(route.index), Vec::new());
    for &clause in &route.arm().held_by {
        let (allows, clause) = (allows(unit, &unit.chart[clause], route.transition.stream()), int(clause.0));
        tests.push(quote!((#allows || { #when_held effects.held(#id, #arm, #clause) })));
    }
    tests
}

/// The same as [`allows`] on the way into the state.
pub fn admits(unit: &Unit, clause: &Transition, stream: Stream) -> TokenStream {
    let (allows, id) = (allows(unit, clause, stream), int(clause.id.0));
    quote!((#allows || effects.barred(#id)))
}
