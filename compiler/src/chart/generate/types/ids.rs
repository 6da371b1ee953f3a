//! The flat enum of a chart's states, and the table that describes them:
//!
//! ```text
//! pub enum DoorStateId { Shut, Open }
//! const __NODES: &[Node] = &[Node::new("Door", State, [0, 3, 0, 1, 3]), ..];
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Kind, Name, ROOT, StateId};

use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{int, plain_derives};

pub fn id_enum(unit: &Unit) -> TokenStream {
    let Unit { header, chart, walkon, private, .. } = unit;
    let (visibility, ty, derives) = (&header.visibility, header.id_type(), plain_derives());
    let docs = format!("Names one state of [`{}`].", header.name);
    let (mut variants, mut names, mut nodes) = (Vec::new(), Vec::new(), vec![node(unit, ROOT)]);
    for state in chart.descendants(ROOT) {
        variants.push(variant(unit, state, &chart[state].name));
        names.push(unit.rust.generated(&chart[state].name));
        nodes.push(node(unit, state));
    }
    // A state of that name would hide the constant, which `StateId` has too.
    let all = chart.states[1..].iter().all(|state| state.name.plain() != "ALL").then(|| {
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

/// `name` as an enum's variant for `state`, with its docs.
pub fn variant(unit: &Unit, state: StateId, name: &Name) -> TokenStream {
    let (state, name) = (&unit.chart[state], unit.rust.declared(name));
    let docs = unit.rust.docs(&state.name, &state.docs, &format!("The `{name}` state."));
    quote!(#docs #name)
}

fn node(unit: &Unit, id: StateId) -> TokenStream {
    let (state, spot) = (&unit.chart[id], unit.layout.spot(id));
    let kind = match state.kind {
        Kind::State => quote!(State),
        Kind::Parallel => quote!(Parallel),
        Kind::Final => quote!(Final),
    };
    let (name, parent, end) = (&state.label, int(state.parent.unwrap_or(ROOT).0), int(state.end.0));
    let (region, first, last) = (int(spot.region), int(spot.first), int(spot.last));
    quote!(Node::new(#name, #kind, [#parent, #end, #region, #first, #last]))
}
