//! Starts, stops and finds timers:
//!
//! ```text
//! self.timers.start(0, Duration::new(5, 0));
//! if let Some(slot) = self.timers.take_due() { match slot { 0 => { .. } _ => {} } return None; }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::quote;
use walkon_model::{Delay, StateId, Stream, Transition};

use super::notes;
use crate::chart::generate::calls::{call_or, conditions, is_switched_on};
use crate::chart::generate::fields::stream_place;
use crate::chart::generate::positions::when_active;
use crate::chart::generate::unit::Unit;
use crate::syntax::duration;
use crate::syntax::emit::{Arms, int, only_if};
use crate::syntax::tokens::Append;

/// Starts the timer of `transition`, if it has one.
pub fn start(unit: &Unit, transition: &Transition) -> TokenStream {
    if transition.timer().is_none() {
        return quote!();
    }
    start_in(unit, transition, &quote!(self.timers), &stream_place(Stream::Timers))
}

/// The same in the place `timers`, drawing from the place `stream`.
pub fn start_in(
    unit: &Unit,
    transition: &Transition,
    timers: &TokenStream,
    stream: &TokenStream,
) -> TokenStream {
    let Some(timer) = transition.timer() else { return quote!() };
    let (slot, private) = (int(unit.layout.timer_slot(transition)), &unit.private);
    let literal = |time| duration::expression(time, Span::call_site());
    let mut delay = match &timer.delay {
        Delay::Fixed(time) => literal(*time),
        Delay::Range { start, end, inclusive } => {
            let (start, end) = (literal(*start), literal(*end));
            quote!(#stream.delay(#start, #end, #inclusive))
        }
        Delay::Computed(call) => call_or(unit, call, stream, None),
    };
    let mut scales = TokenStream::new();
    for scale in &timer.scales {
        let factor = call_or(unit, scale, stream, None);
        scales.add(only_if(
            &conditions(unit, &scale.only_if),
            quote!(delay = #private::scaled(delay, #factor);),
        ));
    }
    if !scales.is_empty() {
        delay = quote!({ let mut delay = #delay; #scales delay });
    }
    let (start, conditions) = (quote!(#timers.start(#slot, #delay);), is_switched_on(unit, transition));
    if conditions.is_empty() {
        start
    } else {
        quote!(if #(#conditions)&&* { #start } else { #timers.stop(#slot); })
    }
}

pub fn stop_all(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    for transition in unit.chart[state].timed() {
        let slot = int(unit.layout.timer_slot(transition));
        code.add(quote!(self.timers.stop(#slot);));
    }
    code
}

/// Runs `fire` for the first timer that is due, and returns. Of the states that share a slot, only
/// one can be active.
pub fn first_due<'a>(unit: &Unit<'a>, fire: &mut dyn FnMut(&'a Transition) -> TokenStream) -> TokenStream {
    if unit.lowered.timed.is_empty() {
        return quote!();
    }
    let mut slots = vec![Vec::new(); unit.layout.timer_slot_count];
    for &transition in &unit.lowered.timed {
        let mut code = notes::timer(transition);
        if transition.timer().is_some_and(|timer| timer.repeats) {
            code.add(start(unit, transition));
        }
        code.add(fire(transition));
        slots[unit.layout.timer_slot(transition)].push((transition.source, code));
    }
    let mut arms = Arms::default();
    for (slot, states) in slots.iter().enumerate() {
        arms.add(int(slot), when_active(unit, states));
    }
    let fire = arms.over(quote!(slot));
    quote!(if let ::core::option::Option::Some(slot) = self.timers.take_due() { #fire return ::core::option::Option::None; })
}
