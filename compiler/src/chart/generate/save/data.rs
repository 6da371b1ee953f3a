//! Puts state data together from a save, making the fields that the save lacks.
//!
//! ```text
//! self.data_of_Walk = 'make: {
//!     let self_steps = match saved_1_steps { Some(value) => value, _ => Self::__value_Walk_4be0() };
//!     Some(WalkData { steps: self_steps })
//! };
//! ```
//!
//! Two kinds of field cannot be made yet, and hold a placeholder meanwhile. One that reads chart data
//! waits for an NPC to set that data. A skipped one that needs a step waits for the next step.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use walkon_model::{Call, Chart, DataUse, Field, Name, StoreId};

use crate::chart::generate::positions::is_active;
use crate::chart::generate::step::stores::{first_value, give_up, is_keepable, try_fill};
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none};
use crate::syntax::saves;
use crate::syntax::tokens::Append;

/// The fields that a save has, in the order of the plan.
pub fn saved_fields(chart: &Chart) -> Vec<(StoreId, &Field)> {
    let mut saved = Vec::new();
    for (id, store) in chart.stores.iter().enumerate() {
        for field in &store.fields {
            if field.is_saved {
                saved.push((StoreId(id), field));
            }
        }
    }
    saved
}

/// The `#[serde(skip)]` fields of state data that only a step can make.
pub struct LateFields<'a>(Vec<(StoreId, &'a Field)>);

impl<'a> LateFields<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let mut late = Self(Vec::new());
        for store in chart.state_stores() {
            for field in &chart[store].fields {
                if !field.is_saved && field.value.as_ref().is_some_and(|value| late.needs_step(value)) {
                    late.0.push((store, field));
                }
            }
        }
        late
    }

    pub fn has(&self, store: StoreId, name: &Name) -> bool {
        self.0.iter().any(|(owner, field)| *owner == store && field.name == *name)
    }

    pub fn any_in(&self, store: StoreId) -> bool {
        self.0.iter().any(|&(owner, _)| owner == store)
    }

    fn needs_step(&self, call: &Call) -> bool {
        let is_late = |used: &DataUse| match used {
            DataUse::Earlier(store, name) | DataUse::Field(store, name) => self.has(*store, name),
            DataUse::Store(store) => self.any_in(*store),
        };
        call.context || call.needs.draws || call.needs.effects() || call.needs.data.iter().any(is_late)
    }

    /// Whether a load makes `field` from other data, which an NPC may have yet to set.
    pub fn is_derived_at_load(&self, field: &Field) -> bool {
        field.value.as_ref().is_some_and(|value| !self.needs_step(value) && !value.needs.data.is_empty())
    }
}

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
    quote! {
        if #is_active #is_kept {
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
