//! A step under STATEMATE's semantics: offer every enabled transition, then take the winners one
//! whole transition after another.
//!
//! ```text
//! let mut choices = Choices::none(const { &[Claim::Exits(0..3), Claim::Stays(1)] });
//! match self.positions[0] { 2 => { if sensed.has(0) { choices.offer(0, None); } } _ => {} }
//! let taken = choices.settle(sensed);
//! for choice in choices.iter() { match choice { (0, _) => { /* the route */ } _ => {} } }
//! ```

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::{Chart, ROOT, Route, StateId, Transition, Trigger};

use super::choose::attempt;
use super::take::run;
use super::{bindings, timers};
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::{end_step, in_active_states, span_of};
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{Arms, int, none};
use crate::syntax::tokens::{Append, join};

pub fn steps_trait(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    let Unit { private, event, step_parameters, .. } = unit;
    let sent = unit
        .layout
        .posts
        .then(|| quote!(.or_else(|| self.sent.take_due(effects).map(#private::Signal::Event))));
    let timers = timers::first_due(unit, &mut |transition| {
        let code = int(unit.lowered.timer_code(transition));
        quote!(return ::core::option::Option::Some(#private::Signal::Code(#code));)
    });
    let reloaded = unit
        .interpret_if_reloaded(quote!(Sense(&#private::hot::Senses::of(sensed))), quote!(noted_by(sensed)));
    let body = join(&[reloaded, bindings::with_locals(unit, step(methods))]);
    let (walkon, reloaded) = (unit.walkon, unit.interpret_if_reloaded(quote!(Timer), quote!(due())));
    let timers =
        join(&[unit.hot(quote!(if self.timers.time_left() == #walkon::Nanos::ZERO { #reloaded })), timers]);
    let direct = direct_items(unit);
    let items = quote! {
        #direct
        fn step(#step_parameters, sensed: &impl #private::Sensed<#event>) -> ::core::option::Option<::core::primitive::u16> { #body }

        fn take_due(#step_parameters) -> ::core::option::Option<#private::Signal<#event>> {
            #timers
            ::core::option::Option::None #sent
        }
    };
    unit.context_impl(quote!(#private::Steps), items)
}

/// What lets an asynchronous chart hand an event that has no rivals to `on_event`.
fn direct_items(unit: &Unit) -> TokenStream {
    if unit.chart.is_synchronous() || unit.lowered.event_kinds.is_empty() {
        return quote!();
    }
    let (event, end_step, mut arms) = (&unit.event, end_step(unit), Arms::default());
    for (index, kind) in unit.lowered.event_kinds.iter().enumerate() {
        if !kind.is_direct {
            arms.add(int(index), quote!(return false;));
        }
    }
    let rivalled = join(&[
        unit.hot(quote!(if Self::__source().has_changed() {
            return false;
        })),
        arms.over(quote!(Self::__classify(event).0)),
    ]);
    quote! {
        #[inline]
        fn is_direct(event: &#event) -> ::core::primitive::bool { #rivalled true }

        #[inline]
        fn end_step(&mut self) { #end_step }
    }
}

/// Takes those of `candidates` whose sources are active, one whole transition after another.
pub fn region_by_region<'a>(methods: &mut Methods<'a>, candidates: &[&'a Transition]) -> TokenStream {
    let (unit, mut code) = (methods.unit, TokenStream::new());
    for own in
        candidates.chunk_by(|a, b| unit.layout.spot(a.source).region == unit.layout.spot(b.source).region)
    {
        let (region, mut arms) = (int(unit.layout.spot(own[0].source).region), Arms::default());
        for &transition in own {
            let route = Route { transition, index: 0 };
            let (run, number) =
                (run(methods, route, transition.source), int(unit.lowered.route_number(route)));
            arms.add(span_of(unit, transition.source), quote!(#run taken.get_or_insert(#number);));
        }
        code.add(arms.over(quote!(before[#region])));
    }
    quote! {
        let (before, mut taken) = (self.positions, ::core::option::Option::<::core::primitive::u16>::None);
        #code
        if taken.is_some() { return taken; }
    }
}

fn step(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    let Unit { chart, private, event, .. } = unit;
    let offers = in_active_states(unit, &|state| {
        let mut offers = TokenStream::new();
        chart[state].transitions.iter().for_each(|transition| offers.add(offer_if_enabled(unit, transition)));
        offers
    });
    let (mut claims, mut arms) = (Vec::new(), Arms::default());
    for (number, &route) in unit.lowered.routes.iter().enumerate() {
        let (node, end) = (int(route.scope().0), int(chart[route.scope()].end.0));
        claims.push(match route.arm().domain {
            Some(_) => quote!(#private::Claim::Exits(#node..#end)),
            None if route.transition.defers => quote!(#private::Claim::Defers(#node)),
            None => quote!(#private::Claim::Stays(#node)),
        });
        let (number, run) = (int(number), run(methods, route, route.transition.source));
        if let Trigger::Event(_) = route.transition.trigger {
            let pattern = quote!((#number, ::core::option::Option::Some((arrival, event))));
            arms.add(pattern, quote!(effects.attending(arrival); #run));
        } else {
            arms.add(quote!((#number, _)), run);
        }
    }
    let (take, transitions) = (arms.over(quote!(choice)), most_choices(chart, ROOT));
    // Each transition may consume one of the events, and one extra slot lets an overflow be detected.
    let deferrals = if unit.layout.defers { transitions + chart.limits.deferred + 1 } else { 0 };
    // A `defer latest` needs an event to fall back on for each that a transition may take.
    let deferrals =
        int(if latest_routes(unit).is_empty() { deferrals } else { deferrals * (transitions + 1) });
    let (transitions, end_step) = (int(transitions), end_step(unit));
    quote! {
        let mut choices = #private::Choices::<#event, #transitions, #deferrals>::none(const { &[#(#claims),*] });
        #offers
        let taken = choices.settle(sensed);
        for choice in choices.iter() { #take }
        #end_step
        taken
    }
}

/// The numbers of the routes of each `defer latest`.
fn latest_routes(unit: &Unit) -> Vec<TokenStream> {
    let mut numbers = Vec::new();
    for (number, route) in unit.lowered.routes.iter().enumerate() {
        numbers.extend(route.transition.keeps_latest.then(|| int(number)));
    }
    numbers
}

fn offer_if_enabled(unit: &Unit, transition: &Transition) -> TokenStream {
    let latest = if transition.defers { latest_routes(unit) } else { Vec::new() };
    let make_room = (!latest.is_empty()).then(|| quote!(choices.make_room(&[#(#latest),*]);));
    let offer = |event: TokenStream, then: TokenStream| {
        attempt(unit, transition, &mut |route| {
            let number = int(unit.lowered.route_number(route));
            quote!(#make_room choices.offer(#number, #event); #then)
        })
    };
    let code = match &transition.trigger {
        _ if transition.is_hold() => return quote!(),
        Trigger::None => return quote!(),
        Trigger::Eventless { .. } => return offer(none(), quote!()),
        Trigger::Signal(signal) => unit.lowered.signal_code(*signal).unwrap_or_default(),
        Trigger::Timer(_) => unit.lowered.timer_code(transition),
        Trigger::Event(cases) => {
            let mut patterns = Vec::new();
            for case in cases {
                patterns.push(
                    case.as_ref().and_then(|variant| unit.lowered.kind_of(variant)).map_or(quote!(_), int),
                );
            }
            // A transition is taken once, but every event that matches is deferred.
            let then = if transition.defers { quote!() } else { quote!(break;) };
            let offer = offer(quote!(::core::option::Option::Some((arrival, event))), then);
            let note = (!transition.written_guards().is_empty()).then(|| quote!(effects.attending(arrival);));
            return quote! {
                for (arrival, event) in ::core::iter::Iterator::enumerate(sensed.events()) {
                    if let #(#patterns)|* = Self::__classify(event).0 { #note #offer }
                }
            };
        }
    };
    let (code, offer) = (int(code), offer(none(), quote!()));
    quote!(if sensed.has(#code) { #offer })
}

/// How many transitions at and inside `state` can be enabled in one step.
fn most_choices(chart: &Chart, id: StateId) -> usize {
    let (state, mut count) = (&chart[id], 0);
    for &child in &state.children {
        let inner = most_choices(chart, child);
        count = if state.is_compound() { inner.max(count) } else { inner + count };
    }
    for transition in &state.transitions {
        count += usize::from(!transition.defers);
    }
    count
}
