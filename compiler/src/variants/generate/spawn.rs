//! The `Npc` trait, with the table of genes, and the ways to spawn that need no import.
//!
//! ```text
//! impl Npc for Guard {
//!     const GENES: &'static [GeneInfo] = &[gene_info("sight", "sight", GeneKind::Range)];
//!     fn __draw(source: impl Source, variant: Option<GuardVariant>) -> Result<Self, SpawnError> { .. }
//! }
//! impl Guard { pub fn spawn(seed: u64, index: u64) -> Result<Self, SpawnError> { .. } }
//! ```

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::compare::compare_body;
use super::composition::composition;
use super::draw::draw_body;
use super::given::given_items;
use super::lists::list_items;
use super::redraw::redraw_body;
use super::tunables;
use super::unit::Unit;
use crate::syntax::emit::option;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated, plain};
use crate::variants::model::{Gene, GeneKind};

pub fn spawning(unit: &Unit) -> TokenStream {
    let Unit { walkon, support, variant_type, .. } = unit;
    let (name, name_text) = (generated(unit.name), plain(unit.name));
    let variants = unit.npc.variant_ids().mapped(&|&variant| unit.variant_path(variant));
    let genes = unit.npc.genes.genes.values().mapped(&|gene| gene_info(unit, gene));
    let gene_count = genes.len();
    let allows = unit.npc.header.attributes.allows();
    let draw = if unit.npc.has_errors { quote!(::core::unreachable!()) } else { draw_body(unit) };
    let (composition, parts) = (composition(unit), super::parts::table(unit));
    let (tunables, redraw) = if unit.npc.has_errors {
        (quote!(&[]), quote!(::core::unreachable!()))
    } else {
        (tunables::table(unit), redraw_body(unit))
    };
    let compare = (!unit.npc.has_errors).then(|| compare_body(unit));
    let mut outlines = Vec::new();
    for slot in &unit.npc.slots {
        let name = &slot.heading.name.text;
        for (_, ty) in &slot.kinds {
            outlines.push(quote!((#name, <#ty as #walkon::Machine>::OUTLINE)));
        }
    }
    let components = unit.npc.slots.mapped_with_index(&|index, slot| {
        let (name, ends_npc) = (&slot.heading.name.text, unit.npc.ending_slot() == Some(index));
        let layer = option(slot.layer.as_ref().map(|layer| plain(layer).to_token_stream()));
        quote!(#support::slot_info(#name, #layer, #ends_npc))
    });
    let (constructors, given, lists) = (constructors(unit), given_items(unit), list_items(unit));
    let numbers = super::numbers::numbers(unit);
    quote! {
        #[automatically_derived]
        impl #walkon::Npc for #name {
            type Variant = #variant_type;
            type GeneArray = [#walkon::Gene; #gene_count];

            const NAME: &'static ::core::primitive::str = #name_text;
            const VARIANTS: &'static [#variant_type] = &[#(#variants),*];
            const SLOTS: &'static [#walkon::SlotInfo] = &[#(#components),*];
            const OUTLINES: &'static [(&'static ::core::primitive::str, &'static ::core::primitive::str)] = &[#(#outlines),*];
            const GENES: &'static [#walkon::GeneInfo] = &[#(#genes),*];
            const BLANK_GENES: Self::GeneArray = [#walkon::Gene::MIN; #gene_count];
            #composition #given #lists #numbers
            const __TUNABLES: &'static [#support::Tunable] = #tunables;
            const __PARTS: &'static [#support::Part] = #parts;

            #allows
            #[inline]
            fn __draw(
                source: impl #support::Source,
                variant: ::core::option::Option<#variant_type>,
            ) -> ::core::result::Result<Self, #walkon::SpawnError> {
                #draw
            }

            #allows
            fn __redraw(
                &mut self,
                source: impl #support::Source,
            ) -> ::core::result::Result<(), #walkon::SpawnError> {
                #redraw
            }

            fn __compare(&self, __drawn: &Self, __report: &mut #support::Report<'_>) {
                #compare
            }

            #[inline]
            fn __lineage(&self) -> #support::Lineage {
                self.__lineage
            }

            #[inline]
            fn __key(&self) -> #support::Key {
                self.spawn_key
            }

            #[inline]
            fn variant(&self) -> #variant_type {
                self.variant
            }
        }

        impl #name { #constructors }
    }
}

fn gene_info(unit: &Unit, gene: &Gene) -> TokenStream {
    let Unit { walkon, support, .. } = unit;
    let Gene { name, original_name, kind } = gene;
    let kind = match kind {
        GeneKind::Range => quote!(Range),
        GeneKind::Element => quote!(Element),
        GeneKind::Chance => quote!(Chance),
        GeneKind::Alternative => quote!(Alternative),
    };
    quote!(#support::gene_info(#name, #original_name, #walkon::GeneKind::#kind))
}

fn constructors(unit: &Unit) -> TokenStream {
    let Unit { walkon, variant_type, .. } = unit;
    let number = quote!(::core::primitive::u64);
    let spawned = quote!(::core::result::Result<Self, #walkon::SpawnError>);
    let errors = quote! {
        ///
        /// # Errors
        ///
        /// If a range, a distribution, a choice or a `require` cannot be met.
    };
    quote! {
        /// Number `index` of `seed`: the same one on every platform and in every release.
        #errors
        #[inline]
        pub fn spawn(seed: #number, index: #number) -> #spawned {
            <Self as #walkon::Npc>::spawn(seed, index)
        }

        /// Like `spawn`, with the variant given and every other gene the same.
        #errors
        #[inline]
        pub fn spawn_as(variant: #variant_type, seed: #number, index: #number) -> #spawned {
            <Self as #walkon::Npc>::spawn_as(variant, seed, index)
        }

        /// Spawns number 0, 1, 2 and so on of `seed`.
        #[inline]
        pub fn population(seed: #number) -> #walkon::Population<Self> {
            <Self as #walkon::Npc>::population(seed)
        }

        /// The genes from which `from_genes` makes `spawn(seed, index)`.
        #errors
        #[inline]
        pub fn genes(
            seed: #number,
            index: #number,
        ) -> ::core::result::Result<#walkon::Genes<Self>, #walkon::SpawnError> {
            <Self as #walkon::Npc>::genes(seed, index)
        }

        /// The one with these genes. A `require` that they fail is not redrawn.
        #errors
        #[inline]
        pub fn from_genes(genes: &#walkon::Genes<Self>) -> #spawned {
            <Self as #walkon::Npc>::from_genes(genes)
        }
    }
}
