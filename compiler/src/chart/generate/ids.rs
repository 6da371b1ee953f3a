//! The flat enum of a chart's states, and the table that describes them.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::events::plain_derives;
use super::{Generator, int};
use crate::chart::model::{Kind, StateId};
use crate::syntax::tokens::{generated, plain};

impl Generator<'_> {
    pub(super) fn id_enum(&self) -> TokenStream {
        let Self { chart, walkon, private, .. } = self;
        let (visibility, ty) = (&chart.header.visibility, chart.id_type());
        let docs = format!("Names one state of [`{}`].", chart.header.name);
        let derives = plain_derives();
        let variants = chart.ids().skip(1).map(|state| self.documented(state, &chart[state].name));
        let names = chart.states[1..].iter().map(|state| generated(&state.name));
        let nodes = chart.ids().map(|state| self.node(state));
        // A state of that name would hide the constant, which `StateId` has too.
        let all = chart.states[1..].iter().all(|state| plain(&state.name) != "ALL").then(|| {
            quote! {
                /// Every state, in document order.
                pub const ALL: &'static [Self] = Self::__ALL;
            }
        });
        quote! {
            #[doc = #docs]
            #derives
            #[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
            #visibility enum #ty { #(#variants),* }

            impl #ty {
                #all
                const __ALL: &'static [Self] = &[#(Self::#names),*];

                const __NODES: &'static [#private::Node] = {
                    use #private::{Node, NodeKind::*};
                    &[#(#nodes),*]
                };

                /// The state's name, as it is written in the chart.
                #[must_use]
                pub const fn name(self) -> &'static ::core::primitive::str {
                    Self::__NODES[self.__node()].name
                }

                /// Whether the state has no children.
                #[must_use]
                pub const fn is_leaf(self) -> ::core::primitive::bool {
                    Self::__NODES[self.__node()].is_leaf(self.__node())
                }

                /// The state that holds this one, or `None` at the top level.
                #[must_use]
                pub const fn parent(self) -> ::core::option::Option<Self> {
                    match Self::__NODES[self.__node()].parent {
                        0 => ::core::option::Option::None,
                        node => ::core::option::Option::Some(Self::__ALL[node as ::core::primitive::usize - 1]),
                    }
                }

                const fn __node(self) -> ::core::primitive::usize {
                    self as ::core::primitive::usize + 1
                }
            }

            #[automatically_derived]
            impl #walkon::StateId for #ty {
                const ALL: &'static [Self] = Self::__ALL;
                const NODES: &'static [#private::Node] = Self::__NODES;

                #[inline]
                fn node(self) -> ::core::primitive::usize { self.__node() }
            }
        }
    }

    /// `Shape::copies_of`, for a chart that has a base or sub-charts.
    pub(super) fn copied_states(&self) -> Option<TokenStream> {
        let Self { chart, walkon, private, .. } = self;
        if chart.sources.is_empty() {
            return None;
        }
        let nodes: BTreeMap<_, _> = chart.ids().skip(1).map(|state| (&chart[state].label, state.0)).collect();
        let sources = chart.sources.iter().map(|source| {
            let ty = &source.ty;
            let copies = source.labels.iter().map(|label| int(nodes.get(label).copied().unwrap_or(0)));
            quote!(#private::copied_from::<#ty>(state, &[#(#copies),*], visit);)
        });
        Some(quote! {
            #[inline]
            fn copies_of(state: impl #walkon::StateId, visit: &mut dyn ::core::ops::FnMut(::core::primitive::usize)) {
                #(#sources)*
            }
        })
    }

    /// The name of `state` as an enum variant, with its docs.
    pub(super) fn documented(&self, state: StateId, name: &Ident) -> TokenStream {
        let state = &self.chart[state];
        let name = generated(name);
        let docs = state.attributes.docs_or(&format!("The `{name}` state."));
        quote!(#docs #name)
    }

    fn node(&self, id: StateId) -> TokenStream {
        let (state, spot) = (&self.chart[id], self.layout.spot(id));
        let name = &state.label;
        let kind = match state.kind {
            Kind::State => quote!(State),
            Kind::Parallel => quote!(Parallel),
            Kind::Final => quote!(Final),
        };
        let parent = state.parent.map_or(0, |parent| parent.0);
        let numbers = [parent, state.end.0, spot.region, spot.first, spot.last].map(int);
        quote!(Node::new(#name, #kind, [#(#numbers),*]))
    }
}
