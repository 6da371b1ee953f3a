//! Writes out an NPC. Whatever is the same for every NPC is a call into the runtime.

mod accessors;
mod change;
mod circuit;
mod compare;
mod dials;
mod draw;
mod formula;
mod machine;
mod mapping;
mod redraw;
mod salvage;
mod save;
mod spawn;
mod types;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::model::{Npc, Slot, VariantId};
use crate::syntax::tokens::{camel_case, generated, generated_at, plain};
pub use salvage::salvage;

struct Generator<'a> {
    npc: &'a Npc,
    walkon: &'a TokenStream,
    /// The path of the runtime's hidden support for this macro.
    support: TokenStream,
    name: &'a Ident,
    params_type: Ident,
    variant_type: Ident,
    dials: Vec<dials::Dial<'a>>,
}

pub fn npc(npc: &Npc, walkon: &TokenStream) -> TokenStream {
    let generator = Generator {
        npc,
        walkon,
        support: quote!(#walkon::__private::npc),
        name: &npc.header.name,
        params_type: companion(npc, "Params"),
        variant_type: companion(npc, "Variant"),
        dials: dials::list(npc),
    };
    [
        generator.types(),
        generator.accessors(),
        generator.spawning(),
        generator.machine(),
        generator.mappings(),
        generator.changes(),
        generator.saves(),
    ]
    .into_iter()
    .collect()
}

/// The name of a type that goes with the NPC's own.
fn companion(npc: &Npc, suffix: &str) -> Ident {
    let name = &npc.header.name;
    format_ident!("{}{suffix}", plain(name), span = generated_at(name.span()))
}

/// `value` as an expression.
fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(
        || quote!(::core::option::Option::None),
        |value| quote!(::core::option::Option::Some(#value)),
    )
}

impl Generator<'_> {
    fn variant_path(&self, variant: VariantId) -> TokenStream {
        let (ty, name) = (&self.variant_type, generated(&self.npc.variants[variant.0].ident));
        quote!(#ty::#name)
    }

    /// The enum of the slot's alternatives, if it has several.
    fn slot_enum(&self, slot: &Slot) -> Option<Ident> {
        (slot.kinds.len() > 1).then(|| companion(self.npc, &camel_case(&slot.heading.name.text)))
    }

    /// `component` as the value of `slot`, or as a pattern for it.
    fn holding(&self, slot: &Slot, kind: &Ident, component: TokenStream) -> TokenStream {
        let kind = generated(kind);
        let occupant = match self.slot_enum(slot) {
            Some(alternatives) => quote!(#alternatives::#kind(#component)),
            None => component,
        };
        if slot.optional { quote!(::core::option::Option::Some(#occupant)) } else { occupant }
    }

    fn slot_type(&self, slot: &Slot) -> TokenStream {
        let ty = self.occupant_type(slot);
        if slot.optional { quote!(::core::option::Option<#ty>) } else { ty }
    }

    /// The type of the slot's component, where it has one.
    fn occupant_type(&self, slot: &Slot) -> TokenStream {
        match self.slot_enum(slot) {
            Some(alternatives) => quote!(#alternatives),
            None => slot.kinds.iter().map(|(_, ty)| quote!(#ty)).collect(),
        }
    }
}
