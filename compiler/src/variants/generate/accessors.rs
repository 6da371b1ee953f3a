//! The methods that read an NPC's parameters, variant and components.
//!
//! ```text
//! pub const fn ears(&self) -> Option<&Ears> { self.ears.as_ref() }
//! pub const fn ears_mut(&mut self) -> Option<&mut Ears> { self.ears.as_mut() }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::slots::occupant_type;
use super::types::docs_or;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::tokens::{declared, generated, named_at};
use crate::variants::model::Slot;

pub fn accessors(unit: &Unit) -> TokenStream {
    let Unit { params_type, variant_type, .. } = unit;
    let name = generated(unit.name);
    let slots = unit.npc.slots.mapped(&|slot| slot_accessors(unit, slot));
    quote! {
        impl #name {
            /// The parameters that it was spawned with.
            #[must_use]
            pub const fn params(&self) -> &#params_type {
                &self.params
            }

            /// Which variant it is.
            #[must_use]
            pub const fn variant(&self) -> #variant_type {
                self.variant
            }

            #(#slots)*
        }
    }
}

fn slot_accessors(unit: &Unit, slot: &Slot) -> TokenStream {
    let (field, method) = (generated(&slot.heading.ident), declared(&slot.heading.ident));
    let field_mut = format_ident!("{}_mut", field, span = named_at(method.span()));
    let docs = docs_or(&slot.heading, "component");
    let mut_docs = format!("The `{}` component, to change its data.", slot.heading.name.text);
    let ty = occupant_type(unit, slot);
    let (shared, exclusive) = if slot.optional {
        (
            quote!(::core::option::Option<&#ty> { self.#field.as_ref() }),
            quote!(::core::option::Option<&mut #ty> { self.#field.as_mut() }),
        )
    } else {
        (quote!(&#ty { &self.#field }), quote!(&mut #ty { &mut self.#field }))
    };
    quote! {
        #docs
        #[must_use]
        pub const fn #method(&self) -> #shared

        #[doc = #mut_docs]
        #[must_use]
        pub const fn #field_mut(&mut self) -> #exclusive
    }
}
