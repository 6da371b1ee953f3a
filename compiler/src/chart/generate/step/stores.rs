//! Initialises and drops the data of states, and what a `resume` keeps of them:
//!
//! ```text
//! self.data_of_Chase = 'make: {
//!     Some({ let self_steps = <Guard>::__value_Chase_81d2c6e0(); __Guard_ChaseData { steps: self_steps } })
//! };
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{Call, Field, StateId, StoreId, Stream};

use super::claims;
use crate::chart::generate::calls::call_or;
use crate::chart::generate::fields::stream_place;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::is_active;
use crate::chart::generate::unit::Unit;
use crate::chart::generate::{marks, stopwatches};
use crate::chart::names::{field_variable, store_name, struct_literal};
use crate::syntax::emit::{int, none, only_if};
use crate::syntax::tokens::{Append, join};

/// Gives the expression for a field.
pub type Value<'a> = &'a mut dyn FnMut(&Field) -> TokenStream;

/// The statements that make the fields of a store, each seeing those before it, and then the store.
pub fn fill(unit: &Unit, store: StoreId, value: Value) -> TokenStream {
    let (store, private) = (&unit.chart[store], &unit.private);
    let [mut statements, mut fields, mut claims]: [TokenStream; 3] = Default::default();
    for field in &store.fields {
        let (name, value) = (unit.rust.generated(&field.name), value(field));
        let variable = field_variable(&name);
        statements.add(quote!(let #variable = #value;));
        if field.is_claim { &mut claims } else { &mut fields }.add(quote!(#name: #variable,));
    }
    if !claims.is_empty() {
        let ty = unit.rust.ty(store.ty);
        let ty = quote!(#private::Same::<<#ty as ::core::ops::Deref>::Target>);
        fields.add(quote!(__claims: #ty { #claims __marker: ::core::marker::PhantomData },));
    }
    statements.add(struct_literal(store, unit.rust.ty(store.ty), fields, unit.walkon));
    statements
}

/// Sets `store` by [`fill`], or to `None` if a value runs into [`give_up`].
pub fn try_fill(unit: &Unit, store: StoreId, value: Value) -> TokenStream {
    let (place, filled) = (store_name(unit.chart, store), fill(unit, store, value));
    quote!(self.#place = 'make: { ::core::option::Option::Some({ #filled }) };)
}

/// Ends a [`try_fill`].
pub fn give_up() -> TokenStream {
    quote!(break 'make ::core::option::Option::None)
}

/// A field's first value, inside a [`try_fill`].
pub fn first_value(unit: &Unit, value: &Call) -> TokenStream {
    call_or(unit, value, &stream_place(Stream::Steps), Some(give_up()))
}

/// Makes `store`. `arguments` is the local that holds its state's arguments, if it has been given any.
pub fn make(unit: &Unit, store: StoreId, arguments: Option<&Ident>) -> TokenStream {
    let made = try_fill(unit, store, &mut |field| match &field.value {
        Some(value) => first_value(unit, value),
        None if field.is_claim => {
            let claim = unit.chart.claim_for(unit.chart[store].state, field);
            let (taken, give_up) = (claim.map_or_else(none, |claim| claims::take(unit, claim)), give_up());
            quote!(match #taken { ::core::option::Option::Some(key) => key, _ => #give_up })
        }
        None => {
            let name = unit.rust.generated(&field.name);
            quote!(arguments.#name)
        }
    });
    match (unit.chart[store].arguments(), arguments) {
        ([], _) => made,
        (_, Some(local)) => quote!(if let ::core::option::Option::Some(arguments) = #local.take() { #made }),
        (_, None) => quote!(),
    }
}

/// Drops the data and marks of `state` as it is exited, unless a transition or a `resume` may still need them.
pub fn drop_at_exit(unit: &Unit, state: StateId) -> TokenStream {
    match (unit.layout.lingering.binary_search(&state), is_keepable(unit, state)) {
        (_, true) => quote!(),
        (Ok(_), _) => marks::clear_own(unit, state),
        (Err(_), _) => join(&[clear(unit, state), marks::clear_own(unit, state)]),
    }
}

pub fn is_keepable(unit: &Unit, state: StateId) -> bool {
    unit.layout.uses_tasks && !unit.chart.resumes_around(state).is_empty()
}

/// Drops the marks and timers that a `resume` has kept of `state`.
pub fn clear_kept(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = marks::clear_own(unit, state);
    for transition in &unit.chart[state].transitions {
        if let Some(slot) = unit.layout.kept_slot(transition).map(int) {
            code.add(quote!(self.kept_timers.stop(#slot);));
        }
    }
    code
}

/// Makes the `resume` of `state` forget, if it has one. What it kept goes at the next [`drop_exited`].
pub fn forget(unit: &Unit, state: StateId) -> TokenStream {
    let Some(slots) = unit.chart.resume_of(state).map(|resume| unit.layout.history_slots(resume)) else {
        return quote!();
    };
    let (first, end) = (int(slots.start), int(slots.end));
    quote!(self.history[#first..#end].fill(0);)
}

/// Makes every `resume` at or inside `outer` forget what it kept.
pub fn forget_all(unit: &Unit, outer: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    for history in &unit.chart.histories {
        if history.resumes && unit.chart.contains(outer, history.owner) {
            code.add(forget(unit, history.owner));
        }
    }
    code
}

/// The arguments that `state` has had, as a transition would give them.
pub fn old_arguments(unit: &Unit, state: StateId) -> TokenStream {
    let Some(id) = unit.chart.arguments_of(state) else { return quote!() };
    let (store, place, mut fields) = (&unit.chart[id], store_name(unit.chart, id), TokenStream::new());
    for field in store.arguments() {
        let name = unit.rust.generated(&field.name);
        fields.add(quote!(#name: old.#name,));
    }
    let value =
        struct_literal(store, unit.rust.ty(store.arguments_ty.unwrap_or(store.ty)), fields, unit.walkon);
    quote!(self.#place.take().map(|old| #value))
}

fn clear(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = stopwatches::reset(unit, state);
    for &store in unit.chart.stores_of(state) {
        let (place, none) = (store_name(unit.chart, store), none());
        code.add(quote!(self.#place = #none;));
    }
    code
}

/// Drops the data that outlived the exit of its state, if leaving `domain` can leave any.
pub fn drop_lingering(methods: &mut Methods, domain: StateId) -> TokenStream {
    let unit = methods.unit;
    if !unit.layout.lingering.iter().any(|&state| state != domain && unit.chart.contains(domain, state)) {
        return quote!();
    }
    drop_exited(methods)
}

/// Drops the data that outlived the exit of its state, for every state that is no longer active.
pub fn drop_exited(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    methods.sequence(format_ident!("__drop_exited_data"), &|_| drop_if_inactive(unit, &unit.layout.lingering))
}

pub fn drop_if_inactive(unit: &Unit, states: &[StateId]) -> TokenStream {
    let mut code = TokenStream::new();
    for &state in states {
        let (is_active, mut clear) = (is_active(unit, state), clear(unit, state));
        let mut tests = vec![quote!(!#is_active)];
        if is_keepable(unit, state) {
            clear.add(clear_kept(unit, state));
            for resume in unit.chart.resumes_around(state) {
                let slot = int(unit.layout.history_slots(resume).start);
                tests.push(quote!(self.history[#slot] == 0));
            }
        }
        code.add(only_if(&tests, clear));
    }
    code
}
