//! The NPC's struct, and the types of its parameters, variants and alternatives.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use crate::syntax::attributes::is_structural;
use crate::syntax::saves::is_serde;
use crate::syntax::tokens::{generated, plain};
use crate::variants::declaration::Heading;
use crate::variants::model::Slot;

impl Generator<'_> {
    pub(super) fn types(&self) -> TokenStream {
        let alternatives = self.npc.slots.iter().filter_map(|slot| self.alternatives_enum(slot));
        [self.npc_struct(), self.params_struct(), self.variant_enum()]
            .into_iter()
            .chain(alternatives)
            .collect()
    }

    fn npc_struct(&self) -> TokenStream {
        let Self { name, support, params_type, variant_type, .. } = self;
        let (attributes, visibility) = (&self.npc.header.attributes, &self.npc.header.visibility);
        let docs = attributes.docs_or("An NPC. Each seed and index spawn a different individual.");
        let (derives, others) = (attributes.derive(|name| !is_serde(name)), attributes.others_for_whole());
        let slots = self.npc.slots.iter().map(|slot| {
            let (field, ty) = (generated(&slot.heading.ident), self.slot_type(slot));
            quote!(#field: #ty)
        });
        quote! {
            #docs #derives #others
            #visibility struct #name {
                variant: #variant_type,
                params: #params_type,
                #(#slots,)*
                __lineage: #support::Lineage,
                spawn_key: #support::Key,
                is_started: #support::Started,
            }
        }
    }

    fn params_struct(&self) -> TokenStream {
        let (params_type, header) = (&self.params_type, &self.npc.header);
        let (visibility, derives) = (&header.visibility, header.attributes.derive(is_structural));
        let docs = format!("The parameters that one [`{}`] was spawned with.", self.name);
        let fields = self.npc.params.iter().map(|param| {
            let (field, ty) = (generated(&param.heading.ident), &param.ty);
            let docs = docs_or(&param.heading, "parameter");
            quote!(#docs pub #field: #ty)
        });
        quote! {
            #[doc = #docs]
            #derives
            #visibility struct #params_type { #(#fields,)* }
        }
    }

    fn variant_enum(&self) -> TokenStream {
        let (variant_type, visibility) = (&self.variant_type, &self.npc.header.visibility);
        let docs = format!("The named variants of [`{}`].", self.name);
        let variants = &self.npc.variants;
        let idents: Vec<_> = variants.iter().map(|variant| generated(&variant.ident)).collect();
        let names = variants.iter().map(|variant| &variant.name.text);
        let variant_docs = variants.iter().map(|variant| docs_or(variant, "variant"));
        quote! {
            #[doc = #docs]
            #[derive(
                ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::hash::Hash,
                ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord,
            )]
            #visibility enum #variant_type { #(#variant_docs #idents,)* }

            impl #variant_type {
                /// Its name, as it was declared.
                #[must_use]
                pub const fn name(self) -> &'static ::core::primitive::str {
                    match self { #(Self::#idents => #names,)* }
                }
            }
        }
    }

    fn alternatives_enum(&self, slot: &Slot) -> Option<TokenStream> {
        let name = self.slot_enum(slot)?;
        let header = &self.npc.header;
        let (visibility, derives) = (&header.visibility, header.attributes.derive(is_structural));
        let docs = format!("What the `{}` slot of a [`{}`] can hold.", slot.heading.name.text, self.name);
        let kinds = slot.kinds.iter().map(|(kind, ty)| {
            let (docs, kind) = (format!("The `{kind}` alternative."), generated(kind));
            quote!(#[doc = #docs] #kind(#ty))
        });
        let idents = slot.kinds.iter().map(|(kind, _)| generated(kind));
        let names = slot.kinds.iter().map(|(kind, _)| plain(kind));
        Some(quote! {
            #[doc = #docs]
            #derives
            #visibility enum #name { #(#kinds,)* }

            impl #name {
                /// The name of the alternative that it holds.
                #[must_use]
                pub const fn name(&self) -> &'static ::core::primitive::str {
                    match self { #(Self::#idents(_) => #names,)* }
                }
            }
        })
    }
}

/// The user's docs or, so that `missing_docs` has nothing to say, a line that names the thing.
pub fn docs_or(heading: &Heading, what: &str) -> TokenStream {
    if heading.docs.is_empty() {
        let fallback = format!("The `{}` {what}.", heading.name.text);
        quote!(#[doc = #fallback])
    } else {
        heading.docs.clone()
    }
}
