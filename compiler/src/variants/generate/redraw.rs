//! The body of `Npc::__redraw`, which retunes a live NPC.
//!
//! It draws the parameters, and a fresh copy of each component that the NPC holds, just as a spawn does. The new values
//! are moved in only after every draw has succeeded, so a failure leaves the NPC unchanged.
//!
//! ```text
//! let mut __fresh_0 = match (variant, live) { (GuardVariant::Scout, Some(_)) => Some({ .. }), _ => None };
//! if let (Some(__live), Some(__fresh)) = (live, &mut __fresh_0) {
//!     if differ(&self.params.sight, &sight) { swap(&mut __live.range, &mut __fresh.range); }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::draw::{Params, bare_component, draw_params, params_value};
use super::given::bind_given;
use super::lists::bind_seat;
use super::slots::extract;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::tokens::{generated, generated_at};
use crate::variants::declaration::{Component, Field};
use crate::variants::model::Slot;

pub fn redraw_body(unit: &Unit) -> TokenStream {
    let support = &unit.support;
    let (given, seat) = (bind_given(unit, Params::Live, &|_| true), bind_seat(unit, quote!(self.__seat)));
    let draw_params = draw_params(unit, Params::Live);
    let (mut prepare, mut commit, mut index) = (Vec::new(), Vec::new(), 0);
    for slot in &unit.npc.slots {
        for (variants, component) in components_of(unit, slot) {
            if let Some((draws, takes)) = refresh(unit, index, slot, &variants, component) {
                prepare.push(draws);
                commit.push(takes);
            }
            index += 1;
        }
    }
    let (params, retune) = (params_value(unit), super::parts::retune(unit));
    quote! {
        let draws = #support::Draws::<Self, _>::new(source);
        let variant = self.variant;
        #given #seat #draw_params
        #(#prepare)*
        #(#commit)*
        #retune
        self.params = #params;
        self.__lineage = draws.lineage(self.spawn_key);
        ::core::result::Result::Ok(())
    }
}

/// Each component written for `slot`, with a pattern for the variants that it is written for.
fn components_of<'a>(unit: &Unit, slot: &'a Slot) -> Vec<(TokenStream, &'a Component)> {
    let mut components = Vec::new();
    for case in slot.filling.all() {
        let mut users = Vec::new();
        for id in unit.npc.variant_ids() {
            if std::ptr::eq(slot.filling.get(id), case) {
                users.push(unit.variant_path(id));
            }
        }
        if let (Some(filling), false) = (case, users.is_empty()) {
            for component in filling.components() {
                components.push((quote!(#(#users)|*), component));
            }
        }
    }
    components
}

/// Returns code that draws a fresh `component`, and code that swaps its stale fields into the live component. Returns
/// `None` if no field can become stale.
fn refresh(
    unit: &Unit,
    index: usize,
    slot: &Slot,
    variants: &TokenStream,
    component: &Component,
) -> Option<(TokenStream, TokenStream)> {
    let (walkon, ty) = (unit.walkon, &component.ty);
    let mut swaps = Vec::new();
    for field in &component.fields {
        let Some(is_stale) = is_stale(unit, field) else { continue };
        let name = &field.ident;
        let swap = quote_spanned! {generated_at(ty.span())=>
            ::core::mem::swap(
                &mut <#ty as #walkon::Machine>::data_mut(__live).#name,
                &mut <#ty as #walkon::Machine>::data_mut(__fresh).#name,
            );
        };
        swaps.push(quote!(if #is_stale { #swap }));
    }
    if swaps.is_empty() {
        return None;
    }
    let (fresh, field) = (format_ident!("__fresh_{index}"), generated(&slot.heading.ident));
    let live = extract(unit, slot, &component.name, quote!(&mut self.#field));
    let built = bare_component(unit, component);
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

/// The test that `field` needs its new value, or `None` if it never does. A chart may have changed the field since the
/// spawn, as it would a count of arrows, so the field is left alone unless its inputs have changed.
fn is_stale(unit: &Unit, field: &Field) -> Option<TokenStream> {
    let support = &unit.support;
    if field.value.draws() {
        return Some(quote!(true));
    }
    let mut read = Vec::new();
    for formula in field.value.formulas() {
        read.append(&mut unit.npc.drawn_among(&formula.variables()));
        read.append(&mut unit.npc.drawn_among(&formula.callees()));
    }
    let changes = read.mapped(&|id| {
        let param = &unit.npc.params[id.0];
        let (ty, variable, field) = (&param.ty, &param.heading.ident, generated(&param.heading.ident));
        quote!(#support::Typed::<#ty>(::core::marker::PhantomData).differ(&self.params.#field, &#variable))
    });
    (!read.is_empty()).then(|| quote!(#(#changes)||*))
}
