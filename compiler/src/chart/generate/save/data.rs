//! Rebuilds state data from a save, initialising the fields that the save lacks.
//!
//! ```text
//! self.data_of_Walk = 'make: {
//!     let self_steps = match saved_1_steps { Some(value) => value, _ => Self::__value_Walk_4be0() };
//!     Some(WalkData { steps: self_steps })
//! };
//! ```
//!
//! Two kinds of field cannot be initialised during the load, and hold a placeholder meanwhile. A field that reads chart
//! data waits for its NPC to set that data. A `#[serde(skip)]` field that needs a step waits for the next one.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use walkon_model::saved::LateFields;
use walkon_model::{Field, StoreId};

use crate::chart::generate::positions::is_active;
use crate::chart::generate::step::stores::{first_value, give_up, is_keepable, try_fill};
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none};
use crate::syntax::saves;
use crate::syntax::tokens::Append;

/// Reads the locals `restored` and `awaits_npc`, and may set `needs_step`.
pub fn load_store(unit: &Unit, id: StoreId, late: &LateFields) -> TokenStream {
    let store = &unit.chart[id];
    let mut can_be_made_later = (store.arguments().is_empty() && !store.has_claims()).into_token_stream();
    let fill = try_fill(unit, id, &mut |field| {
        let saved = if field.is_saved { saved_local(id, field).into_token_stream() } else { none() };
        if field.is_saved {
            can_be_made_later.add(quote!(&& #saved.is_none()));
        }
        or_else(saved, fresh_value(unit, id, field, late))
    });
    let (is_active, place, node) =
        (is_active(unit, store.state), store_name(unit.chart, id), int(store.state.0));
    let (has_late_fields, is_kept) =
        (late.any_in(id), is_keepable(unit, store.state).then(|| quote!(|| restored.is_kept(#node))));
    let (number, private) = (int(id.0), &unit.private);
    let (lasts, node) = match unit.is_hot {
        true => (
            quote!(let ::core::option::Option::Some(node) = #private::hot::lasting_owner(edition, #number, &restored)),
            quote!(node),
        ),
        false => (quote!(#is_active #is_kept), node),
    };
    quote! {
        if #lasts {
            let can_be_made_later = #can_be_made_later;
            #fill
            needs_step |= #has_late_fields | self.#place.is_none();
            if self.#place.is_none() && !can_be_made_later {
                restored.restart(#node);
                self.positions = restored.positions();
            }
        }
    }
}

/// What `field` holds if the save lacks it.
fn fresh_value(unit: &Unit, store: StoreId, field: &Field, late: &LateFields) -> TokenStream {
    let (save, ty, name) =
        (saves::support(unit.walkon), unit.rust.ty(unit.chart[store].ty), unit.rust.generated(&field.name));
    let placeholder = |is_wanted: TokenStream, otherwise| {
        or_else(quote!(#save::Placeholder::of(|store: &#ty| &store.#name).make_if(#is_wanted)), otherwise)
    };
    match &field.value {
        Some(_) if late.has(store, &field.name) => placeholder(quote!(!can_be_made_later), give_up()),
        Some(value) if late.is_derived_at_load(field) => {
            let mut is_wanted = quote!(awaits_npc);
            for input in value.needs.state_stores() {
                let input = store_name(unit.chart, input);
                is_wanted.add(quote!(&& self.#input.is_some()));
            }
            placeholder(is_wanted, first_value(unit, value))
        }
        Some(value) if !late.needs_step(value) => first_value(unit, value),
        _ => give_up(),
    }
}

/// If `store` exists, makes again each field for which `is_stale` gives a condition that holds.
pub fn remake_store(
    unit: &Unit,
    store: StoreId,
    is_stale: &mut dyn FnMut(&Field) -> Option<TokenStream>,
) -> TokenStream {
    let fill = try_fill(unit, store, &mut |field| {
        let name = unit.rust.generated(&field.name);
        if field.is_claim {
            return quote!(old.__claims.#name);
        }
        let (Some(is_stale), Some(value)) = (is_stale(field), &field.value) else { return quote!(old.#name) };
        let made = first_value(unit, value);
        quote!(if #is_stale { #made } else { old.#name })
    });
    let place = store_name(unit.chart, store);
    quote!(if let ::core::option::Option::Some(old) = self.#place.take() { #fill })
}

fn or_else(option: TokenStream, otherwise: TokenStream) -> TokenStream {
    quote!(match #option { ::core::option::Option::Some(value) => value, _ => #otherwise })
}

/// Whether the save lacks `field`.
pub fn is_missing(store: StoreId, field: &Field) -> TokenStream {
    let saved = saved_local(store, field);
    if field.is_saved { quote!(#saved.is_none()) } else { quote!(true) }
}

/// Holds what the save says of a field.
pub fn saved_local(store: StoreId, field: &Field) -> Ident {
    format_ident!("saved_{}_{}", store.0, field.name.plain(), span = Span::call_site())
}
