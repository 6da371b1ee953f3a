//! The NPC's struct, and the types of its parameters, variants and alternatives.
//!
//! ```text
//! pub struct Guard { variant: GuardVariant, params: GuardParams, weapon: Option<GuardWeapon>, .. }
//! pub struct GuardParams { pub sight: f32 }
//! pub enum GuardVariant { Scout, Brute }
//! pub enum GuardWeapon { Bow(Bow), Club(Club) }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::{slot_enum, slot_type};
use super::unit::Unit;
use crate::syntax::attributes::is_structural;
use crate::syntax::lists::List;
use crate::syntax::reflect::opaque;
use crate::syntax::saves::is_serde;
use crate::syntax::tokens::{declared, generated, join, plain};
use crate::variants::declaration::Heading;
use crate::variants::model::Slot;

pub fn types(unit: &Unit) -> TokenStream {
    let alternatives = unit.npc.slots.mapped(&|slot| alternatives_enum(unit, slot).unwrap_or_default());
    join(&[npc_struct(unit), params_struct(unit), variant_enum(unit), join(&alternatives)])
}

fn npc_struct(unit: &Unit) -> TokenStream {
    let Unit { name, support, params_type, variant_type, .. } = unit;
    let (attributes, visibility) = (&unit.npc.header.attributes, &unit.npc.header.visibility);
    let docs = attributes.docs_or("An NPC. Each seed and index spawn a different individual.");
    let (derives, others) = (attributes.derive(|name| !is_serde(name)), attributes.others_for_whole());
    let slots = unit.npc.slots.mapped(&|slot| {
        let (field, ty) = (generated(&slot.heading.ident), slot_type(unit, slot));
        quote!(#field: #ty)
    });
    let opaque = opaque(attributes);
    let seat = unit.npc.has_unique().then(|| quote!(__seat: #support::Seat,));
    quote! {
        #docs #derives #opaque #others
        #visibility struct #name {
            variant: #variant_type,
            params: #params_type,
            #(#slots,)*
            #seat
            __lineage: #support::Lineage,
            spawn_key: #support::Key,
            is_started: #support::Started,
        }
    }
}

fn params_struct(unit: &Unit) -> TokenStream {
    let (params_type, header) = (&unit.params_type, &unit.npc.header);
    let (visibility, derives) = (&header.visibility, header.attributes.derive(is_structural));
    let docs = format!("The parameters that one [`{}`] was spawned with.", unit.name);
    let fields = unit.npc.params.mapped(&|param| {
        let (field, ty) = (declared(&param.heading.ident), &param.ty);
        let docs = docs_or(&param.heading, "parameter");
        quote!(#docs pub #field: #ty)
    });
    quote! {
        #[doc = #docs]
        #derives
        #visibility struct #params_type { #(#fields,)* }
    }
}

fn variant_enum(unit: &Unit) -> TokenStream {
    let (variant_type, visibility) = (&unit.variant_type, &unit.npc.header.visibility);
    let docs = format!("The named variants of [`{}`].", unit.name);
    let variants = &unit.npc.variants;
    let idents = variants.mapped(&|variant| declared(&variant.ident));
    let names = variants.mapped(&|variant| &variant.name.text);
    let variant_docs = variants.mapped(&|variant| docs_or(variant, "variant"));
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

fn alternatives_enum(unit: &Unit, slot: &Slot) -> Option<TokenStream> {
    let name = slot_enum(unit, slot)?;
    let header = &unit.npc.header;
    let (visibility, derives) = (&header.visibility, header.attributes.derive(is_structural));
    let docs = format!("What the `{}` slot of a [`{}`] can hold.", slot.heading.name.text, unit.name);
    let kinds = slot.kinds.mapped(&|(kind, ty)| {
        let (docs, kind) = (format!("The `{kind}` alternative."), generated(kind));
        quote!(#[doc = #docs] #kind(#ty))
    });
    let idents = slot.kinds.mapped(&|(kind, _)| generated(kind));
    let names = slot.kinds.mapped(&|(kind, _)| plain(kind));
    let (walkon, types) = (unit.walkon, slot.kinds.mapped(&|(_, ty)| ty));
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

            /// Whether `state` is active in the component that it holds.
            #[must_use]
            pub fn is_in(&self, state: impl #walkon::StateId) -> ::core::primitive::bool {
                match self { #(Self::#idents(component) => <#types as #walkon::Machine>::is_in(component, state),)* }
            }
        }
    })
}

/// The user's docs, or else a generated line, so that the `missing_docs` lint does not fire.
pub fn docs_or(heading: &Heading, what: &str) -> TokenStream {
    if heading.docs.is_empty() {
        let fallback = format!("The `{}` {what}.", heading.name.text);
        quote!(#[doc = #fallback])
    } else {
        heading.docs.clone()
    }
}
