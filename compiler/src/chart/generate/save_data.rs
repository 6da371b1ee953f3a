//! Puts state data together from a save, making the fields that the save lacks.
//!
//! ```text
//! self.data_of_Walk = 'make: {
//!     let self_steps = match saved_1_steps { Some(value) => value, _ => Self::__value_Walk_0() };
//!     Some(WalkData { steps: self_steps })
//! };
//! ```
//!
//! Two kinds of field cannot be made yet, and hold a placeholder meanwhile. One that reads chart data
//! waits for an NPC to set that data. A skipped one that needs a step waits for the next step.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::data::give_up;
use super::layout::Stream;
use super::{Generator, int};
use crate::chart::model::{Call, Chart, DataUse, Field, StoreId};
use crate::syntax::saves;
use crate::syntax::tokens::{generated, plain};

/// The `#[serde(skip)]` fields of state data that only a step can make.
pub struct LateFields(BTreeSet<(StoreId, String)>);

impl LateFields {
    pub fn of(chart: &Chart) -> Self {
        let mut late = Self(BTreeSet::new());
        for store in chart.state_stores() {
            for field in chart[store].fields.iter().filter(|field| !field.is_saved) {
                if field.value.as_ref().is_some_and(|value| late.needs_step(value)) {
                    late.0.insert((store, plain(&field.name)));
                }
            }
        }
        late
    }

    pub fn has(&self, store: StoreId, field: &Field) -> bool {
        self.0.contains(&(store, plain(&field.name)))
    }

    pub fn any_in(&self, store: StoreId) -> bool {
        self.0.iter().any(|&(owner, _)| owner == store)
    }

    fn needs_step(&self, call: &Call) -> bool {
        let is_late = |used: &DataUse| match used {
            DataUse::Earlier(store, name) | DataUse::Field(store, name) => {
                self.0.contains(&(*store, plain(name)))
            }
            DataUse::Store(store) => self.any_in(*store),
        };
        call.context || call.needs.draws || call.needs.effects() || call.needs.data.iter().any(is_late)
    }

    /// Whether a load makes `field` from other data, which an NPC may have yet to set.
    pub fn is_derived_at_load(&self, field: &Field) -> bool {
        field.value.as_ref().is_some_and(|value| !self.needs_step(value) && !value.needs.data.is_empty())
    }
}

impl Generator<'_> {
    /// Reads the locals `restored` and `awaits_npc`, and may set `needs_step`.
    pub(super) fn load_store(&self, id: StoreId, late: &LateFields) -> TokenStream {
        let (store, save) = (&self.chart[id], saves::support(self.walkon));
        let fill = self.try_fill(id, |field| {
            let (ty, name) = (&store.ty, generated(&field.name));
            let placeholder = |is_wanted, otherwise| {
                or_else(
                    quote!(#save::Placeholder::of(|store: &#ty| &store.#name).make_if(#is_wanted)),
                    otherwise,
                )
            };
            let fresh = match &field.value {
                Some(_) if late.has(id, field) => placeholder(quote!(!can_be_made_later), give_up()),
                Some(value) if late.is_derived_at_load(field) => {
                    let inputs = value.needs.state_stores().map(|store| self.chart.store_name(store));
                    let made = self.call_or(value, Stream::Steps, give_up());
                    placeholder(quote!(awaits_npc #(&& self.#inputs.is_some())*), made)
                }
                Some(value) if !late.needs_step(value) => self.call_or(value, Stream::Steps, give_up()),
                _ => give_up(),
            };
            Some(or_else(saved_value(id, field), fresh))
        });
        let saved = store.fields.iter().filter(|field| field.is_saved).map(|field| saved_local(id, field));
        let (has_no_arguments, has_late_fields) = (store.arguments().next().is_none(), late.any_in(id));
        let (is_active, place, node) =
            (self.is_active(store.state), self.chart.store_name(id), int(store.state.0));
        quote! {
            if #is_active {
                let can_be_made_later = #has_no_arguments #(&& #saved.is_none())*;
                #fill
                needs_step |= #has_late_fields | self.#place.is_none();
                if self.#place.is_none() && !can_be_made_later {
                    restored.restart(#node);
                    self.positions = restored.positions();
                }
            }
        }
    }

    /// If `store` exists, makes again each field for which `is_stale` gives a condition that holds.
    pub(super) fn remake_store(
        &self,
        store: StoreId,
        mut is_stale: impl FnMut(&Field) -> Option<TokenStream>,
    ) -> TokenStream {
        let fill = self.try_fill(store, |field| {
            let name = generated(&field.name);
            let Some((is_stale, value)) = is_stale(field).zip(field.value.as_ref()) else {
                return Some(quote!(old.#name));
            };
            let made = self.call_or(value, Stream::Steps, give_up());
            Some(quote!(if #is_stale { #made } else { old.#name }))
        });
        let place = self.chart.store_name(store);
        quote!(if let ::core::option::Option::Some(old) = self.#place.take() { #fill })
    }
}

fn or_else(option: TokenStream, otherwise: TokenStream) -> TokenStream {
    quote!(match #option { ::core::option::Option::Some(value) => value, _ => #otherwise })
}

fn saved_value(store: StoreId, field: &Field) -> TokenStream {
    let saved = saved_local(store, field);
    if field.is_saved { quote!(#saved) } else { quote!(::core::option::Option::None) }
}

/// Whether the save lacks `field`.
pub fn is_missing(store: StoreId, field: &Field) -> TokenStream {
    let saved = saved_local(store, field);
    if field.is_saved { quote!(#saved.is_none()) } else { quote!(true) }
}

/// Holds what the save says of a field.
pub fn saved_local(store: StoreId, field: &Field) -> Ident {
    format_ident!("saved_{}_{}", store.0, field.name, span = Span::call_site())
}
