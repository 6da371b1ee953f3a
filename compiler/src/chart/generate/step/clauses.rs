//! Tests a `requires`, `claim`, `cooldown` or `commit`:
//!
//! ```text
//! !self.timers.is_running(3) && <Guard>::__guard_Attack_3e9a(context)
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Condition, Purpose, Route, Stream, Transition};

use super::claims::{self, Asking};
use crate::chart::generate::calls::{call, conditions};
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::int;

/// Whether `clause` lets its state be entered or, if it is a `commit`, be left.
fn allows(unit: &Unit, clause: &Transition, stream: Stream, asking: Asking) -> TokenStream {
    if clause.claim.is_some() {
        return claims::ask(unit, clause, stream, asking);
    }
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

/// The tests that no clause blocks `route`. A clause that does runs `when_held`, and tells a recording host.
pub fn is_free(unit: &Unit, route: Route, when_held: &TokenStream) -> Vec<TokenStream> {
    let (id, arm, mut tests) = (int(route.transition.id.0), int(route.index), Vec::new());
    let leaving = if unit.layout.has_claims { unit.chart.claims_left_by(route.exit()) } else { Vec::new() };
    let mut earlier = Vec::new();
    for &clause in &route.arm().held_by {
        let asking = Asking {
            waits: route.transition.joins_lines(),
            resumes: false,
            leaving: &leaving,
            earlier: &earlier,
        };
        let allows = allows(unit, &unit.chart[clause], route.transition.stream(), asking);
        earlier.push(&unit.chart[clause]);
        let clause = int(clause.0);
        tests.push(quote!((#allows || { #when_held effects.held(#id, #arm, #clause) })));
    }
    tests
}

/// Like [`allows`], for a check as the state is entered. A refusal is reported to a recording host.
pub fn admits(unit: &Unit, clause: &Transition, stream: Stream, asking: Asking) -> TokenStream {
    let (allows, id) = (allows(unit, clause, stream, asking), int(clause.id.0));
    quote!((#allows || effects.barred(#id)))
}
