//! `Serialize` and `Deserialize`: the tables and references that the runtime's `save` works from.
//!
//! ```text
//! fn serialize(&self, serializer) { write_chart(Self::__PLAN, self, &image, &values, &backlogs, serializer) }
//! fn __load(&mut self, deserializer, repairs) { let mut restored = read_chart(Self::__PLAN, ..)?; .. }
//! ```

mod data;
pub mod gaps;
mod parameters;
mod plan;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use walkon_model::saved::{LateFields, saved_fields};
use walkon_model::{CHART_DATA, ROOT, Stream};

use super::fields::{MachineField, backlogs, clear_backlogs, stream_field, stream_place};
use super::hot;
use super::positions::{end_step, is_active, position_type};
use super::step::stores::drop_if_inactive;
use super::types::tuning::tune_loaded;
use super::unit::{Positions, Unit};
use crate::chart::names::store_name;
use crate::syntax::emit::{int, none, some};
use crate::syntax::saves::{self, pairs};
use crate::syntax::tokens::Append;
use data::{is_missing, load_store, remake_store, saved_local};

pub fn saves(unit: &Unit) -> TokenStream {
    let unit = &*unit.if_hot(Positions::OfAnyEdition);
    saves::implement(&saves::Saved {
        walkon: unit.walkon,
        attributes: &unit.header.attributes,
        generics: &unit.header.generics,
        ty: &unit.machine,
        plan: &|| if unit.is_hot { quote!() } else { plan::plan(unit) },
        write: &|| write(unit),
        load: &|| load(unit),
    })
}

fn write(unit: &Unit) -> TokenStream {
    let (Unit { layout, event, .. }, save) = (unit, saves::support(unit.walkon));
    let (mut values, mut streams) = (Vec::new(), Vec::new());
    for (store, field) in saved_fields(unit.chart) {
        let (place, name) = (store_name(unit.chart, store), unit.rust.generated(&field.name));
        values.push(match store {
            CHART_DATA => quote!(#save::field(::core::option::Option::Some(&self.#place.#name))),
            _ => quote!(#save::field(self.#place.as_ref().map(|store| &store.#name))),
        });
    }
    for stream in &Stream::ALL {
        streams.push(if layout.streams.contains(stream) { some(stream_place(*stream)) } else { none() });
    }
    let (values, position, backlogs) = (pairs(&values), position_type(unit), backlog_tree(unit, quote!(&)));
    let history = if layout.room.history_slots > 0 { quote!(&self.history) } else { quote!(&[]) };
    let timers = if layout.room.timer_slots > 0 { quote!(self.timers.slots()) } else { quote!(&[]) };
    let kept_timers = if layout.room.kept_slots > 0 { quote!(self.kept_timers.slots()) } else { quote!(&[]) };
    let marks = if layout.room.mark_bytes > 0 { quote!(self.marks.bytes()) } else { quote!(&[]) };
    let stopwatches =
        if layout.stopwatches.is_empty() { quote!(&[]) } else { quote!(self.stopwatches.slots()) };
    let has_gaps = if layout.can_have_gaps { quote!(self.gaps.any()) } else { quote!(false) };
    let can_owe = layout.can_have_gaps && layout.room.awaited_done > 0;
    let owed_done = if can_owe { quote!(&self.owed_done) } else { quote!(&[]) };
    let (mut plan, mut streams) = (quote!(Self::__PLAN), quote!([#(#streams),*]));
    if unit.is_hot {
        plan = quote!(self.hot.edition(Self::__source()).plan());
        streams = quote!(self.hot.saved_streams(#streams));
    }
    quote! {
        let image = #save::Image::<#position> {
            history: #history,
            timers: #timers,
            kept_timers: #kept_timers,
            stopwatches: #stopwatches,
            marks: #marks,
            streams: #streams,
            has_gaps: #has_gaps,
            owed_done: #owed_done,
            has_declared_events: #save::EventProbe::<#event>::NEW.is_declared(),
        };
        #save::write_chart(#plan, self, &image, &#values, &#backlogs, serializer)
    }
}

fn backlog_tree(unit: &Unit, borrow: TokenStream) -> TokenStream {
    let mut places = Vec::new();
    for MachineField { name, .. } in &backlogs(unit) {
        places.push(quote!(#borrow self.#name));
    }
    pairs(&places)
}

fn load(unit: &Unit) -> saves::Loader {
    let late = LateFields::of(unit.chart);
    let (missing, complete) = completion(unit, &late);
    let count = missing.len();
    let body = load_over(unit, &late, &missing);
    let (load, load_over, load_beside) = if unit.chart[CHART_DATA].parameters().is_empty() {
        let tune = tune_loaded(unit);
        let load = quote! {
            let mut chart = Self::new();
            #tune
            let missing = chart.__load(deserializer, repairs)?;
            ::core::result::Result::Ok((chart, missing))
        };
        (load, Some(quote!(#body ::core::result::Result::Ok(missing))), None)
    } else {
        let (save, body) = (saves::support(unit.walkon), parameters::on_local(body));
        let load = quote!(#save::Load::load_beside(deserializer, repairs, ::core::option::Option::None));
        (load, None, Some(quote!(#body ::core::result::Result::Ok((chart, missing)))))
    };
    saves::Loader {
        missing: quote!([::core::primitive::bool; #count]),
        load,
        load_over,
        load_beside,
        complete: Some(complete),
    }
}

fn load_over(unit: &Unit, late: &LateFields, missing: &[TokenStream]) -> TokenStream {
    let (Unit { chart, layout, private, .. }, save) = (unit, saves::support(unit.walkon));
    let (mut locals, mut places, mut lacks_data, mut owners) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut chart_data, mut state_data): (TokenStream, TokenStream) = Default::default();
    for (store, field) in saved_fields(chart) {
        let (local, name) = (saved_local(store, field), unit.rust.generated(&field.name));
        if store == CHART_DATA {
            chart_data.add(
                quote!(if let ::core::option::Option::Some(value) = #local { self.data.#name = value; }),
            );
        }
        places.push(quote!(&mut #local));
        locals.push(local.into_token_stream());
    }
    chart[CHART_DATA].fields.iter().for_each(|field| lacks_data.push(is_missing(CHART_DATA, field)));
    for &stream in &layout.streams {
        let (place, purpose) = (stream_place(stream), int(stream as usize));
        chart_data.add(quote!(#place = restored.streams[#purpose].unwrap_or(#place);));
    }
    for store in chart.state_stores() {
        state_data.add(load_store(unit, store, late));
        owners.push(chart[store].state);
    }

    let (mut stopwatches, mut stopwatch_local) = (quote!(&mut []), TokenStream::new());
    if !layout.stopwatches.is_empty() {
        stopwatch_local = quote!(let mut stopwatches = #private::Stopwatches::ZERO;);
        stopwatches = quote!(stopwatches.slots_mut());
        chart_data.add(quote!(self.stopwatches = stopwatches;));
        owners.extend_from_slice(&layout.stopwatches);
    }

    let (regions, slots, timers) =
        (int(layout.room.regions), int(layout.room.history_slots), int(layout.room.timers));
    let history = (layout.room.history_slots > 0).then(|| quote!(self.history = restored.history();));
    let (mark_bytes, mut tasks) = (int(layout.room.mark_bytes), TokenStream::new());
    if layout.room.mark_bytes > 0 {
        tasks.add(quote!(self.marks = restored.marks(); needs_step |= restored.has_new_endings;));
    }
    if layout.room.kept_slots > 0 {
        tasks.add(quote!(self.kept_timers = restored.kept_timers();));
    }
    let done = (layout.room.awaited_done > 0).then(
        || quote!(self.owed_done = restored.owed_done(); needs_step |= self.owed_done.contains(&true);),
    );
    let has_new_timers = match layout.room.timer_slots {
        0 => quote!(false),
        _ => quote! {{ self.timers = restored.timers(); self.timers.has_unstarted() }},
    };
    let (is_component, backlog_locals, backlogs, make) = match parameters::late_machine(unit) {
        Some(late) => (quote!(stand_in.is_some()), late.locals, late.backlogs, late.make),
        None => (quote!(repairs.is_in_slot()), quote!(), backlog_tree(unit, quote!(&mut)), quote!()),
    };
    let backlogs = saves::and_dropped_events(unit.walkon, &backlogs, &unit.event);
    let (mut plan, mut drop_inactive) = (quote!(Self::__PLAN), drop_if_inactive(unit, &owners));
    if unit.is_hot {
        (plan, drop_inactive) = (quote!(edition.plan()), hot::drop_inactive(unit));
        chart_data.add(quote!(self.hot.load(edition, restored.streams);));
    }
    let (places, edition) = (pairs(&places), unit.hot(quote!(let edition = Self::__source().latest();)));
    let placeholders = unit.hot(quote!(self.hot.has_placeholders = needs_step;));
    let (settle_backlogs, end_step) = (settle_backlogs(unit), end_step(unit));
    quote! {
        #(let mut #locals = ::core::option::Option::None;)*
        #edition #backlog_locals #stopwatch_local
        let (is_component, mut needs_step) = (#is_component, false);
        let mut restored = #save::read_chart::<_, #regions, #slots, #timers, #mark_bytes>(#plan, #places, #backlogs, #stopwatches, deserializer, repairs)?;
        let awaits_npc = is_component && [#(#lacks_data),*].contains(&true);
        let missing = [#(#missing),*];
        #make #chart_data
        self.positions = restored.positions();
        #end_step #state_data
        needs_step |= restored.settle_gaps();
        self.positions = restored.positions();
        #history #drop_inactive #tasks #done #settle_backlogs #end_step
        #placeholders
        self.gaps = #private::Gaps::new(needs_step, #has_new_timers);
    }
}

/// Empties a stopped machine, and frees the deferred events of states that no longer hold them.
fn settle_backlogs(unit: &Unit) -> TokenStream {
    let (private, is_running, clear) = (&unit.private, is_active(unit, ROOT), clear_backlogs(unit));
    let mut code = if clear.is_empty() { clear } else { quote!(if !#is_running { #clear }) };
    if !unit.layout.defers {
        return code;
    }
    let mut holders =
        unit.hot(quote!(_ if self.hot.is_reloaded() => self.hot.holds_events(&self.positions, node),));
    for state in unit.chart.ids() {
        if unit.chart[state].defers() {
            let (node, is_active) = (int(state.0), is_active(&unit.if_hot(Positions::Built), state));
            holders.add(quote!(#node => #is_active,));
        }
    }
    code.add(quote!(self.deferred.release_unless(|node| match node { #holders _ => false });));
    // A synchronous chart may hold free events between steps, and takes them up by itself.
    if !unit.chart.is_synchronous() {
        code.add(quote!(needs_step |= #private::Deferred::has_released(&self.deferred);));
    }
    code
}

/// The elements of `Load::Missing`, and the body of `Load::complete` that reads them.
fn completion(unit: &Unit, late: &LateFields) -> (Vec<TokenStream>, TokenStream) {
    let (chart, mut missing, mut complete) = (unit.chart, Vec::new(), TokenStream::new());
    let mut flag = |is_missing| {
        missing.push(is_missing);
        let index = int(missing.len() - 1);
        quote!(missing[#index])
    };
    for field in &chart[CHART_DATA].fields {
        let (is_missing, name) = (flag(is_missing(CHART_DATA, field)), unit.rust.generated(&field.name));
        complete.add(quote!(if #is_missing { self.data.#name = spawned.data.#name; }));
    }
    for &stream in &unit.layout.streams {
        let (purpose, name) = (int(stream as usize), stream_field(stream));
        let is_missing = flag(quote!(restored.streams[#purpose].is_none()));
        complete.add(quote!(if #is_missing { self.#name = spawned.#name; }));
    }
    for stream in Stream::ALL {
        if unit.is_hot && !unit.layout.streams.contains(&stream) {
            let purpose = int(stream as usize);
            let is_missing = flag(quote!(restored.streams[#purpose].is_none()));
            complete.add(quote!(if #is_missing { self.hot.spare_streams[#purpose] = spawned.hot.spare_streams[#purpose]; }));
        }
    }
    for store in chart.state_stores() {
        if chart[store].fields.iter().any(|field| late.is_derived_at_load(field)) {
            complete.add(remake_store(unit, store, &mut |field| {
                let is_missing = is_missing(store, field);
                late.is_derived_at_load(field).then(|| flag(quote!(awaits_npc && #is_missing)))
            }));
        }
    }
    (missing, complete)
}
