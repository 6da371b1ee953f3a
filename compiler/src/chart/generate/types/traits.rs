//! Implements the traits that need no context. A chart overrides only the default methods that it needs:
//!
//! ```text
//! impl Machine for Door {
//!     type Event = Event;
//!     fn time_left(&self) -> Nanos { self.timers.time_left() }
//! }
//! impl Shape for Door { type Id = DoorStateId; .. }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::codec::encode_captions;
use walkon_model::{CHART_DATA, Ending, MarkKind, ROOT};

use super::tuning::data_access;
use crate::chart::generate::calls::{conditions, is_switched_on, is_under_way};
use crate::chart::generate::fields::{new_stream, stream_place};
use crate::chart::generate::positions::{in_active_states, is_active, position};
use crate::chart::generate::step::poll;
use crate::chart::generate::unit::Unit;
use crate::chart::generate::{hot, marks, stopwatches};
use crate::chart::rust::Source;
use crate::syntax::emit::int;
use crate::syntax::table::Table;
use crate::syntax::tokens::{Append, join};

/// `encoded` is the model, and `more` are further items.
pub fn machine_trait(unit: &Unit, encoded: &str, more: TokenStream) -> TokenStream {
    let Unit { chart, layout, walkon, private, event, .. } = unit;
    let (data, steps, position) =
        (unit.rust.ty(chart[CHART_DATA].ty), chart.limits.steps, position(unit, ROOT));
    let no_gaps = layout.can_have_gaps.then(|| quote!(&&!self.gaps.any()));
    let is_current = unit.hot(quote!(&&self.hot.is_current(Self::__source())));
    let outline = format!(" {encoded}{}", encode_captions(chart));
    let mut items = quote! {
        type Event = #event;
        type Data = #data;
        const STEP_LIMIT: ::core::primitive::usize = #steps;
        const OUTLINE: &'static ::core::primitive::str = ::core::concat!(::core::module_path!(), #outline);

        #[inline]
        fn data(&self) -> &Self::Data { &self.data }

        #[inline]
        fn data_mut(&mut self) -> &mut Self::Data { &mut self.data }

        #[inline]
        fn is_started(&self) -> ::core::primitive::bool { #position != 0 #no_gaps #is_current }

        #[inline]
        fn __copy(&self) -> ::core::option::Option<Self> { #private::Original(self).copy() }

        fn place(&self) -> #walkon::Place { #private::place(self, 0) }

        #[inline]
        fn is_in(&self, state: impl #walkon::StateId) -> ::core::primitive::bool { #private::is_in_any(self, state) }

        fn for_each_active(&self, visit: impl ::core::ops::FnMut(#walkon::AnyState)) { #private::for_each_active(self, visit); }

        fn for_each_state(&self, visit: impl ::core::ops::FnMut(#walkon::AnyState)) { #private::for_each_state(self, visit); }
    };
    items.add(unit.hot(quote! {
        #[inline]
        fn __outline(&self) -> (&'static ::core::primitive::str, &'static #walkon::Vocabulary) {
            self.hot.outline::<Self>()
        }
    }));
    if !layout.streams.is_empty() || unit.is_hot {
        let mut seeding = unit.hot(quote!(self.hot.seed(seed);));
        for &stream in &layout.streams {
            let (place, value) = (stream_place(stream), new_stream(unit, stream, quote!(seed)));
            seeding.add(quote!(#place = #value;));
        }
        items.add(quote!(#[inline] fn seed(&mut self, seed: ::core::primitive::u64) { #seeding }));
    }
    unit.trait_impl(
        quote!(#walkon::Machine),
        &unit.machine,
        join(&[
            items,
            ending(unit),
            vocabulary_item(unit),
            time(unit),
            poll::machine_items(unit),
            may_react(unit),
            data_access(unit),
            super::reflect::values(unit),
            more,
        ]),
    )
}

fn ending(unit: &Unit) -> TokenStream {
    let (Unit { chart, layout, walkon, .. }, mut ways) = (unit, [Vec::new(), Vec::new()]);
    for &end in &layout.top_finals {
        ways[chart.ending_of(end) as usize].push(is_active(unit, end));
    }
    for ending in Ending::BOTH {
        if chart[ROOT].can_stop {
            ways[ending as usize].push(marks::get(unit, MarkKind::Ended(ending).of(ROOT)));
        }
    }
    let (all, [_, failures]) = (ways.concat(), &ways);
    let mut items = TokenStream::new();
    if unit.is_hot {
        let reloaded = unit.return_if_reloaded(quote!(view.ending()));
        return quote! {
            #[inline]
            fn is_finished(&self) -> ::core::primitive::bool { #walkon::Machine::ending(self).is_some() }

            #[inline]
            fn ending(&self) -> ::core::option::Option<#walkon::Ending> {
                #reloaded
                let ending = if false #(|| #failures)* { #walkon::Ending::Failure } else { #walkon::Ending::Success };
                (false #(|| #all)*).then_some(ending)
            }
        };
    }
    if !all.is_empty() {
        items.add(quote!(#[inline] fn is_finished(&self) -> ::core::primitive::bool { #(#all)||* }));
    }
    if !failures.is_empty() {
        items.add(quote! {
            #[inline]
            fn ending(&self) -> ::core::option::Option<#walkon::Ending> {
                let ending = if #(#failures)||* { #walkon::Ending::Failure } else { #walkon::Ending::Success };
                #walkon::Machine::is_finished(self).then_some(ending)
            }
        });
    }
    items
}

fn vocabulary_item(unit: &Unit) -> TokenStream {
    let (walkon, [hears, emits, raises]) = (unit.walkon, unit.chart.vocabulary());
    quote! {
        const VOCABULARY: #walkon::Vocabulary =
            #walkon::Vocabulary::NONE.hearing(&[#(#hears),*]).emitting(&[#(#emits),*]).raising(&[#(#raises),*]);
    }
}

/// The parts of a tick that need no context.
fn time(unit: &Unit) -> TokenStream {
    let Unit { chart, layout, walkon, private, .. } = unit;
    let (mut items, mut clocks, mut waiting) = (TokenStream::new(), Vec::new(), Vec::new());
    if layout.room.timer_slots > 0 {
        clocks.push(quote!(timers));
    }
    if layout.posts {
        clocks.push(quote!(sent));
        waiting.push(quote!(self.sent.awaits_tick()));
        items.add(quote!(
            #[inline]
            fn __begin_tick(&mut self) {
                self.sent.begin_tick();
            }
        ));
    }
    if chart.is_synchronous() {
        let mut sensed = quote!(!self.sensed.is_empty());
        if layout.defers {
            sensed.add(quote!(|| #private::Deferred::has_released(&self.deferred)));
        }
        items.add(quote! {
            #[inline]
            fn __awaits_step(&self) -> ::core::primitive::bool { #sensed }
        });
        waiting.push(sensed);
    }
    if let [first, others @ ..] = &clocks[..] {
        items.add(quote! {
            #[inline]
            fn time_left(&self) -> #walkon::Nanos { self.#first.time_left() #(.min(self.#others.time_left()))* }
        });
    }
    let stopwatches = stopwatches::elapse(unit);
    if !clocks.is_empty() || !stopwatches.is_empty() {
        items.add(quote!(#[inline] fn elapse(&mut self, time: #walkon::Nanos) { #(self.#clocks.elapse(time);)* #stopwatches }));
    }
    if !stopwatches.is_empty() {
        items.add(quote!(
            #[inline]
            fn __has_stopwatch(&self) -> ::core::primitive::bool {
                true
            }
        ));
    }
    if layout.advances || unit.is_hot {
        items.add(is_advancing(unit));
    }
    if !waiting.is_empty() {
        items.add(quote! {
            #[inline]
            fn __awaits_tick(&self) -> ::core::primitive::bool { (#(#waiting)||*) && !#walkon::Machine::is_finished(self) }
        });
    }
    items
}

/// `Machine::is_advancing`: whether any `advance` block would run.
fn is_advancing(unit: &Unit) -> TokenStream {
    let body = in_active_states(unit, &|state| {
        let mut code = TokenStream::new();
        for block in &unit.chart[state].advance {
            let tests = [is_under_way(unit, state), conditions(unit, &block.only_if)].concat();
            code.add(quote!(is_advancing |= true #(&& #tests)*;));
        }
        code
    });
    let (walkon, reloaded) = (unit.walkon, unit.return_if_reloaded(quote!(view.is_advancing())));
    quote! {
        #[inline]
        fn is_advancing(&self) -> ::core::primitive::bool {
            #reloaded
            let mut is_advancing = false;
            #body
            is_advancing && !#walkon::Machine::is_finished(self)
        }
    }
}

/// `Machine::may_react`, so that a broadcast or an NPC can skip the machine.
fn may_react(unit @ Unit { chart, lowered, .. }: &Unit) -> TokenStream {
    // `when` guards are checked after every event, even one that nothing handles.
    if chart.is_synchronous() || !lowered.eventless.iter().all(|each| each.is_implied()) {
        return quote!();
    }
    let reacts = match lowered.event_kinds.len() {
        0 => quote!(false),
        unhandled => quote!(Self::__classify(event).0 != #unhandled),
    };
    let or_reloaded = unit.hot(quote!(|| Self::__source().has_changed()));
    quote!(#[inline] fn may_react(event: &Self::Event) -> ::core::primitive::bool { #reacts #or_reloaded })
}

pub fn shape_trait(unit: &Unit) -> TokenStream {
    let Unit { chart, private, event, machine, .. } = unit;
    let (id, routes, copies) =
        (unit.header.id_type(), chart.route_list(&unit.lowered.routes), copied_states(unit));
    let deferred = unit.layout.defers.then(|| {
        quote!(#[inline] fn deferred(&mut self) -> &mut impl #private::Deferred<#event> { &mut self.deferred })
    });
    let edition = unit.hot(quote!(#[inline] fn reloaded(&self) -> ::core::option::Option<#private::hot::View<'_>> { self.__reloaded() }));
    let items = quote! {
        type Id = #id;
        #edition
        const ROUTES: &'static ::core::primitive::str = #routes;
        #deferred
        #copies

        #[inline]
        fn position(&self, region: ::core::primitive::usize) -> ::core::primitive::u16 {
            ::core::convert::From::from(self.positions[region])
        }
    };
    let mut impls = unit.trait_impl(quote!(#private::Shape), machine, items);
    if chart.is_synchronous() {
        let capacity = chart.limits.queue;
        let sensed = quote!(fn sensed(&mut self) -> &mut #private::Backlog<#private::Signal<#event>, #capacity> { &mut self.sensed });
        let items = join(&[sensed, awaits(unit)]);
        impls.add(unit.trait_impl(quote!(#private::synchronous::Senses<#capacity>), machine, items));
    }
    impls
}

/// `Senses::awaits`, for a synchronous chart.
fn awaits(unit: &Unit) -> TokenStream {
    let body = in_active_states(unit, &|state| {
        let mut code = TokenStream::new();
        for transition in &unit.chart[state].transitions {
            for case in transition.cases() {
                let mut tests = is_switched_on(unit, transition);
                if let Some(kind) = case.as_ref().and_then(|variant| unit.lowered.kind_of(variant)).map(int) {
                    tests.push(quote!(Self::__classify(event).0 == #kind));
                }
                code.add(quote!(is_awaited |= true #(&& #tests)*;));
            }
        }
        code
    });
    let switches = hot::switches(unit);
    let reloaded = unit.return_if_reloaded(quote!(view.awaits(Self::__variant(event), &|switch| #switches)));
    let event = &unit.event;
    quote! {
        #[inline]
        fn awaits(&self, event: &#event) -> ::core::primitive::bool {
            #reloaded let mut is_awaited = false; #body is_awaited }
    }
}

/// `Shape::copies_of`, for a chart that has a base or sub-charts.
fn copied_states(unit: &Unit) -> TokenStream {
    let Unit { chart, rust, walkon, private, .. } = unit;
    if rust.sources.is_empty() {
        return quote!();
    }
    let (mut nodes, mut body) = (Table::default(), TokenStream::new());
    for state in chart.descendants(ROOT) {
        nodes.set(&chart[state].label, state.0);
    }
    for Source { ty, labels } in &rust.sources {
        let mut copies = Vec::new();
        labels.iter().for_each(|label| copies.push(int(*nodes.get(label).unwrap_or(&0))));
        body.add(quote!(#private::copied_from::<#ty>(state, &[#(#copies),*], visit);));
    }
    quote! {
        #[inline]
        fn copies_of(state: impl #walkon::StateId, visit: &mut dyn ::core::ops::FnMut(::core::primitive::usize)) { #body }
    }
}
