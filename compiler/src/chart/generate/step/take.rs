//! Takes one route from start to finish: exits, action and entries:
//!
//! ```text
//! effects.taken(4, 0);
//! let mut arguments_of_Chase = None;
//! /* exits */
//! arguments_of_Chase = <Guard>::__arguments_Watch_19fe(context, event);
//! <Guard>::__action_Watch_c2a1(context, event);
//! /* entries */
//! return Some(7);
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Arm, Call, Ending, Life, Route, Semantics, StateId, Verb};

use super::{bindings, endings, enter, exit, notes, stores};
use crate::chart::generate::calls::{call, statements};
use crate::chart::generate::marks;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::is_active;
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{int, none, only_if, some};
use crate::syntax::tokens::{Append, join};

/// Takes `route` on its own and returns its number, knowing that `known` is active.
pub fn take(methods: &mut Methods, route: Route, known: StateId) -> TokenStream {
    let (run, number) = (run(methods, route, known), some(int(methods.unit.lowered.route_number(route))));
    quote!(#run return #number;)
}

/// The exits, effect and entries of `route`.
pub fn run(methods: &mut Methods, route: Route, known: StateId) -> TokenStream {
    let unit = methods.unit;
    if route.transition.defers {
        return join(&[
            notes::taken(route),
            defer(unit, int(route.transition.source.0), route.transition.keeps_latest),
        ]);
    }
    join(&[
        notes::taken(route),
        argument_locals(unit, &[route]),
        exit::exit(methods, route.exit(), known),
        effect(methods, route),
        route.arm().domain.map(|domain| stores::drop_lingering(methods, domain)).unwrap_or_default(),
        enter::targets(methods, route),
    ])
}

/// Has the state numbered `node` hold the event.
pub fn defer(unit: &Unit, node: TokenStream, keeps_latest: bool) -> TokenStream {
    let (event, hold) = (&unit.event, if keeps_latest { quote!(hold_latest) } else { quote!(hold) });
    let arrival = if unit.chart.semantics == Semantics::Scxml { quote!(0) } else { quote!(arrival) };
    quote!(self.deferred.#hold(effects, #node, <#event as ::core::clone::Clone>::clone(event), #arrival);)
}

/// Changes marks, works out the targets' arguments, and runs the action.
pub fn effect(methods: &mut Methods, route: Route) -> TokenStream {
    let (unit, stream, mut code) =
        (methods.unit, route.transition.stream(), change_marks(methods, route.arm()));
    for target in &route.arm().targets {
        if target.is_retry && unit.chart.takes_arguments(target.state) {
            let (local, old) =
                (enter::arguments_local(unit, target.state), stores::old_arguments(unit, target.state));
            code.add(quote!(#local = #old;));
        }
        if let Some(arguments) = target.arguments.as_ref().filter(|call| !call.is_in_continuation()) {
            let (local, value) = (enter::arguments_local(unit, target.state), call(unit, arguments, stream));
            code.add(quote!(#local = #value;));
        }
    }
    code.add(bindings::continuation(unit, route));
    if !route.transition.action.as_ref().is_some_and(Call::is_in_continuation) {
        code.add(statements(unit, route.transition.action.as_slice(), stream));
    }
    code
}

/// Clears and sets the marks of `arm`. A state's mark is set only if that state is still active, since another
/// transition of the same step may have exited it.
fn change_marks(methods: &mut Methods, arm: &Arm) -> TokenStream {
    let (unit, mut code) = (methods.unit, marks::clear(methods.unit, &arm.clears));
    for &mark in &arm.sets {
        code.add(match unit.chart.life_of(mark) {
            Life::State(state) => only_if(&[is_active(unit, state)], marks::set(unit, mark)),
            Life::Call | Life::Machine => marks::set(unit, mark),
        });
    }
    if let Some(Verb::Complete(parallel)) = arm.verb {
        code.add(only_if(&[is_active(unit, parallel)], endings::end(methods, parallel, Ending::Success)));
    }
    code
}

/// Declares the locals that carry the arguments of `routes` from their effect to their entries.
pub fn argument_locals(unit: &Unit, routes: &[Route]) -> TokenStream {
    let (mut declared, mut code) = (Vec::new(), TokenStream::new());
    for route in routes {
        for target in &route.arm().targets {
            if target.is_retry {
                let (local, count) =
                    (enter::retries_local(unit, target.state), marks::retries(unit, target.state));
                code.add(quote!(let #local = #count;));
            }
            let has_arguments =
                target.arguments.is_some() || (target.is_retry && unit.chart.takes_arguments(target.state));
            if has_arguments && !declared.contains(&target.state) {
                declared.push(target.state);
                let (local, none) = (enter::arguments_local(unit, target.state), none());
                code.add(quote!(let mut #local = #none;));
            }
        }
    }
    code
}
