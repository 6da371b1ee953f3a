//! The nested enums that `state()` returns: a view of the positions, built on demand.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::Generator;
use super::events::plain_derives;
use crate::chart::model::{Kind, ROOT, StateId};
use crate::syntax::tokens::{generated, identifier, plain, snake_case};

impl Generator<'_> {
    pub(super) fn views(&self) -> TokenStream {
        let chart = self.chart;
        let (visibility, derives) = (&chart.header.visibility, plain_derives());
        let views = chart.ids().filter(|&state| state == ROOT || self.has_view(state)).map(|state| {
            let (name, ty) = (&chart[state].name, chart.view_type(state));
            if chart[state].kind == Kind::Parallel {
                let docs = format!("What is active in each region of `{name}`.");
                let fields = self.region_fields(state).into_iter().map(|(field, region)| {
                    let fallback = format!("The `{}` region.", chart[region].name);
                    let docs = chart[region].attributes.docs_or(&fallback);
                    let ty = chart.view_type(region);
                    quote!(#docs pub #field: #ty)
                });
                return quote!(#[doc = #docs] #derives #visibility struct #ty { #(#fields),* });
            }
            let docs = format!("Which state of `{name}` is active.");
            let variants = chart[state].children.iter().map(|&child| {
                let inner = self.has_view(child).then(|| chart.view_type(child)).into_iter();
                let name = self.documented(child, &chart[child].short_name);
                quote!(#name #((#inner))*)
            });
            quote!(#[doc = #docs] #derives #visibility enum #ty { #(#variants),* })
        });
        views.collect()
    }

    /// The body of `state()`.
    pub(super) fn current_view(&self) -> TokenStream {
        if !self.has_view(ROOT) {
            return quote!(::core::option::Option::None);
        }
        let (position, view) = (self.position(ROOT), self.view(ROOT));
        quote!((#position != 0).then(|| #view))
    }

    fn has_view(&self, state: StateId) -> bool {
        !self.chart[state].children.is_empty()
    }

    fn view(&self, state: StateId) -> TokenStream {
        let ty = self.chart.view_type(state);
        let children = &self.chart[state].children;
        let body = if self.chart[state].kind == Kind::Parallel {
            let (fields, regions): (Vec<_>, Vec<_>) = self.region_fields(state).into_iter().unzip();
            let views = regions.into_iter().map(|region| self.view(region));
            quote!(#ty { #(#fields: #views),* })
        } else {
            let arms = children.iter().map(|&child| {
                let pattern = if Some(&child) == children.last() { quote!(_) } else { self.span_of(child) };
                let name = generated(&self.chart[child].short_name);
                let inner = self.has_view(child).then(|| self.view(child)).into_iter();
                quote!(#pattern => #ty::#name #((#inner))*,)
            });
            let position = self.position(state);
            quote!(match #position { #(#arms)* })
        };
        let name = self.chart.named_after("__view", state);
        self.define(&name, || Some(quote!(#[inline] fn #name(&self) -> #ty { #body })));
        quote!(self.#name())
    }

    /// A field for each region of `parallel` that has states of its own.
    fn region_fields(&self, parallel: StateId) -> Vec<(Ident, StateId)> {
        let mut taken = std::collections::BTreeSet::new();
        let regions = self.chart[parallel].children.iter().filter(|&&region| self.has_view(region));
        let fields = regions.map(|&region| {
            let mut name = snake_case(&plain(&self.chart[region].short_name));
            while ["self", "super", "crate"].contains(&name.as_str()) || !taken.insert(name.clone()) {
                name.push('_');
            }
            (identifier(&name, Span::call_site()), region)
        });
        fields.collect()
    }
}
