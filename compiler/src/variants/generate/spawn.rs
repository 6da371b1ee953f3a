//! The `Npc` trait, with the table of genes, and the ways to spawn that need no import.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use crate::syntax::tokens::{generated, plain};
use crate::variants::model::{Gene, GeneKind};

impl Generator<'_> {
    pub(super) fn spawning(&self) -> TokenStream {
        let Self { walkon, support, variant_type, .. } = self;
        let (name, name_text) = (generated(self.name), plain(self.name));
        let variants = self.npc.variant_ids().map(|variant| self.variant_path(variant));
        let genes = self.npc.genes.genes.iter().map(|gene| self.gene_info(gene));
        let gene_count = genes.len();
        let allows = self.npc.header.attributes.allows();
        let draw = if self.npc.has_errors { quote!(::core::unreachable!()) } else { self.draw_body() };
        let circuit = self.circuit();
        let (dials, redraw) = if self.npc.has_errors {
            (quote!(&[]), quote!(::core::unreachable!()))
        } else {
            (self.dial_table(), self.redraw_body())
        };
        let compare = (!self.npc.has_errors).then(|| self.compare_body());
        let outlines = self.npc.slots.iter().flat_map(|slot| {
            let name = &slot.heading.name.text;
            slot.kinds.iter().map(move |(_, ty)| quote!((#name, <#ty as #walkon::Machine>::OUTLINE)))
        });
        let components = self.npc.slots.iter().map(|slot| {
            let name = &slot.heading.name.text;
            let layer = match slot.layer.as_ref().map(plain) {
                Some(layer) => quote!(::core::option::Option::Some(#layer)),
                None => quote!(::core::option::Option::None),
            };
            quote!(#support::slot_info(#name, #layer))
        });
        let constructors = self.constructors();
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
                #circuit
                const __DIALS: &'static [#support::Dial] = #dials;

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

    fn gene_info(&self, gene: &Gene) -> TokenStream {
        let Self { walkon, support, .. } = self;
        let Gene { name, original_name, kind } = gene;
        let kind = match kind {
            GeneKind::Range => quote!(Range),
            GeneKind::Chance => quote!(Chance),
            GeneKind::Alternative => quote!(Alternative),
        };
        quote!(#support::gene_info(#name, #original_name, #walkon::GeneKind::#kind))
    }

    fn constructors(&self) -> TokenStream {
        let Self { walkon, variant_type, .. } = self;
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
}
