//! A step under STATEMATE's semantics: offer every enabled transition, then take the winners one
//! whole transition after another.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Generator, int, switch};
use crate::chart::model::{ROOT, StateId, Transition, Trigger};

impl<'a> Generator<'a> {
    pub(super) fn steps_trait(&self) -> TokenStream {
        let Self { private, event, .. } = self;
        let (step, body) = (self.step_parameters(), self.step());
        let sent =
            self.layout.posts.then(|| quote!(.or_else(|| self.sent.take_due().map(#private::Signal::Event))));
        let timers = self.due_timer(|timer| {
            let code = int(self.timer_code(timer.transition));
            quote!(return ::core::option::Option::Some(#private::Signal::Code(#code));)
        });
        let items = quote! {
            fn step(#step, sensed: &impl #private::Sensed<#event>) -> ::core::option::Option<::core::primitive::u16> { #body }

            fn take_due(#step) -> ::core::option::Option<#private::Signal<#event>> {
                #timers
                ::core::option::Option::None #sent
            }
        };
        self.context_impl(quote!(#private::Steps), items)
    }

    /// Timers are sensed by codes that follow those of the signals.
    fn timer_code(&self, transition: &Transition) -> usize {
        let own = self.chart[transition.source]
            .timers()
            .take_while(|timer| !std::ptr::eq(timer.transition, transition));
        self.layout.signals.len() + self.layout.timers_before(transition.source) + own.count()
    }

    fn step(&self) -> TokenStream {
        let Self { chart, private, event, routes, .. } = self;
        let offers = self.in_active_states(|state| {
            chart[state].transitions.iter().map(|transition| self.offer_if_enabled(transition)).collect()
        });
        let claims = routes.iter().map(|route| {
            let (node, end) = (int(route.scope().0), int(chart[route.scope()].end.0));
            match route.arm.domain {
                Some(_) => quote!(#private::Claim::Exits(#node..#end)),
                None if route.transition.defers => quote!(#private::Claim::Defers(#node)),
                None => quote!(#private::Claim::Stays(#node)),
            }
        });
        let arms = routes.iter().enumerate().map(|(number, &route)| {
            let has_event = matches!(route.transition.trigger, Trigger::Event(_));
            let (number, run) = (int(number), self.run(route, route.transition.source));
            if has_event {
                (
                    quote!((#number, ::core::option::Option::Some((arrival, event)))),
                    quote!(effects.attending(arrival); #run),
                )
            } else {
                (quote!((#number, _)), run)
            }
        });
        let (take, transitions) = (switch(quote!(choice), arms), self.most_choices(ROOT));
        // Each transition may take one of the events, and one more than fit makes too many an error.
        let deferrals = if self.layout.defers { transitions + chart.header.limits.deferred + 1 } else { 0 };
        let [transitions, deferrals] = [transitions, deferrals].map(int);
        let end_step = self.end_step();
        quote! {
            let mut choices = #private::Choices::<#event, #transitions, #deferrals>::none(const { &[#(#claims),*] });
            #offers
            let taken = choices.settle(sensed);
            for choice in choices.iter() { #take }
            #end_step
            taken
        }
    }

    fn offer_if_enabled(&self, transition: &'a Transition) -> TokenStream {
        let offer = |event: TokenStream, then: TokenStream| {
            self.attempt(transition, |route| {
                let number = self.route_number(route);
                quote!(choices.offer(#number, #event); #then)
            })
        };
        let code = match &transition.trigger {
            Trigger::Eventless => return offer(quote!(::core::option::Option::None), quote!()),
            Trigger::Signal(signal) => self.layout.code_of(*signal).unwrap_or_default(),
            Trigger::Timer(_) => self.timer_code(transition),
            Trigger::Event(cases) => {
                let kinds = cases.iter().map(|case| self.kind_of(case.as_ref()));
                let classified = self.classified_event();
                // A transition is taken once, but every event that matches is deferred.
                let then = if transition.defers { quote!() } else { quote!(break;) };
                let offer = offer(quote!(::core::option::Option::Some((arrival, event))), then);
                let note = transition.written_guards().next().map(|_| quote!(effects.attending(arrival);));
                return quote!(for (arrival, event) in ::core::iter::Iterator::enumerate(sensed.events()) { if let #(#kinds)|* = #classified.0 { #note #offer } });
            }
        };
        let (code, offer) = (int(code), offer(quote!(::core::option::Option::None), quote!()));
        quote!(if sensed.has(#code) { #offer })
    }

    /// How many transitions at and inside `state` can be enabled in one step.
    fn most_choices(&self, state: StateId) -> usize {
        let state = &self.chart[state];
        let own = state.transitions.iter().filter(|transition| !transition.defers);
        let inner = state.children.iter().map(|&child| self.most_choices(child));
        own.count() + if state.is_compound() { inner.max().unwrap_or(0) } else { inner.sum() }
    }

    /// Lets `is_in!` see what the step has done.
    pub(super) fn end_step(&self) -> Option<TokenStream> {
        self.layout.keeps_step_start.then(|| quote!(self.step_start = self.positions;))
    }
}
