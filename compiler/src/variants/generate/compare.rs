//! The body of `Npc::__compare`, which tells `explain_npc` where a live NPC is not as it was drawn:
//!
//! ```text
//! if Typed::<f32>(PhantomData).has_changed(&self.params.sight, &__drawn.params.sight) {
//!     __report("sight", None);
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Generator;
use crate::syntax::tokens::{generated, generated_at};
use crate::variants::formula::Value;
use crate::variants::model::Slot;

impl Generator<'_> {
    pub(super) fn compare_body(&self) -> TokenStream {
        let support = &self.support;
        let drawn = self.npc.params.iter().filter(|param| param.value.all().any(Value::draws));
        let params = drawn.map(|param| {
            let (ty, field, name) = (&param.ty, generated(&param.heading.ident), &param.heading.name.text);
            quote! {
                if #support::Typed::<#ty>(::core::marker::PhantomData).has_changed(&self.params.#field, &__drawn.params.#field) {
                    __report(#name, ::core::option::Option::None);
                }
            }
        });
        let slots = self.npc.slots.iter();
        let components =
            slots.flat_map(|slot| slot.kinds.iter().map(|(kind, _)| self.compare_component(slot, kind)));
        params.chain(components).collect()
    }

    fn compare_component(&self, slot: &Slot, kind: &Ident) -> TokenStream {
        let (Self { walkon, support, .. }, name) = (self, &slot.heading.name.text);
        let written = slot.filling.all().flatten().flat_map(|filling| filling.components());
        let components = written.filter(|component| component.name == *kind);
        let mut fields =
            Vec::from_iter(components.flat_map(|each| each.fields.iter().map(move |field| (each, field))));
        fields.retain(|(_, field)| field.value.draws());
        fields.sort_by_key(|(_, field)| &field.name.text);
        fields.dedup_by_key(|(_, field)| field.name.text.clone());
        let checks = fields.into_iter().map(|(component, field)| {
            let (path, ident) = (format!("{name}.{}", field.name.text), &field.ident);
            let ty = &component.ty;
            let place = quote_spanned! {generated_at(ty.span())=>
                &mut <#ty as #walkon::Machine>::data_mut(__component).#ident
            };
            quote! {{
                use #support::TypeOf as _;
                let __typed = #support::typed_by(|__component| (#place).__typed());
                let __values = __typed.read([__live, __fresh], |__data| &__data.#ident);
                if __typed.has_changed(__values[0], __values[1]) {
                    __report(#path, __typed.change(__values[0]));
                }
            }}
        });
        let field = generated(&slot.heading.ident);
        let [live, fresh] =
            [quote!(self), quote!(__drawn)].map(|npc| self.extract(slot, kind, quote!(&#npc.#field)));
        quote! {
            match (#live, #fresh) {
                (::core::option::Option::Some(__live), ::core::option::Option::Some(__fresh)) => { #(#checks)* }
                (::core::option::Option::None, ::core::option::Option::None) => {}
                _ => __report(#name, ::core::option::Option::None),
            }
        }
    }
}
