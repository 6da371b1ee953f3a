//! The body of `Npc::__redraw`, which retunes a live NPC.
//!
//! It draws the parameters, and a fresh copy of each component that the NPC holds, just as a spawn
//! does. Only when nothing can fail any more does it move the new values in.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::Generator;
use super::draw::Params;
use crate::syntax::tokens::{generated, generated_at};
use crate::variants::declaration::{Component, Field};
use crate::variants::model::Slot;

impl Generator<'_> {
    pub(super) fn redraw_body(&self) -> TokenStream {
        let Self { support, params_type, .. } = self;
        let draw_params = self.params(Params::Drawn);
        let held = self.npc.slots.iter().flat_map(|slot| self.components_of(slot));
        let (prepare, commit): (Vec<_>, Vec<_>) = held
            .enumerate()
            .filter_map(|(index, (slot, variants, component))| {
                self.refresh(index, slot, &variants, component)
            })
            .unzip();
        let params = self.npc.params.iter().map(|param| {
            let (field, variable) = (generated(&param.heading.ident), &param.heading.ident);
            quote!(#field: #variable)
        });
        quote! {
            let draws = #support::Draws::<Self, _>::new(source);
            let variant = self.variant;
            #draw_params
            #(#prepare)*
            #(#commit)*
            self.params = #params_type { #(#params,)* };
            self.__lineage = draws.lineage(self.spawn_key);
            ::core::result::Result::Ok(())
        }
    }

    /// Each component written for `slot`, with a pattern for the variants that it is written for.
    fn components_of<'a>(&self, slot: &'a Slot) -> Vec<(&'a Slot, TokenStream, &'a Component)> {
        let mut components = Vec::new();
        for filling in slot.filling.all() {
            let users = self.npc.variant_ids().filter(|&id| std::ptr::eq(slot.filling.get(id), filling));
            let users: Vec<_> = users.map(|id| self.variant_path(id)).collect();
            if let (Some(filling), false) = (filling, users.is_empty()) {
                components
                    .extend(filling.components().into_iter().map(|each| (slot, quote!(#(#users)|*), each)));
            }
        }
        components
    }

    /// The statements that draw a fresh `component`, and those that take its data.
    fn refresh(
        &self,
        index: usize,
        slot: &Slot,
        variants: &TokenStream,
        component: &Component,
    ) -> Option<(TokenStream, TokenStream)> {
        let (walkon, ty) = (self.walkon, &component.ty);
        let swaps = component.fields.iter().filter_map(|field| {
            let (is_stale, name) = (self.is_stale(field)?, &field.ident);
            let swap = quote_spanned! {generated_at(ty.span())=>
                ::core::mem::swap(
                    &mut <#ty as #walkon::Machine>::data_mut(__live).#name,
                    &mut <#ty as #walkon::Machine>::data_mut(__fresh).#name,
                );
            };
            Some(quote!(if #is_stale { #swap }))
        });
        let swaps: Vec<_> = swaps.collect();
        if swaps.is_empty() {
            return None;
        }
        let (fresh, field) = (format_ident!("__fresh_{index}"), generated(&slot.heading.ident));
        let live = self.extract(slot, &component.name, quote!(&mut self.#field));
        let built = self.bare_component(component);
        let some = quote!(::core::option::Option::Some);
        let prepare = quote! {
            let mut #fresh = match (variant, #live) {
                (#variants, #some(_)) => #some(#built),
                _ => ::core::option::Option::None,
            };
        };
        let commit = quote!(if let (#some(__live), #some(__fresh)) = (#live, &mut #fresh) { #(#swaps)* });
        Some((prepare, commit))
    }

    /// Whether `field` needs its new value, unless it never can. A chart may have changed the
    /// field since, as it would a count of arrows, so it is left alone while its inputs are.
    fn is_stale(&self, field: &Field) -> Option<TokenStream> {
        let support = &self.support;
        if field.value.draws() {
            return Some(quote!(true));
        }
        let mut read = Vec::new();
        for formula in field.value.formulas() {
            let words = [formula.variables(), formula.callees()].concat();
            read.extend(words.iter().filter_map(|name| self.npc.param_named(name)));
        }
        let changes = read.iter().map(|id| {
            let param = &self.npc.params[id.0];
            let (ty, variable, field) = (&param.ty, &param.heading.ident, generated(&param.heading.ident));
            quote!(#support::Typed::<#ty>(::core::marker::PhantomData).differ(&self.params.#field, &#variable))
        });
        (!read.is_empty()).then(|| quote!(#(#changes)||*))
    }
}
