//! The struct of the chart data, and the making, reading and dropping of state data.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Generator;
use super::layout::Stream;
use crate::chart::model::field_variable;
use crate::chart::model::{CHART_DATA, Field, StateId, StoreId};
use crate::syntax::attributes::is_structural;
use crate::syntax::tokens::{generated, plain, snake_case};

impl Generator<'_> {
    pub(super) fn chart_data(&self) -> TokenStream {
        let (chart, store) = (self.chart, &self.chart[CHART_DATA]);
        let derives = chart.header.attributes.derive(is_structural);
        let docs = format!("The data of [`{}`], to make one with or to change.", chart.header.name);
        let (attributes, fields) = (quote!(#[doc = #docs] #derives), Vec::from_iter(&store.fields));
        let mut items = chart.declare_struct(attributes, &chart.data_type(), &fields, store.has_marker);

        let values =
            self.fill(CHART_DATA, |field| field.value.as_ref().map(|value| self.call(value, Stream::Steps)));
        let default = quote!(#[inline] fn default() -> Self { #values });
        items.extend(self.trait_impl(quote!(::core::default::Default), &store.ty, default));
        items
    }

    /// The methods that read state data from outside.
    pub(super) fn data_readers(&self) -> TokenStream {
        let (chart, mut taken) = (self.chart, BTreeSet::new());
        let each = chart.state_stores().filter_map(|store| {
            let state = &chart[chart[store].state];
            // A sub-chart or an edit gives a state a second store, and `AB` and `Ab` share a name.
            let first = format!("{}_data", snake_case(&plain(&state.name)));
            let later = (2..).map(|count| format!("{first}_{count}"));
            let name = [first.clone()].into_iter().chain(later).find(|name| taken.insert(name.clone()))?;
            let (name, field, ty) = (format_ident!("{name}"), chart.store_name(store), &chart[store].ty);
            let fields = Vec::from_iter(chart[store].fields.iter().map(|field| format!("`{}`", field.name)));
            let docs = format!("The data of `{}` while it is active: {}.", state.name, fields.join(", "));
            Some(quote! {
                #[doc = #docs]
                #[inline]
                #[must_use]
                pub const fn #name(&self) -> ::core::option::Option<&#ty> { self.#field.as_ref() }
            })
        });
        each.collect()
    }

    /// The statements that make a store, each field seeing those before it, and then the store.
    pub(super) fn fill(
        &self,
        store: StoreId,
        mut value: impl FnMut(&Field) -> Option<TokenStream>,
    ) -> TokenStream {
        let fields = &self.chart[store].fields;
        let values: Vec<_> = fields.iter().map(&mut value).collect();
        let names = fields.iter().map(|field| generated(&field.name));
        let variables: Vec<_> = fields.iter().map(|field| field_variable(&field.name)).collect();
        let store = &self.chart[store];
        let literal = store.literal(&store.ty, quote!(#(#names: #variables,)*), self.walkon);
        quote!(#(let #variables = #values;)* #literal)
    }

    /// Sets `store` by [`fill`](Self::fill), or to `None` if a value runs into [`give_up`].
    pub(super) fn try_fill(
        &self,
        store: StoreId,
        value: impl FnMut(&Field) -> Option<TokenStream>,
    ) -> TokenStream {
        let (place, filled) = (self.chart.store_name(store), self.fill(store, value));
        quote!(self.#place = 'make: { ::core::option::Option::Some({ #filled }) };)
    }

    /// Makes the data of `state`. `arguments` is the local that holds its arguments, if any.
    pub(super) fn make_data(&self, state: StateId, arguments: Option<&Ident>) -> TokenStream {
        self.chart.stores_of(state).map(|store| self.make_store(store, arguments)).collect()
    }

    pub(super) fn make_store(&self, store: StoreId, arguments: Option<&Ident>) -> TokenStream {
        let made = self.try_fill(store, |field| {
            let name = generated(&field.name);
            Some(match &field.value {
                Some(value) => self.call_or(value, Stream::Steps, give_up()),
                None => quote!(arguments.#name),
            })
        });
        match (self.chart[store].arguments().next(), arguments) {
            (None, _) => made,
            (Some(_), Some(local)) => {
                quote!(if let ::core::option::Option::Some(arguments) = #local.take() { #made })
            }
            (Some(_), None) => quote!(),
        }
    }

    /// Drops the data of `state` as it is exited, unless a transition may still read it.
    pub(super) fn drop_data(&self, state: StateId) -> TokenStream {
        if self.layout.lingering.contains(&state) { quote!() } else { self.clear_stores(state) }
    }

    fn clear_stores(&self, state: StateId) -> TokenStream {
        let places = self.chart.stores_of(state).map(|store| self.chart.store_name(store));
        quote!(#(self.#places = ::core::option::Option::None;)*)
    }

    /// Drops the data that outlived the exit of its state, if leaving `domain` can leave any.
    pub(super) fn drop_lingering_data(&self, domain: StateId) -> TokenStream {
        let inside = StateId(domain.0 + 1)..self.chart[domain].end;
        if self.layout.lingering.range(inside).next().is_none() {
            return quote!();
        }
        let states = self.layout.lingering.iter().copied();
        self.sequence(format_ident!("__drop_exited_data"), || self.drop_inactive_data(states))
    }

    pub(super) fn drop_inactive_data(&self, states: impl Iterator<Item = StateId>) -> TokenStream {
        let each = states.map(|state| {
            let (is_active, clear) = (self.is_active(state), self.clear_stores(state));
            quote!(if !#is_active { #clear })
        });
        each.collect()
    }
}

/// Ends a [`Generator::try_fill`].
pub fn give_up() -> TokenStream {
    quote!(break 'make ::core::option::Option::None)
}
