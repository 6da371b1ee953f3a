//! The methods that replace and remove the components of a running NPC.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Generator;
use crate::syntax::tokens::{generated, generated_at};
use crate::variants::model::Slot;

impl Generator<'_> {
    pub(super) fn changes(&self) -> TokenStream {
        let name = generated(self.name);
        let slots = self.npc.slots.iter().enumerate().map(|(index, slot)| {
            let (replace, remove) =
                (self.change(index, slot, true), slot.optional.then(|| self.change(index, slot, false)));
            quote!(#replace #remove)
        });
        quote!(impl #name { #(#slots)* })
    }

    /// `replace_SLOT` if it `fills`, or else `remove_SLOT`, with its `_with` form.
    fn change(&self, index: usize, slot: &Slot, fills: bool) -> TokenStream {
        let Self { walkon, support, .. } = self;
        let (header, text, field) =
            (&self.npc.header, &slot.heading.name.text, generated(&slot.heading.ident));
        let (generics, context, queue) = (header.context.generics(), &header.context.ty, header.limits.queue);
        let (verb, docs, parameter, argument, refill) = if fills {
            let (ty, seed) = (self.occupant_type(slot), self.seed_slot(slot, quote!(&mut npc.#field)));
            let value = if slot.optional { quote!(::core::option::Option::Some(new)) } else { quote!(new) };
            let docs =
                format!("Stops what is in the `{text}` slot, and seeds and starts `new` in its place.");
            let refill = quote!(npc.#field = #value; let key = npc.spawn_key; #seed);
            ("replace", docs, quote!(new: #ty,), quote!(new,), refill)
        } else {
            let docs = format!("Stops what is in the `{text}` slot, and leaves it empty.");
            ("remove", docs, quote!(), quote!(), quote!(npc.#field = ::core::option::Option::None;))
        };
        let method = format_ident!("{verb}_{text}", span = generated_at(field.span()));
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
}
