//! Calls a function that holds the user's Rust, handing it the parts of the machine that it needs.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::layout::Stream;
use crate::chart::model::field_variable;
use crate::chart::model::{CHART_DATA, Call, Condition, DataUse, Input};
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn call(&self, call: &Call, stream: Stream) -> TokenStream {
        self.call_or(call, stream, quote!(::core::default::Default::default()))
    }

    /// State data is always there when it is used. Having an `otherwise` spares a panic path.
    pub(super) fn call_or(&self, call: &Call, stream: Stream, otherwise: TokenStream) -> TokenStream {
        let stream = stream.field();
        self.call_on(call, &quote!(self.#stream), otherwise)
    }

    /// The same, drawing from the place `stream`.
    pub(super) fn call_on(&self, call: &Call, stream: &TokenStream, otherwise: TokenStream) -> TokenStream {
        let chart = self.chart;
        let Call { owner, function, needs, .. } = call;
        let borrow = if call.mutates { quote!(&mut) } else { quote!(&) };

        let mut arguments = Vec::new();
        arguments.extend(call.context.then(|| quote!(context)));
        arguments.extend(match call.input {
            Input::None => None,
            Input::Event => Some(quote!(event)),
            Input::Dt => Some(quote!(dt)),
        });
        arguments.extend(needs.data.iter().map(|used| match used {
            DataUse::Earlier(_, field) => {
                let variable = field_variable(field);
                quote!(&#variable)
            }
            DataUse::Field(store, field) => {
                let (place, field) = (chart.store_name(*store), generated(field));
                if *store == CHART_DATA {
                    quote!(#borrow self.#place.#field)
                } else {
                    quote!(#borrow #place.#field)
                }
            }
            DataUse::Store(store) => {
                let place = chart.store_name(*store);
                quote!(#place)
            }
        }));
        arguments.extend(
            needs
                .tested_states
                .iter()
                .map(|state| state.map_or(quote!(false), |state| self.appears_active(state))),
        );
        arguments.extend(needs.draws.then(|| quote!(&mut #stream)));
        arguments.extend(needs.effects().then(|| quote!(effects)));

        arguments.extend(needs.posts.then(|| quote!(&mut self.sent)));

        let call = quote!(<#owner>::#function(#(#arguments),*));
        let stores: BTreeSet<_> = needs.state_stores().collect();
        let stores: Vec<_> = stores.into_iter().map(|store| chart.store_name(store)).collect();
        if stores.is_empty() {
            return call;
        }
        quote! {
            (match (#(#borrow self.#stores,)*) {
                (#(::core::option::Option::Some(#stores),)*) => #call,
                _ => #otherwise,
            })
        }
    }

    pub(super) fn statements<'c>(
        &self,
        calls: impl IntoIterator<Item = &'c Call>,
        stream: Stream,
    ) -> TokenStream {
        let each = calls.into_iter().map(|call| {
            let expression = self.call(call, stream);
            only_if(self.conditions(&call.only_if), quote!(#expression;))
        });
        each.collect()
    }

    pub(super) fn conditions(&self, conditions: &[Condition]) -> Vec<TokenStream> {
        let each = conditions.iter().map(|condition| match condition {
            Condition::Outside(state) => {
                let is_active = self.is_active(*state);
                quote!(!#is_active)
            }
            Condition::Not(inner) => {
                let inner = self.conditions(inner);
                quote!(!(#(#inner)&&*))
            }
            Condition::Switch { store, name } => {
                let (place, name) = (self.chart.store_name(*store), generated(name));
                match *store {
                    CHART_DATA => quote!(self.#place.#name),
                    _ => quote!(self.#place.as_ref().is_some_and(|data| data.#name)),
                }
            }
        });
        each.collect()
    }
}

/// `body`, run only if all `conditions` hold.
pub fn only_if(conditions: Vec<TokenStream>, body: TokenStream) -> TokenStream {
    if conditions.is_empty() || body.is_empty() { body } else { quote!(if #(#conditions)&&* { #body }) }
}
