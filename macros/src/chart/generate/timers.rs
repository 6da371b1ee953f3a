//! Starting, stopping and firing timers.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::Stream;
use super::{Generator, int, switch};
use crate::chart::model::{StateId, Timer};

impl Generator<'_> {
    /// The timers of `state` with their slots.
    pub(super) fn slots_of(&self, state: StateId) -> impl Iterator<Item = (usize, Timer<'_>)> {
        (self.layout.first_timer_slot(state)..).zip(self.chart[state].timers())
    }

    pub(super) fn start_timers(&self, state: StateId) -> TokenStream {
        self.slots_of(state).map(|(slot, timer)| self.start_timer(slot, &timer)).collect()
    }

    pub(super) fn start_timer(&self, slot: usize, timer: &Timer) -> TokenStream {
        let (slot, delay) = (int(slot), self.call(timer.delay, Stream::Timers));
        quote!(self.timers.start(#slot, #delay);)
    }

    pub(super) fn stop_timers(&self, state: StateId) -> TokenStream {
        let slots = self.slots_of(state).map(|(slot, _)| int(slot));
        quote!(#(self.timers.stop(#slots);)*)
    }

    /// The body of `on_timer`. Of the states that share a slot, only one can be active.
    pub(super) fn fire_timer(&self) -> TokenStream {
        let mut slots: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for state in self.chart.ids() {
            for (slot, timer) in self.slots_of(state) {
                let restart = timer.repeats.then(|| self.start_timer(slot, &timer));
                let attempt = self.attempt(timer.transition, |route| self.take(route, state));
                slots.entry(slot).or_default().push((state, quote!(#restart #attempt)));
            }
        }
        let arms = slots.into_iter().map(|(slot, timers)| {
            let slot = int(slot);
            (quote!(#slot), self.when_active(timers))
        });
        switch(quote!(self.timers.take_due()?), arms)
    }
}
