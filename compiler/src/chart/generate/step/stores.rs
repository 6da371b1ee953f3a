//! Makes and drops the data of states:
//!
//! ```text
//! self.data_of_Chase = 'make: {
//!     Some({ let self_steps = <Guard>::__value_Chase_81d2c6e0(); __Guard_ChaseData { steps: self_steps } })
//! };
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use walkon_model::{Call, Field, StateId, StoreId, Stream};

use crate::chart::generate::calls::call_or;
use crate::chart::generate::fields::stream_place;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::is_active;
use crate::chart::generate::unit::Unit;
use crate::chart::names::{field_variable, store_name, struct_literal};
use crate::syntax::emit::none;
use crate::syntax::tokens::Append;

/// Gives the expression for a field.
pub type Value<'a> = &'a mut dyn FnMut(&Field) -> TokenStream;

/// The statements that make the fields of a store, each seeing those before it, and then the store.
pub fn fill(unit: &Unit, store: StoreId, value: Value) -> TokenStream {
    let (store, mut statements, mut fields) = (&unit.chart[store], TokenStream::new(), TokenStream::new());
    for field in &store.fields {
        let (name, value) = (unit.rust.generated(&field.name), value(field));
        let variable = field_variable(&name);
        statements.add(quote!(let #variable = #value;));
        fields.add(quote!(#name: #variable,));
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

/// Drops the data of `state` as it is exited, unless a transition may still read it.
pub fn drop_at_exit(unit: &Unit, state: StateId) -> TokenStream {
    if unit.layout.lingering.binary_search(&state).is_ok() { quote!() } else { clear(unit, state) }
}

fn clear(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = TokenStream::new();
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
    methods.sequence(format_ident!("__drop_exited_data"), &|_| drop_if_inactive(unit, &unit.layout.lingering))
}

pub fn drop_if_inactive(unit: &Unit, states: &[StateId]) -> TokenStream {
    let mut code = TokenStream::new();
    for &state in states {
        let (is_active, clear) = (is_active(unit, state), clear(unit, state));
        code.add(quote!(if !#is_active { #clear }));
    }
    code
}
