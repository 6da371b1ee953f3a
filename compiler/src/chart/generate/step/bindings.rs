//! Keeps a guard's bindings from the moment that its transition is chosen until its action runs:
//!
//! ```text
//! let mut bound_4 = None;
//! if { bound_4 = <Guard>::__guard_Watch_3e9a(context, event); bound_4.is_some() } {
//!     /* exits */
//!     if let Some(continuation) = bound_4.take() { continuation(context, event, Some(&mut arguments_of_Hide)); }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{Call, Input, Route, Transition};

use super::enter::arguments_local;
use crate::chart::generate::calls::call_closure;
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{none, some};
use crate::syntax::table::Taken;
use crate::syntax::tokens::{Append, collect_words};

fn local(transition: &Transition) -> Ident {
    format_ident!("bound_{}", transition.id.0)
}

/// The body of a method that chooses and takes transitions, after the locals that it needs.
pub fn with_locals(unit: &Unit, body: TokenStream) -> TokenStream {
    let mut binding = unit.chart.transitions();
    binding.retain(|transition| transition.continuation.is_some());
    if binding.is_empty() {
        return body;
    }
    let (mut words, mut used, mut code) = (Vec::new(), Taken::default(), TokenStream::new());
    collect_words(body.clone(), &mut words);
    for word in &words {
        used.add(&word.to_string(), ());
    }
    for transition in binding {
        let (local, none) = (local(transition), none());
        if used.contains(&local.to_string()) {
            code.add(quote!(let mut #local = #none;));
        }
    }
    quote!(#code #body)
}

/// Whether guard number `index` holds, given its `call`.
pub fn holds(transition: &Transition, index: usize, call: TokenStream) -> TokenStream {
    if index > 0 || transition.continuation.is_none() {
        return call;
    }
    let local = local(transition);
    quote!(({ #local = #call; #local.is_some() }))
}

/// Runs the parts of `route` that can read its guard's bindings.
pub fn continuation(unit: &Unit, route: Route) -> TokenStream {
    let Some(continuation) = &route.transition.continuation else { return quote!() };
    let mut outputs = vec![none(); continuation.outputs];
    for target in &route.arm().targets {
        if let Some(Call { input: Input::Bindings(index), .. }) = target.arguments {
            let local = arguments_local(unit, target.state);
            outputs[index] = some(quote!(&mut #local));
        }
    }
    let (local, stream) = (local(route.transition), route.transition.stream());
    let call = call_closure(unit, &continuation.call, stream, quote!(continuation), outputs);
    quote!(if let ::core::option::Option::Some(continuation) = #local.take() { #call; })
}
