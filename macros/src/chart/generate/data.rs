//! The structs that hold chart data, state data and state arguments.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Generator;
use super::layout::Stream;
use crate::chart::model::{Field, ROOT, StateId};
use crate::syntax::attributes::is_structural;
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn data_types(&self) -> TokenStream {
        let chart = self.chart;
        let derives = chart.header.attributes.derive(is_structural);
        let docs = format!("The data of [`{}`], to make one with or to change.", chart.header.name);
        let name = chart.data_type(ROOT);
        let mut items = self.data_struct(quote!(#[doc = #docs] #derives), &name, chart[ROOT].fields.iter());

        let make = chart[ROOT].make.as_ref().map(|call| &call.function);
        let machine = &self.machine;
        let default = quote!(#[inline] fn default() -> Self { <#machine>::#make() });
        items.extend(self.trait_impl(quote!(::core::default::Default), &self.applied(&name), default));

        for id in self.stateful() {
            let (state, hidden) = (&chart[id], quote!(#[doc(hidden)]));
            items.extend(self.data_struct(
                quote!(#hidden #derives),
                &chart.data_type(id),
                state.fields.iter(),
            ));
            if state.takes_arguments() {
                items.extend(self.data_struct(hidden, &chart.arguments_type(id), state.arguments()));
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
        let (visibility, generics, bounds) =
            (&header.visibility, &header.generics, &header.generics.where_clause);
        let fields = fields.map(|Field { attributes, name, ty, .. }| {
            let (docs, name) = (attributes.docs_or(&format!("`self.{name}` in the chart.")), generated(name));
            quote!(#docs pub #name: #ty,)
        });
        let marker = self.chart.marker_field();
        quote!(#attributes #visibility struct #name #generics #bounds { #(#fields)* #marker })
    }

    /// The states that have data of their own.
    pub(super) fn stateful(&self) -> impl Iterator<Item = StateId> {
        self.chart.ids().skip(1).filter(|&state| self.chart[state].make.is_some())
    }

    /// Makes the data of `state`. `arguments` is the place that holds its arguments, if any.
    pub(super) fn make_data(&self, state: StateId, arguments: Option<Ident>) -> TokenStream {
        let Some(make) = self.chart[state].make.as_ref().filter(|_| state != ROOT) else {
            return quote!();
        };
        let (store, call) = (self.chart.store(state), self.call(make, Stream::Steps));
        if !self.chart[state].takes_arguments() {
            return quote!(self.#store = #call;);
        }
        let arguments =
            arguments.map_or_else(|| quote!(::core::option::Option::None), |local| quote!(#local.take()));
        quote!(let arguments = #arguments; self.#store = #call;)
    }

    /// Drops the data of `state` as it is exited, unless a transition may still read it.
    pub(super) fn drop_data(&self, state: StateId) -> TokenStream {
        if state == ROOT || self.chart[state].make.is_none() || self.layout.lingering.contains(&state) {
            return quote!();
        }
        let store = self.chart.store(state);
        quote!(self.#store = ::core::option::Option::None;)
    }

    /// Drops the data that outlived the exit of its state, if leaving `domain` can leave any.
    pub(super) fn drop_lingering_data(&self, domain: StateId) -> TokenStream {
        let inside = StateId(domain.0 + 1)..self.chart[domain].end;
        if self.layout.lingering.range(inside).next().is_none() {
            return quote!();
        }
        self.sequence(quote::format_ident!("__drop_exited_data"), || {
            let each = self.layout.lingering.iter().map(|&state| {
                let (store, is_active) = (self.chart.store(state), self.is_active(state));
                quote!(if !#is_active { self.#store = ::core::option::Option::None; })
            });
            each.collect()
        })
    }
}
