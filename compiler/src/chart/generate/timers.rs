//! Starting, stopping and firing timers.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::call::only_if;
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
        let stream = Stream::Timers.field();
        self.start_timer_in(&quote!(self.timers), &quote!(self.#stream), slot, timer)
    }

    /// Starts `timer` in the place `timers`, drawing from the place `stream`.
    pub(super) fn start_timer_in(
        &self,
        timers: &TokenStream,
        stream: &TokenStream,
        slot: usize,
        timer: &Timer,
    ) -> TokenStream {
        let (slot, private) = (int(slot), &self.private);
        let call = |call| self.call_on(call, stream, quote!(::core::default::Default::default()));
        let scales = timer.delay.scales.iter().map(|scale| {
            let factor = call(scale);
            only_if(self.conditions(&scale.only_if), quote!(delay = #private::scaled(delay, #factor);))
        });
        let mut delay = call(&timer.delay.call);
        if !timer.delay.scales.is_empty() {
            delay = quote!({ let mut delay = #delay; #(#scales)* delay });
        }
        let start = quote!(#timers.start(#slot, #delay););
        let conditions = self.is_switched_on(timer.transition);
        if conditions.is_empty() {
            start
        } else {
            quote!(if #(#conditions)&&* { #start } else { #timers.stop(#slot); })
        }
    }

    pub(super) fn stop_timers(&self, state: StateId) -> TokenStream {
        let slots = self.slots_of(state).map(|(slot, _)| int(slot));
        quote!(#(self.timers.stop(#slots);)*)
    }

    /// The body of `on_timer`.
    pub(super) fn fire_timer(&self) -> TokenStream {
        let mut code = self.due_timer(|timer| {
            self.attempt(timer.transition, |route| self.take(route, timer.transition.source))
        });
        let private = &self.private;
        code.extend(self.layout.posts.then(|| {
            quote! {
                if let ::core::option::Option::Some(event) = self.sent.take_due() {
                    effects.arrived(&event);
                    return #private::Reactions::on_event(self, context, effects, &event);
                }
            }
        }));
        code
    }

    /// Runs `fire` for the first timer that is due, and returns. Of the states that share a slot, only one can
    /// be active.
    pub(super) fn due_timer(&self, fire: impl Fn(&Timer) -> TokenStream) -> TokenStream {
        let mut slots: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for state in self.chart.ids() {
            for (slot, timer) in self.slots_of(state) {
                let restart = timer.delay.repeats.then(|| self.start_timer(slot, &timer));
                let (note, attempt) = (self.note_timer(timer.transition), fire(&timer));
                slots.entry(slot).or_default().push((state, quote!(#note #restart #attempt)));
            }
        }
        let arms = slots.into_iter().map(|(slot, timers)| {
            let slot = int(slot);
            (quote!(#slot), self.when_active(timers))
        });
        let fire = switch(quote!(slot), arms);
        if fire.is_empty() {
            return fire;
        }
        quote!(if let ::core::option::Option::Some(slot) = self.timers.take_due() { #fire return ::core::option::Option::None; })
    }
}
