//! The *parts* of an NPC, whose own data a tuning can set: each kind of component in each slot.
//!
//! ```text
//! const __PARTS: &[Part] = &[Part::of::<Eyes>(&["eyes"], &["Eyes"], &[Mention { variants: &[0], varied: &["range"], .. }])];
//! draws.tune::<Eyes>(variant as usize, 0, &mut component, Tune::New);
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Path;
use syn::spanned::Spanned;

use super::save::former_names;
use super::slots::extract;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, generated, generated_at, plain, same_name};
use crate::variants::declaration::Component;
use crate::variants::model::Slot;

/// The value of `Npc::__PARTS`.
pub fn table(unit: &Unit) -> TokenStream {
    let (support, mut rows) = (&unit.support, Vec::new());
    for slot in if unit.npc.has_errors { &[][..] } else { &unit.npc.slots } {
        let names = slot.heading.name.spellings();
        for (kind, ty) in &slot.kinds {
            let (name, former, mentions) =
                (plain(kind), former_names(slot, kind), mentions(unit, slot, kind));
            let of = quote_spanned!(generated_at(ty.span())=> #support::Part::of::<#ty>);
            rows.push(quote!(#of(&[#(#names),*], &[#name, #(#former),*], &[#mentions])));
        }
    }
    quote!(&[#(#rows),*])
}

fn mentions(unit: &Unit, slot: &Slot, kind: &Ident) -> TokenStream {
    let (mut rows, mut unedited, mut all) = (TokenStream::new(), Vec::new(), Vec::new());
    for variant in unit.npc.variant_ids() {
        match slot.filling.override_in(variant) {
            Some(Some(filling)) => rows.add(mention(unit, &filling.components(), kind, &[variant.0], true)),
            Some(None) => {}
            None => unedited.push(variant.0),
        }
        all.push(variant.0);
    }
    if let Some(filling) = &slot.filling.base {
        rows.add(mention(unit, &filling.components(), kind, &unedited, false));
    }
    rows.add(mention(unit, &slot.later.components.mapped(&|each| each), kind, &all, false));
    rows
}

/// Generates a `Mention` for the component of this `kind` among `components`, or nothing if there is none.
fn mention(
    unit: &Unit,
    components: &[&Component],
    kind: &Ident,
    variants: &[usize],
    is_edit: bool,
) -> TokenStream {
    let Some(component) = components.iter().find(|each| same_name(&each.name, kind)) else { return quote!() };
    let (support, mut fixed, mut varied) = (&unit.support, Vec::new(), Vec::new());
    for field in &component.fields {
        let mut varies = field.value.draws();
        for formula in field.value.formulas() {
            varies |= !unit.npc.params_among(&formula.variables()).is_empty();
        }
        if varies { &mut varied } else { &mut fixed }.push(&field.name.text);
    }
    quote!(#support::Mention { variants: &[#(#variants),*], is_edit: #is_edit, fixed: &[#(#fixed),*], varied: &[#(#varied),*] },)
}

/// Generates the call that tunes the local `component`, built from `written`. `how` is a variant of `Tune`.
pub fn tune_written(unit: &Unit, written: &Component, how: TokenStream) -> TokenStream {
    for slot in &unit.npc.slots {
        if slot.components().iter().any(|&each| std::ptr::eq(each, written)) {
            return tune(unit, slot, &written.name, &written.ty, quote!(&mut component), how);
        }
    }
    quote!()
}

/// Tunes `place`, a borrow of a component of this `kind`. It reads the locals `draws` and `variant`.
pub fn tune(
    unit: &Unit,
    slot: &Slot,
    kind: &Ident,
    ty: &Path,
    place: TokenStream,
    how: TokenStream,
) -> TokenStream {
    let (support, mut part) = (&unit.support, 0);
    for earlier in &unit.npc.slots {
        if std::ptr::eq(earlier, slot) {
            break;
        }
        part += earlier.kinds.len();
    }
    part += slot.kinds.iter().position(|(each, _)| same_name(each, kind)).unwrap_or(0);
    quote_spanned! {generated_at(ty.span())=>
        draws.tune::<#ty>(variant as ::core::primitive::usize, #part, #place, #support::Tune::#how);
    }
}

/// Generates code that applies a tuning's named fields to each component of a live NPC.
pub fn retune(unit: &Unit) -> TokenStream {
    let mut code = TokenStream::new();
    for slot in &unit.npc.slots {
        let field = generated(&slot.heading.ident);
        for (kind, ty) in &slot.kinds {
            let live = extract(unit, slot, kind, quote!(&mut self.#field));
            let tune = tune(unit, slot, kind, ty, quote!(__live), quote!(Named));
            code.add(quote!(if let ::core::option::Option::Some(__live) = #live { #tune }));
        }
    }
    code
}
