//! The machine's struct, and its own methods:
//!
//! ```text
//! pub struct Door { positions: [u8; 1], data: DoorData, timers: Timers<1> }
//! impl Door { pub fn is_in(&self, state: DoorStateId) -> bool { .. } .. }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{CHART_DATA, ROOT};

use super::checked::derive_check;
use super::view;
use crate::chart::generate::fields::{self, MachineField};
use crate::chart::generate::methods::Methods;
use crate::chart::generate::unit::Unit;
use crate::syntax::reflect::opaque;
use crate::syntax::saves::{bounded, is_serde};
use crate::syntax::tokens::{Append, declared, join, plain};

pub fn machine(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    let (attributes, generics, fields) = (&unit.header.attributes, &unit.header.generics, fields::all(unit));
    let (visibility, name, bounds) =
        (&unit.header.visibility, declared(&unit.header.name), &generics.where_clause);
    let docs = attributes.docs_or(&format!("A running `{name}` statechart."));
    let derives = attributes.derive(|name| !["Debug", "Default"].contains(&name) && !is_serde(name));
    let (others, (check, checked)) = (attributes.others_for_whole(), derive_check(unit).unzip());
    let (opaque, mut declarations) = (opaque(attributes), Vec::new());
    for MachineField { name, ty, .. } in &fields {
        declarations.push(match &checked {
            Some(checked) => quote!(#name: #checked<#ty>),
            None => quote!(#name: #ty),
        });
    }
    join(&[
        quote!(#check #docs #derives #opaque #others #visibility struct #name #generics #bounds { #(#declarations),* }),
        unit.inherent_impl(own_methods(methods, &fields)),
        debug(unit, &fields),
    ])
}

fn own_methods(methods: &mut Methods, fields: &[MachineField]) -> TokenStream {
    let (unit, private) = (methods.unit, &methods.unit.private);
    let (data, id, view) =
        (unit.rust.ty(unit.chart[CHART_DATA].ty), unit.header.id_type(), view::view_type(unit, ROOT));
    let (current_view, mut values) = (view::current(methods), Vec::new());
    let (is_in, active) = match unit.is_hot {
        true => (quote!(#private::is_in_any(self, state)), quote!(#private::hot::active_ids(self))),
        false => (
            quote!(#private::is_in(self, state.__node())),
            quote!(::core::iter::Iterator::map(#private::active(self), |node| #id::__ALL[node - 1])),
        ),
    };
    for MachineField { name, initial, .. } in fields {
        values.push(quote!(#name: #initial));
    }
    quote! {
        /// A machine with this data, not yet started.
        #[inline]
        #[must_use]
        pub const fn with(data: #data) -> Self {
            Self { #(#values),* }
        }

        /// Whether `state` is active.
        #[inline]
        #[must_use]
        pub fn is_in(&self, state: #id) -> ::core::primitive::bool {
            #is_in
        }

        /// The active states in document order, each before its children.
        pub fn active(&self) -> impl ::core::iter::Iterator<Item = #id> + ::core::clone::Clone {
            #active
        }

        /// The active states as nested enums, or `None` before the start.
        #[inline]
        #[must_use]
        pub fn state(&self) -> ::core::option::Option<#view> {
            #current_view
        }
    }
}

/// Shows the active states by name, where a derive would show their positions.
fn debug(unit: &Unit, fields: &[MachineField]) -> TokenStream {
    let Unit { header, private, machine, .. } = unit;
    if header.attributes.derived("Debug").is_none() {
        return quote!();
    }
    let generics = bounded(&header.generics, quote!(::core::fmt::Debug));
    let ((parameters, _, bounds), name, mut shown) =
        (generics.split_for_impl(), plain(&header.name), TokenStream::new());
    for MachineField { name, .. } in &fields[1..fields.len() - usize::from(unit.is_hot)] {
        let label = name.to_string();
        shown.add(quote!(.field(#label, &self.#name)));
    }
    quote! {
        #[automatically_derived]
        impl #parameters ::core::fmt::Debug for #machine #bounds {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct(#name).field("active", &#private::debug_active(self)) #shown .finish()
            }
        }
    }
}
