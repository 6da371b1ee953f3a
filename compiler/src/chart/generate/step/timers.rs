//! Starts, stops and finds timers:
//!
//! ```text
//! self.timers.start(0, Duration::new(5, 0));
//! if let Some(slot) = self.timers.take_due() { match slot { 0 => { .. } _ => {} } return None; }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::quote;
use walkon_model::{Delay, Ending, MarkKind, Purpose, StateId, Stream, Transition};

use super::notes;
use crate::chart::generate::calls::{call_or, conditions, is_switched_on};
use crate::chart::generate::fields::stream_place;
use crate::chart::generate::marks;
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

/// Starts the next period of an `every`, which is a whole one even if it is staggered.
fn repeat(unit: &Unit, transition: &Transition) -> TokenStream {
    start_period(unit, transition, &quote!(self.timers), &stream_place(Stream::Timers), false)
}

/// [`start`] in the place `timers`, drawing from the place `stream`.
pub fn start_in(
    unit: &Unit,
    transition: &Transition,
    timers: &TokenStream,
    stream: &TokenStream,
) -> TokenStream {
    start_period(unit, transition, timers, stream, true)
}

fn start_period(
    unit: &Unit,
    transition: &Transition,
    timers: &TokenStream,
    stream: &TokenStream,
    is_first: bool,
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
    if timer.is_staggered && is_first {
        delay = quote!({ let period = #delay; #stream.stagger(period) });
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
        code.add(stop(unit, transition));
    }
    code
}

pub fn stop(unit: &Unit, transition: &Transition) -> TokenStream {
    let slot = int(unit.layout.timer_slot(transition));
    if transition.timer().is_some() { quote!(self.timers.stop(#slot);) } else { quote!() }
}

/// Stops or keeps the timers of `state` as it is exited, and starts its cooldowns.
pub fn at_exit(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    for transition in unit.chart[state].timed() {
        let slot = int(unit.layout.timer_slot(transition));
        code.add(match (transition.purpose, unit.layout.kept_slot(transition).map(int)) {
            (Purpose::Cooldown { on_failure: false }, _) => start(unit, transition),
            (Purpose::Cooldown { on_failure: true }, _) => {
                let has_failed = marks::get(unit, MarkKind::Ended(Ending::Failure).of(state));
                only_if(&[has_failed], start(unit, transition))
            }
            (_, Some(kept)) => quote!(self.timers.move_to(#slot, &mut self.kept_timers, #kept);),
            (_, None) => stop(unit, transition),
        });
    }
    code
}

/// Lets the timers of `state` run on from where a `resume` has kept them.
pub fn resume(unit: &Unit, state: StateId) -> TokenStream {
    let mut code = TokenStream::new();
    for transition in &unit.chart[state].transitions {
        if let Some(kept) = unit.layout.kept_slot(transition).map(int) {
            let slot = int(unit.layout.timer_slot(transition));
            code.add(quote!(self.kept_timers.move_to(#kept, &mut self.timers, #slot);));
            if unit.layout.can_have_gaps {
                code.add(only_if(&[quote!(self.timers.is_unstarted(#slot))], start(unit, transition)));
            }
        }
    }
    code
}

/// Runs `fire` for the first timer that is due, and returns. Of the states that share a slot, only
/// one can be active.
pub fn first_due<'a>(unit: &Unit<'a>, fire: &mut dyn FnMut(&'a Transition) -> TokenStream) -> TokenStream {
    if unit.lowered.timed.is_empty() {
        return quote!();
    }
    let mut slots = vec![Vec::new(); unit.layout.room.timer_slots];
    for &transition in &unit.lowered.timed {
        if transition.is_hold() {
            // The end of a `cooldown` or `commit` needs no code: what it blocked is tried next, like any `when`.
            continue;
        }
        let mut code = notes::timer(transition);
        code.add(marks::set(unit, MarkKind::Held(transition.id).of(transition.source)));
        if transition.timer().is_some_and(|timer| timer.repeats) {
            code.add(repeat(unit, transition));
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
