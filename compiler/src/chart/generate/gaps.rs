//! Catches up on what a loaded save left open: regions, children, data, timers and `done` signals.
//!
//! ```text
//! self.gaps = Gaps::None;
//! if take(&mut self.owed_done[0]) { effects.signal(0); }
//! if matches!(self.positions[0], 2..=4) {
//!     if self.timers.is_unstarted(0) { self.timers.start(0, ..); }
//!     if self.positions[0] == 2 { self.__enter_inside_Work(context, effects); }
//! }
//! ```

use std::cmp::Reverse;

use proc_macro2::TokenStream;
use quote::quote;

use super::call::only_if;
use super::layout::Stream;
use super::save_data::LateFields;
use super::{Generator, int};
use crate::chart::model::{SignalKind, StateId};

impl Generator<'_> {
    /// The body of `Reactions::enter` for a machine that has started before.
    pub(super) fn fill_gaps(&self) -> TokenStream {
        let (private, late) = (&self.private, LateFields::of(self.chart));
        let states = self.chart.ids().map(|state| {
            let fill = only_if(vec![self.is_active(state)], self.gaps_of(state, &late));
            let Some(parallel) = self.chart[state].parent.filter(|_| self.layout.is_region(state)) else {
                return fill;
            };
            let (is_inside, position, enter) =
                (self.is_active(parallel), self.position(state), self.enter_by_default(state));
            quote!(if #is_inside && #position == 0 { #enter } #fill)
        });
        let done = self.awaited_done().into_iter().enumerate().map(|(index, state)| {
            let (index, signal) = (int(index), self.signal(SignalKind::Done, state));
            quote!(if ::core::mem::take(&mut self.owed_done[#index]) { #signal })
        });
        // Each local is named after its store, and tells one that was loaded from one that is entered below.
        let stores = self.chart.state_stores().filter(|&store| late.any_in(store));
        let stores = stores.map(|store| self.chart.store_name(store));
        let loaded = stores.map(|place| {
            let local = quote::format_ident!("had_{place}");
            quote!(let #local = self.#place.is_some();)
        });
        quote!(self.gaps = #private::Gaps::None; #(#loaded)* #(#done)* #(#states)*)
    }

    fn gaps_of(&self, id: StateId, late: &LateFields) -> TokenStream {
        let (chart, state) = (self.chart, &self.chart[id]);
        let mut code = TokenStream::new();
        for store in chart.stores_of(id) {
            let (place, make) = (chart.store_name(store), self.make_store(store, None));
            code.extend(quote!(if self.#place.is_none() { #make }));
            if late.any_in(store) {
                let local = quote::format_ident!("had_{place}");
                let remake = self.remake_store(store, |field| late.has(store, field).then(|| quote!(true)));
                code.extend(quote!(if #local { #remake }));
            }
        }
        for (slot, timer) in self.slots_of(id) {
            let (index, start) = (int(slot), self.start_timer(slot, &timer));
            code.extend(quote!(if self.timers.is_unstarted(#index) { #start }));
        }
        if state.is_compound() {
            let (position, own, enter) =
                (self.position(id), int(self.layout.spot(id).first), self.enter_inside(id));
            code.extend(quote!(if #position == #own { #enter }));
        }
        code
    }

    /// The states whose `done` something waits for, each before those around it.
    pub(super) fn awaited_done(&self) -> Vec<StateId> {
        let signals = self.layout.signals.iter().filter(|signal| signal.kind == SignalKind::Done);
        let mut states: Vec<_> = signals.map(|signal| signal.state).collect();
        states.sort_by_key(|&state| (self.chart[state].end, Reverse(state)));
        states
    }

    /// `Machine::__next_due`. It starts the timers that a patch has added on a copy, as the next step will.
    pub(super) fn next_due(&self) -> TokenStream {
        let Self { walkon, private, layout, .. } = self;
        let timers = self.chart.ids().flat_map(|state| self.slots_of(state)).map(|(slot, timer)| {
            let start = match timer.transition.delay_calls().any(|call| call.context) {
                true => quote!(return #walkon::Nanos::ZERO;),
                false => self.start_timer_in(&quote!(timers), &quote!(stream), slot, &timer),
            };
            let (is_active, slot) = (self.is_active(timer.transition.source), int(slot));
            quote!(if #is_active && timers.is_unstarted(#slot) { #start })
        });
        let stream = Stream::Timers.field();
        let stream = layout.streams.contains(&Stream::Timers).then(|| quote!(let mut stream = self.#stream;));
        let with_new_timers = (layout.timer_slots > 0).then(|| {
            quote! {
                if self.gaps == #private::Gaps::Timers {
                    let mut timers = self.timers;
                    #stream #(#timers)*
                    return ::core::cmp::min(timers.time_left(), #walkon::Machine::time_left(self));
                }
            }
        });
        quote! {
            fn __next_due(&self) -> #walkon::Nanos {
                #with_new_timers
                if self.gaps.any() { #walkon::Nanos::ZERO } else { #walkon::Machine::time_left(self) }
            }
        }
    }
}
