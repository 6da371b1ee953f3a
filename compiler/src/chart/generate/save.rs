//! `Serialize` and `Deserialize`: the tables and references that the runtime's `save` works from.

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::Stream;
use super::save_data::{LateFields, is_missing, saved_local};
use super::{Generator, int};
use crate::chart::model::{CHART_DATA, Field, StoreId};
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
        let (layout, save) = (&self.layout, saves::support(self.walkon));
        let values = self.saved_fields().map(|(store, field)| {
            let (place, name) = (self.chart.store_name(store), generated(&field.name));
            match store {
                CHART_DATA => quote!(#save::field(::core::option::Option::Some(&self.#place.#name))),
                _ => quote!(#save::field(self.#place.as_ref().map(|store| &store.#name))),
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
        let event = &self.event;
        let has_gaps = if layout.can_have_gaps { quote!(self.gaps.any()) } else { quote!(false) };
        let can_owe = layout.can_have_gaps && !self.awaited_done().is_empty();
        let owed_done = if can_owe { quote!(&self.owed_done) } else { quote!(&[]) };
        quote! {
            let image = #save::Image::<#position> {
                history: #history,
                timers: #timers,
                streams: [#(#streams),*],
                has_gaps: #has_gaps,
                has_declared_events: #save::EventProbe::<#event>::NEW.is_declared(),
                owed_done: #owed_done,
            };
            #save::write_chart(Self::__PLAN, self, &image, &#values, &#backlogs, serializer)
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
        let (private, is_running) = (&self.private, self.is_active(crate::chart::model::ROOT));
        // A synchronous chart may hold free events between steps, and takes them up by itself.
        let needs_step = (!self.is_synchronous())
            .then(|| quote!(needs_step |= #private::Deferred::has_released(&self.deferred);));
        let release = self.layout.defers.then(|| {
            quote! {
                self.deferred.release_unless(|node| match node { #(#nodes => #are_active,)* _ => false });
                #needs_step
            }
        });
        let names = self.backlogs().into_iter().map(|backlog| backlog.name);
        quote!(#(if !#is_running { self.#names = #private::Backlog::EMPTY; })* #release)
    }

    fn load_save(&self) -> saves::Loader {
        let Self { chart, layout, private, .. } = self;
        let (save, late) = (saves::support(self.walkon), LateFields::of(chart));
        let (missing, complete) = self.completion(&late);
        let (count, lacks_data) =
            (missing.len(), chart[CHART_DATA].fields.iter().map(|field| is_missing(CHART_DATA, field)));

        let chart_data = || chart[CHART_DATA].fields.iter().filter(|field| field.is_saved);
        let names = chart_data().map(|field| generated(&field.name));
        let saved = chart_data().map(|field| saved_local(CHART_DATA, field));
        let purposes = layout.streams.iter().map(|&stream| int(stream as usize));
        let streams: Vec<_> = layout.streams.iter().map(|stream| stream.field()).collect();

        let locals: Vec<_> = self.saved_fields().map(|(store, field)| saved_local(store, field)).collect();
        let places = pairs(&locals.iter().map(|local| quote!(&mut #local)).collect::<Vec<_>>());
        let timers = chart.states.iter().map(|state| state.timers().count()).sum();
        let sizes = [layout.regions.len(), layout.history_length(), timers].map(int);
        let state_data = chart.state_stores().map(|store| self.load_store(store, &late));
        let drop_inactive = self.drop_inactive_data(chart.state_stores().map(|store| chart[store].state));
        let history = (layout.history_length() > 0).then(|| quote!(self.history = restored.history();));
        let done = (!self.awaited_done().is_empty()).then(
            || quote!(self.owed_done = restored.owed_done(); needs_step |= self.owed_done.contains(&true);),
        );
        let has_new_timers = match layout.timer_slots {
            0 => quote!(false),
            _ => quote!({
                self.timers = restored.timers();
                self.timers.has_unstarted()
            }),
        };
        let (backlogs, load_backlogs, end_step) =
            (self.backlog_tree(quote!(&mut)), self.load_backlogs(), self.end_step());
        let backlogs = saves::and_dropped_events(self.walkon, &backlogs, &self.event);
        saves::Loader {
            missing: quote!([::core::primitive::bool; #count]),
            load: quote! {
                let mut chart = Self::new();
                let missing = chart.__load(deserializer, repairs)?;
                ::core::result::Result::Ok((chart, missing))
            },
            load_over: Some(quote! {
                #(let mut #locals = ::core::option::Option::None;)*
                let (is_component, mut needs_step) = (repairs.is_in_slot(), false);
                let mut restored = #save::read_chart::<_, #(#sizes),*>(Self::__PLAN, #places, #backlogs, deserializer, repairs)?;
                let awaits_npc = is_component && [#(#lacks_data),*].contains(&true);
                let missing = [#(#missing),*];
                #(if let ::core::option::Option::Some(value) = #saved { self.data.#names = value; })*
                #(self.#streams = restored.streams[#purposes].unwrap_or(self.#streams);)*
                self.positions = restored.positions();
                #end_step #(#state_data)*
                needs_step |= restored.settle_gaps();
                self.positions = restored.positions();
                #drop_inactive #history #done #load_backlogs #end_step
                self.gaps = #private::Gaps::new(needs_step, #has_new_timers);
                ::core::result::Result::Ok(missing)
            }),
            complete: Some(complete),
        }
    }

    /// The elements of `Load::Missing`, and the body of `Load::complete` that reads them.
    fn completion(&self, late: &LateFields) -> (Vec<TokenStream>, TokenStream) {
        let (chart, mut missing, mut complete) = (self.chart, Vec::new(), TokenStream::new());
        let mut flag = |is_missing| {
            missing.push(is_missing);
            let index = int(missing.len() - 1);
            quote!(missing[#index])
        };
        for field in &chart[CHART_DATA].fields {
            let (is_missing, name) = (flag(is_missing(CHART_DATA, field)), generated(&field.name));
            complete.extend(quote!(if #is_missing { self.data.#name = spawned.data.#name; }));
        }
        for &stream in &self.layout.streams {
            let (purpose, name) = (int(stream as usize), stream.field());
            let is_missing = flag(quote!(restored.streams[#purpose].is_none()));
            complete.extend(quote!(if #is_missing { self.#name = spawned.#name; }));
        }
        let is_derived = |field: &Field| late.is_derived_at_load(field);
        for store in chart.state_stores().filter(|&store| chart[store].fields.iter().any(is_derived)) {
            complete.extend(self.remake_store(store, |field| {
                let is_missing = is_missing(store, field);
                is_derived(field).then(|| flag(quote!(awaits_npc && #is_missing)))
            }));
        }
        (missing, complete)
    }
}
