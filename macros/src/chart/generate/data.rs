//! The structs that hold chart data, state data and state arguments, and their making and dropping.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Generator;
use super::layout::Stream;
use crate::chart::model::{CHART_DATA, Field, StateId, StoreId};
use crate::chart::names::field_variable;
use crate::syntax::attributes::is_structural;
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn data_types(&self) -> TokenStream {
        let chart = self.chart;
        let derives = chart.header.attributes.derive(is_structural);
        let docs = format!("The data of [`{}`], to make one with or to change.", chart.header.name);
        let name = chart.data_type(CHART_DATA);
        let mut items =
            self.data_struct(quote!(#[doc = #docs] #derives), &name, chart[CHART_DATA].fields.iter());

        let values =
            self.fill(CHART_DATA, |field| field.value.as_ref().map(|value| self.call(value, Stream::Steps)));
        let default = quote!(#[inline] fn default() -> Self { #values });
        items.extend(self.trait_impl(quote!(::core::default::Default), &self.applied(&name), default));

        for id in chart.state_stores() {
            let (store, hidden) = (&chart[id], quote!(#[doc(hidden)]));
            items.extend(self.data_struct(
                quote!(#hidden #derives),
                &chart.data_type(id),
                store.fields.iter(),
            ));
            if store.arguments().next().is_some() {
                items.extend(self.data_struct(hidden, &chart.arguments_type(id), store.arguments()));
            }
        }
        items
    }

    fn data_struct<'f>(
        &self,
        attributes: TokenStream,
        name: &Ident,
        fields: impl Iterator<Item = &'f Field>,
    ) -> TokenStream {
        let header = &self.chart.header;
        let (visibility, generics) = (&header.visibility, &header.generics);
        let fields = fields.map(|field| {
            let (name, ty) = (generated(&field.name), &field.ty);
            let docs = field.attributes.docs_or(&format!("`self.{name}` in the chart."));
            quote!(#docs pub #name: #ty,)
        });
        let (bounds, marker) = (&generics.where_clause, self.chart.marker_field());
        quote!(#attributes #visibility struct #name #generics #bounds { #(#fields)* #marker })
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
        let (ty, marker) = (self.chart.data_type(store), self.chart.marker_value());
        quote!(#(let #variables = #values;)* #ty { #(#names: #variables,)* #marker })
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
