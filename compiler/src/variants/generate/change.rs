//! The methods that replace and remove the components of a running NPC.
//!
//! ```text
//! pub fn remove_ears_with(&mut self, context: &mut Body, host: &mut impl Host<Event>) -> Result<(), StepError> {
//!     change::<32, Self, Body>(self, context, 1, |npc| { npc.ears = None; }, host)
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::slots::{occupant_type, seed_slot};
use super::unit::Unit;
use crate::syntax::tokens::{Append, generated, named_at};
use crate::variants::model::Slot;

pub fn changes(unit: &Unit) -> TokenStream {
    let name = generated(unit.name);
    let mut methods = TokenStream::new();
    for (index, slot) in unit.npc.slots.iter().enumerate() {
        methods.add(change(unit, index, slot, true));
        if slot.optional {
            methods.add(change(unit, index, slot, false));
        }
    }
    quote!(impl #name { #methods })
}

/// Generates `replace_SLOT` if `fills` is true, or else `remove_SLOT`, together with its `_with` form.
fn change(unit: &Unit, index: usize, slot: &Slot, fills: bool) -> TokenStream {
    let Unit { walkon, support, .. } = unit;
    let (header, text, field) = (&unit.npc.header, &slot.heading.name.text, generated(&slot.heading.ident));
    let (generics, context, queue) = (header.context.generics(), &header.context.ty, header.limits.queue);
    let (verb, docs, parameter, argument, refill) = if fills {
        let (ty, seed) = (occupant_type(unit, slot), seed_slot(unit, slot, quote!(&mut npc.#field)));
        let value = if slot.optional { quote!(::core::option::Option::Some(new)) } else { quote!(new) };
        let docs = format!("Stops what is in the `{text}` slot, and seeds and starts `new` in its place.");
        let refill = quote!(npc.#field = #value; let key = npc.spawn_key; #seed);
        ("replace", docs, quote!(new: #ty,), quote!(new,), refill)
    } else {
        let docs = format!("Stops what is in the `{text}` slot, and leaves it empty.");
        ("remove", docs, quote!(), quote!(), quote!(npc.#field = ::core::option::Option::None;))
    };
    let method = format_ident!("{verb}_{text}", span = named_at(slot.heading.ident.span()));
    let method_with = format_ident!("{method}_with", span = method.span());
    let with_docs = format!("Like `{method}`, giving emitted events to `host`.");
    let inputs = quote!(&mut self, context: &mut #walkon::__private::Same<#context>, #parameter);
    let result = quote!(::core::result::Result<(), #walkon::StepError>);
    let errors = quote! {
        ///
        /// # Errors
        ///
        /// On an endless loop or a full queue. The change is made all the same.
    };
    quote! {
        #[doc = #docs]
        #errors
        #[inline]
        pub fn #method<#generics>(#inputs) -> #result {
            self.#method_with(context, #argument &mut ())
        }

        #[doc = #with_docs]
        #errors
        pub fn #method_with<#generics>(
            #inputs
            host: &mut impl #walkon::Host<<Self as #walkon::Machine>::Event>,
        ) -> #result {
            #support::change::<#queue, Self, #context>(self, context, #index, |npc| { #refill }, host)
        }
    }
}
