//! Fills in what a machine lacks after a load: regions, children, data, timers and `done` signals.
//!
//! ```text
//! self.gaps = Gaps::None;
//! if take(&mut self.owed_done[0]) { effects.signal(0); }
//! if matches!(self.positions[0], 2..=4) {
//!     if self.timers.is_unstarted(0) { self.timers.start(0, ..); }
//!     if self.positions[0] == 2 { self.__enter_inside_Work(context, effects); }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use walkon_model::saved::LateFields;
use walkon_model::{MarkKind, SignalKind, StateId, StoreId, Stream};

use super::data::remake_store;
use crate::chart::generate::fields::stream_place;
use crate::chart::generate::marks;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::{is_active, position};
use crate::chart::generate::step::{endings, enter, notes, stores, timers};
use crate::chart::generate::unit::Unit;
use crate::chart::names::store_name;
use crate::syntax::emit::{int, only_if};
use crate::syntax::tokens::Append;

/// The body of `Reactions::enter` for a machine that has started before.
pub fn fill(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    let (chart, private, late) = (unit.chart, &unit.private, LateFields::of(unit.chart));
    let mut code = quote!(self.gaps = #private::Gaps::None;);
    for store in chart.state_stores() {
        if late.any_in(store) {
            let (local, place) = (was_loaded(unit, store), store_name(chart, store));
            code.add(quote!(let #local = self.#place.is_some();));
        }
    }
    for (index, &state) in unit.layout.awaited_done.iter().enumerate() {
        let (index, signal) = (int(index), notes::signal(unit, SignalKind::Done, state));
        code.add(quote!(if ::core::mem::take(&mut self.owed_done[#index]) { #signal }));
    }
    chart.ids().for_each(|task| code.add(endings::signal_if_unhandled(unit, task)));
    for state in chart.ids() {
        if let Some(parallel) = chart[state].parent.filter(|_| chart.is_region(state)) {
            let (is_inside, position, enter) =
                (is_active(unit, parallel), position(unit, state), enter::by_default(methods, state));
            let may_lack = may_lack_child(unit, parallel);
            code.add(quote!(if #is_inside && #position == 0 #may_lack { #enter }));
        }
        if stores::is_keepable(unit, state) {
            let is_active = is_active(unit, state);
            code.add(only_if(&[quote!(!#is_active)], late_fields(unit, state, &late)));
        }
        code.add(only_if(&[is_active(unit, state)], gaps_of(methods, state, &late)));
    }
    code
}

/// The local that tells a store that was loaded from one that [`fill`] has entered.
fn was_loaded(unit: &Unit, store: StoreId) -> Ident {
    format_ident!("had_{}", store_name(unit.chart, store))
}

/// The extra condition for `state` to be missing a child: that it is not stopped or idle, and so meant to have none.
fn may_lack_child(unit: &Unit, state: StateId) -> TokenStream {
    if !unit.chart.can_be_childless(state) {
        return quote!();
    }
    let [is_stopped, is_idle] =
        [MarkKind::Stopped, MarkKind::Idle].map(|kind| marks::get(unit, kind.of(state)));
    quote!(&& !#is_stopped && !#is_idle)
}

fn late_fields(unit: &Unit, state: StateId, late: &LateFields) -> TokenStream {
    let mut code = TokenStream::new();
    unit.chart.stores_of(state).iter().for_each(|&store| code.add(remake_late(unit, store, late)));
    code
}

fn remake_late(unit: &Unit, store: StoreId, late: &LateFields) -> TokenStream {
    if !late.any_in(store) {
        return quote!();
    }
    let remake = remake_store(unit, store, &mut |field| late.has(store, &field.name).then(|| quote!(true)));
    let local = was_loaded(unit, store);
    quote!(if #local { #remake })
}

fn gaps_of(methods: &mut Methods, id: StateId, late: &LateFields) -> TokenStream {
    let (unit, state, mut code) = (methods.unit, &methods.unit.chart[id], TokenStream::new());
    for &store in unit.chart.stores_of(id) {
        let (place, make) = (store_name(unit.chart, store), stores::make(unit, store, None));
        code.add(quote!(if self.#place.is_none() { #make }));
        code.add(remake_late(unit, store, late));
    }
    for transition in state.timed() {
        let (slot, start) = (int(unit.layout.timer_slot(transition)), timers::start(unit, transition));
        code.add(quote!(if self.timers.is_unstarted(#slot) { #start }));
    }
    if state.is_compound() {
        let (position, own, enter) =
            (position(unit, id), int(unit.layout.spot(id).first), enter::inside_by_default(methods, id));
        let may_lack = may_lack_child(unit, id);
        code.add(quote!(if #position == #own #may_lack { #enter }));
    }
    code
}

/// `Machine::__next_due`. Timers added since the save are started on a copy, as the next step will start them.
pub fn next_due(unit: &Unit) -> TokenStream {
    let Unit { walkon, private, layout, .. } = unit;
    if !layout.can_have_gaps {
        return quote!();
    }
    let mut starts = TokenStream::new();
    for transition in &unit.lowered.timed {
        let start = match transition.delay_calls().iter().any(|call| call.context) {
            true => quote!(return #walkon::Nanos::ZERO;),
            false => timers::start_in(unit, transition, &quote!(timers), &quote!(stream)),
        };
        let (is_active, slot) = (is_active(unit, transition.source), int(layout.timer_slot(transition)));
        starts.add(quote!(if #is_active && timers.is_unstarted(#slot) { #start }));
    }
    let stream = stream_place(Stream::Timers);
    let stream = layout.streams.contains(&Stream::Timers).then(|| quote!(let mut stream = #stream;));
    let with_new_timers = (!starts.is_empty()).then(|| {
        quote! {
            if self.gaps == #private::Gaps::Timers {
                let mut timers = self.timers;
                #stream #starts
                return ::core::cmp::min(timers.time_left(), #walkon::Machine::time_left(self));
            }
        }
    });
    let reloaded = unit.hot(quote! {
        if !self.hot.is_current(Self::__source()) || (self.hot.is_reloaded() && self.gaps.any()) { return #walkon::Nanos::ZERO; }
    });
    quote! {
        fn __next_due(&self) -> #walkon::Nanos {
            #reloaded
            #with_new_timers
            if self.gaps.any() { #walkon::Nanos::ZERO } else { #walkon::Machine::time_left(self) }
        }
    }
}
