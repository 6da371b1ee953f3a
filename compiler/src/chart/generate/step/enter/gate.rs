//! Checks a state's `requires` and `cooldown` just before its entry:
//!
//! ```text
//! if !(<Guard>::__guard_Lying_3e9a(context) || effects.barred(7)) { self.__else_7(context, effects); } else { .. }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use walkon_model::{Ending, Entry, Flow, Gate, ROOT, Route, StateId, Stream, Transition};

use super::{arguments_local, follow, targets};
use crate::chart::generate::calls::{call, conditions};
use crate::chart::generate::methods::Methods;
use crate::chart::generate::step::claims::Asking;
use crate::chart::generate::step::{clauses, exit, notes, stores};
use crate::syntax::tokens::{Append, join};

/// Runs `enter` if `state` is let through `gate`, and otherwise enters what takes its place.
/// If it `resumes`, its claims ask for the keys that they had.
pub fn checked(
    methods: &mut Methods,
    state: StateId,
    gate: Gate,
    resumes: bool,
    enter: TokenStream,
) -> TokenStream {
    let (unit, mut code) = (methods.unit, enter);
    let all = unit.chart.clauses_at(state, gate);
    for (index, &clause) in all.iter().enumerate().rev() {
        let asking = Asking { resumes, earlier: &all[..index], ..Asking::default() };
        let (admits, instead) =
            (clauses::admits(unit, clause, Stream::Steps, asking), instead(methods, clause));
        code = quote!(if #admits { #code } else { #instead });
    }
    code
}

fn instead(methods: &mut Methods, clause: &Transition) -> TokenStream {
    let (unit, chart, state) = (methods.unit, methods.unit.chart, clause.source);
    let parent = chart[state].parent.unwrap_or(ROOT);
    methods.sequence(format_ident!("__else_{}", clause.id.0), &|methods| {
        let mut code = match chart[parent].flow {
            _ if chart.has_else(clause) => quote!(),
            Flow::Free => quote!(),
            Flow::Sequence => follow(methods, parent, &Entry::End(Ending::Failure)),
            Flow::Select => follow(methods, parent, &Entry::Choice),
        };
        for &route in chart.else_of(clause).map(Transition::routes).unwrap_or_default().iter().rev() {
            let (switches, taken) =
                (conditions(unit, &route.arm().only_if), take_else(methods, route, parent));
            code = if switches.is_empty() {
                taken
            } else {
                quote!(if #(#switches)&&* { #taken } else { #code })
            };
        }
        join(&[stores::forget_all(unit, state), stores::drop_exited(methods), code])
    })
}

/// Takes the `else` of a clause that has refused. `parent` is active, and has no child yet.
fn take_else(methods: &mut Methods, route: Route, parent: StateId) -> TokenStream {
    let (unit, mut code) = (methods.unit, notes::taken(route));
    if route.arm().verb.is_some() {
        code.add(exit::exit(methods, route.exit(), parent));
        code.add(stores::drop_exited(methods));
    }
    for target in &route.arm().targets {
        if let Some(arguments) = &target.arguments {
            let (local, value) = (arguments_local(unit, target.state), call(unit, arguments, Stream::Steps));
            code.add(quote!(let mut #local = #value;));
        }
    }
    code.add(targets(methods, route));
    code
}
