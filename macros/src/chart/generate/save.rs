//! `Serialize` and `Deserialize`: the tables and references that the runtime's `save` works from.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::data::give_up;
use super::layout::Stream;
use super::{Generator, int};
use crate::chart::model::{CHART_DATA, Call, Field, StoreId};
use crate::syntax::saves::{self, pairs};
use crate::syntax::tokens::generated;

impl<'a> Generator<'a> {
    pub(super) fn saves(&self) -> TokenStream {
        let header = &self.chart.header;
        saves::implement(&saves::Saved {
            walkon: self.walkon,
            attributes: &header.attributes,
            generics: &header.generics,
            ty: &self.machine,
            plan: &|| self.save_plan(),
            write: &|| self.write_save(),
            load: &|| self.load_save(),
        })
    }

    /// The fields that a save has, in the order of the plan.
    pub(super) fn saved_fields(&self) -> impl Iterator<Item = (StoreId, &'a Field)> + use<'a> {
        let stores = self.chart.stores.iter().enumerate();
        let fields =
            stores.flat_map(|(id, store)| store.fields.iter().map(move |field| (StoreId(id), field)));
        fields.filter(|(_, field)| field.is_saved)
    }

    fn write_save(&self) -> TokenStream {
        let layout = &self.layout;
        let values = self.saved_fields().map(|(store, field)| {
            let (place, name) = (self.chart.store_name(store), generated(&field.name));
            match store {
                CHART_DATA => quote!(save::field(::core::option::Option::Some(&self.#place.#name))),
                _ => quote!(save::field(self.#place.as_ref().map(|store| &store.#name))),
            }
        });
        let values = pairs(&values.collect::<Vec<_>>());
        let streams = Stream::ALL.map(|stream| match stream.field() {
            field if layout.streams.contains(&stream) => quote!(::core::option::Option::Some(self.#field)),
            _ => quote!(::core::option::Option::None),
        });
        let position = layout.position_type();
        let history = if layout.history_length() > 0 { quote!(&self.history) } else { quote!(&[]) };
        let timers = if layout.timer_slots > 0 { quote!(self.timers.slots()) } else { quote!(&[]) };
        let backlogs = self.backlog_tree(quote!(&));
        let has_gaps = if layout.can_have_gaps { quote!(self.has_gaps) } else { quote!(false) };
        let event = &self.event;
        quote! {
            let image = save::Image::<#position> {
                history: #history,
                timers: #timers,
                streams: [#(#streams),*],
                has_gaps: #has_gaps,
                has_declared_events: save::EventProbe::<#event>::NEW.is_declared(),
            };
            save::write_chart(PLAN, self, &image, &#values, &#backlogs, serializer)
        }
    }

    fn backlog_tree(&self, borrow: TokenStream) -> TokenStream {
        let names = self.backlogs().into_iter().map(|backlog| backlog.name);
        pairs(&names.map(|name| quote!(#borrow self.#name)).collect::<Vec<_>>())
    }

    /// Frees the deferred events of states that no longer hold them, and empties a stopped machine.
    fn load_backlogs(&self) -> TokenStream {
        let holders = self.chart.ids().filter(|&state| self.chart[state].defers());
        let (nodes, are_active): (Vec<_>, Vec<_>) =
            holders.map(|state| (int(state.0), self.is_active(state))).unzip();
        let release = self.layout.defers.then(|| quote! {
            self.has_gaps |= self.deferred.release_unless(|node| match node { #(#nodes => #are_active,)* _ => false });
        });
        let (private, is_running) = (&self.private, self.is_active(crate::chart::model::ROOT));
        let names = self.backlogs().into_iter().map(|backlog| backlog.name);
        quote!(#(if !#is_running { self.#names = #private::Backlog::EMPTY; })* #release)
    }

    fn load_save(&self) -> saves::Loader {
        let layout = &self.layout;
        let chart_data =
            || self.saved_fields().filter(|&(store, _)| store == CHART_DATA).map(|(_, field)| field);
        let names: Vec<_> = chart_data().map(|field| generated(&field.name)).collect();
        let saved: Vec<_> = chart_data().map(|field| saved_local(CHART_DATA, field)).collect();
        let purposes: Vec<_> = layout.streams.iter().map(|&stream| int(stream as usize)).collect();
        let streams: Vec<_> = layout.streams.iter().map(|stream| stream.field()).collect();
        let gaps = names.len() + streams.len();
        let (data_gaps, stream_gaps) = ((0..names.len()).map(int), (names.len()..gaps).map(int));

        let locals: Vec<_> = self.saved_fields().map(|(store, field)| saved_local(store, field)).collect();
        let places = pairs(&locals.iter().map(|local| quote!(&mut #local)).collect::<Vec<_>>());
        let timers = self.chart.states.iter().map(|state| state.timers().count()).sum();
        let sizes = [layout.regions.len(), layout.history_length(), timers].map(int);
        let state_data = self.chart.state_stores().map(|store| self.load_store(store));
        let drop_inactive =
            self.drop_inactive_data(self.chart.state_stores().map(|store| self.chart[store].state));
        let history = (layout.history_length() > 0).then(|| quote!(self.history = restored.history();));
        let timers = (layout.timer_slots > 0)
            .then(|| quote!(self.timers = restored.timers(); self.has_gaps |= self.timers.has_unstarted();));
        let (backlogs, load_backlogs, end_step) =
            (self.backlog_tree(quote!(&mut)), self.load_backlogs(), self.end_step());
        let backlogs = saves::and_dropped_events(&backlogs, &self.event);
        saves::Loader {
            missing: quote!([::core::primitive::bool; #gaps]),
            load: quote! {
                let mut chart = Self::new();
                let missing = chart.__load(deserializer, repairs)?;
                ::core::result::Result::Ok((chart, missing))
            },
            load_over: Some(quote! {
                #(let mut #locals = ::core::option::Option::None;)*
                let mut restored = save::read_chart::<_, #(#sizes),*>(PLAN, #places, #backlogs, deserializer, repairs)?;
                let missing = [#(#saved.is_none(),)* #(restored.streams[#purposes].is_none(),)*];
                #(if let ::core::option::Option::Some(value) = #saved { self.data.#names = value; })*
                #(self.#streams = restored.streams[#purposes].unwrap_or(self.#streams);)*
                self.positions = restored.positions();
                #(#state_data)*
                self.has_gaps |= restored.settle_gaps();
                self.positions = restored.positions();
                #drop_inactive #history #timers #load_backlogs #end_step
                ::core::result::Result::Ok(missing)
            }),
            complete: Some(quote! {
                #(if missing[#data_gaps] { self.data.#names = spawned.data.#names; })*
                #(if missing[#stream_gaps] { self.#streams = spawned.#streams; })*
            }),
        }
    }

    /// Puts a state's data together from what was saved and what can be made without a context.
    fn load_store(&self, id: StoreId) -> TokenStream {
        let store = &self.chart[id];
        let fill = self.try_fill(id, |field| {
            let value = field.value.as_ref().filter(|&value| is_self_contained(value));
            let fresh = value.map_or_else(give_up, |value| self.call_or(value, Stream::Steps, give_up()));
            let saved = saved_local(id, field);
            let saved = if field.is_saved { quote!(#saved) } else { quote!(::core::option::Option::None) };
            Some(quote!(match #saved { ::core::option::Option::Some(value) => value, _ => #fresh }))
        });
        let saved = store.fields.iter().filter(|field| field.is_saved).map(|field| saved_local(id, field));
        let has_no_arguments = store.arguments().next().is_none();
        let (is_active, place, node) =
            (self.is_active(store.state), self.chart.store_name(id), int(store.state.0));
        quote! {
            if #is_active {
                let can_be_made_later = #has_no_arguments #(&& #saved.is_none())*;
                #fill
                self.has_gaps |= self.#place.is_none();
                if self.#place.is_none() && !can_be_made_later {
                    restored.restart(#node);
                    self.positions = restored.positions();
                }
            }
        }
    }
}

/// Holds what the save says of a field.
fn saved_local(store: StoreId, field: &Field) -> Ident {
    format_ident!("saved_{}_{}", store.0, field.name, span = proc_macro2::Span::call_site())
}

fn is_self_contained(call: &Call) -> bool {
    !call.context && !call.needs.draws && !call.needs.effects()
}
