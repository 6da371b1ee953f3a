//! The traits that run a chart in a context: what it does on each kind of trigger.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::layout::Stream;
use super::{Generator, int, switch};
use crate::chart::model::{Semantics, Transition, Trigger, Variant};
use crate::syntax::tokens::plain;

/// One variant of the event enum, or all those that only `_` matches.
pub struct EventKind<'a> {
    pub name: String,
    pattern: TokenStream,
    /// The transitions that it may enable, in document order.
    pub candidates: Vec<&'a Transition>,
}

impl<'a> Generator<'a> {
    pub(super) fn reactions(&self) -> TokenStream {
        let Self { private, event, .. } = self;
        let step = self.step_parameters();
        let capacity = self.chart.header.limits.queue;
        let queue = if self.layout.needs_queue {
            quote!(#private::RaiseQueue<#event, #capacity>)
        } else {
            quote!(())
        };
        let (enter, during) = (self.enter_chart(), self.during());
        let mut items = quote! {
            type Queue = #queue;
            fn enter(#step) { #enter }
        };
        let steps = if self.chart.header.semantics == Semantics::Scxml {
            let triggers = [
                (quote!(on_event(#step, event: &#event)), self.on_event()),
                (quote!(on_signal(#step, code: ::core::primitive::u16)), self.on_signal()),
                (quote!(on_eventless(#step)), self.on_eventless()),
                (quote!(on_timer(#step)), self.fire_timer()),
            ];
            let used = triggers.into_iter().filter(|(_, body)| !body.is_empty());
            items.extend(used.map(|(signature, body)| reaction(signature, body)));
            quote!()
        } else {
            self.steps_trait()
        };
        if !during.is_empty() {
            items.extend(quote!(#[inline] fn during(#step, dt: ::core::time::Duration) { #during }));
        }
        TokenStream::from_iter([
            self.context_impl(quote!(#private::Reactions), items),
            steps,
            self.step_trait(),
        ])
    }

    fn step_trait(&self) -> TokenStream {
        let Self { walkon, private, event, .. } = self;
        let context = &self.context.ty;
        let runtime = match self.chart.header.semantics {
            Semantics::Scxml => quote!(#private),
            Semantics::Statemate { is_synchronous: true } => quote!(#private::synchronous),
            Semantics::Statemate { is_synchronous: false } => quote!(#private::asynchronous),
        };
        let mut methods = vec![
            (quote!(start_with), quote!(start), quote!(), quote!()),
            (quote!(dispatch_with), quote!(dispatch), quote!(event: &#event,), quote!(event,)),
            (quote!(fire_with), quote!(fire), quote!(), quote!()),
            (quote!(update_with), quote!(update), quote!(dt: ::core::time::Duration,), quote!(dt,)),
        ];
        if self.chart.header.semantics == (Semantics::Statemate { is_synchronous: false }) {
            methods.push((
                quote!(dispatch_all_with),
                quote!(dispatch_all),
                quote!(events: &[#event],),
                quote!(events,),
            ));
        }
        let methods = methods.into_iter().map(|(name, runner, parameter, argument)| {
            quote! {
                #[inline]
                fn #name(&mut self, context: &mut #context, #parameter host: &mut impl #walkon::Host<#event>)
                    -> ::core::result::Result<(), #walkon::StepError>
                {
                    #runtime::#runner(self, context, #argument host)
                }
            }
        });
        let methods = methods.chain([self.stop_with()]).chain(self.dispatch_each_with());
        self.context_impl(quote!(#walkon::Step), TokenStream::from_iter(methods))
    }

    fn on_event(&self) -> TokenStream {
        let kinds = self.event_kinds();
        if kinds.is_empty() {
            return quote!();
        }
        let by_method = |(number, kind)| (int(number).into_token_stream(), self.react_by_method(kind));
        let classified = self.classified_event();
        self.fused(&kinds)
            .unwrap_or_else(|| switch(quote!(#classified.0), kinds.iter().enumerate().map(by_method)))
    }

    /// The index of `event` among the kinds, or else their count, and the only region that reacts to it.
    /// One function names the variants, because rustc would report a misspelt one in each.
    pub(super) fn classified_event(&self) -> TokenStream {
        let (name, event) = (format_ident!("__classify"), &self.event);
        self.define(&name, || {
            let kinds = self.event_kinds();
            let arms = kinds.iter().enumerate().map(|(number, kind)| {
                let (pattern, number, region) =
                    (&kind.pattern, int(number), int(self.only_region(kind).unwrap_or(0)));
                quote!(#pattern => (#number, #region),)
            });
            let unhandled = int(kinds.len());
            Some(quote! {
                #[inline(always)]
                fn #name(event: &#event) -> (::core::primitive::usize, ::core::primitive::usize) {
                    match event { #(#arms)* _ => (#unhandled, 0) }
                }
            })
        });
        quote!(Self::#name(event))
    }

    /// A pattern for the index that [`Self::classified_event`] gives the events of `case`.
    pub(super) fn kind_of(&self, case: Option<&Variant>) -> TokenStream {
        let numbers = self
            .kind_numbers
            .get_or_init(|| self.event_kinds().into_iter().map(|kind| kind.name).zip(0..).collect());
        let number = case.and_then(|variant| numbers.get(&plain(&variant.name)));
        number.map_or(quote!(_), |&number| int(number).into_token_stream())
    }

    /// Returns what the method for `kind` makes of the event.
    pub(super) fn react_by_method(&self, kind: &EventKind<'a>) -> TokenStream {
        let (event, generics, step) = (&self.event, self.context.generics(), self.step_parameters());
        let name = format_ident!("__on_{}", kind.name);
        let signature = quote!(#name<#generics>(#step, event: &#event));
        self.define(&name, || Some(reaction(signature, self.microstep(&kind.candidates))));
        quote!(return self.#name(context, effects, event);)
    }

    /// In the enum's own order where that is known, so that a variant's index is its kind.
    pub(super) fn event_kinds(&self) -> Vec<EventKind<'a>> {
        let Some(events) = &self.chart.header.events else {
            return Vec::new();
        };
        let cases = Transition::cases;
        let kind = |name: String, pattern| EventKind { name, pattern, candidates: Vec::new() };
        let mut kinds: BTreeMap<String, EventKind> = BTreeMap::new();
        for variant in self.chart.transitions().flat_map(cases).flatten() {
            let name = plain(&variant.name);
            kinds.entry(name.clone()).or_insert_with(|| kind(name, events.any_of(variant)));
        }
        let mut others = kind("_".to_owned(), quote!(_));
        for transition in self.chart.transitions() {
            let names: Option<Vec<_>> = cases(transition)
                .iter()
                .map(|case| case.as_ref().map(|Variant { name, .. }| plain(name)))
                .collect();
            let add = |kind: &mut EventKind<'a>| {
                if !kind.candidates.last().is_some_and(|&last| std::ptr::eq(last, transition)) {
                    kind.candidates.push(transition);
                }
            };
            match names {
                Some(names) => names.iter().for_each(|name| kinds.get_mut(name).into_iter().for_each(add)),
                None => kinds.values_mut().chain([&mut others]).for_each(add),
            }
        }
        let declared = events.declaration.iter().flat_map(|declared| &declared.variants);
        let mut ordered: Vec<_> =
            declared.filter_map(|variant| kinds.remove(&plain(&variant.name))).collect();
        ordered.extend(kinds.into_values());
        ordered.extend(Some(others).filter(|others| !others.candidates.is_empty()));
        ordered
    }

    fn on_signal(&self) -> TokenStream {
        let mut candidates: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for transition in self.chart.transitions() {
            let code = transition.signal().and_then(|signal| self.layout.code_of(signal));
            code.into_iter().for_each(|code| candidates.entry(code).or_default().push(transition));
        }
        let arms = candidates.into_iter().map(|(code, candidates)| {
            let code = int(code);
            (quote!(#code), self.microstep(&candidates))
        });
        switch(quote!(code), arms)
    }

    fn on_eventless(&self) -> TokenStream {
        let transitions = self.chart.transitions();
        let candidates: Vec<_> =
            transitions.filter(|transition| matches!(transition.trigger, Trigger::Eventless)).collect();
        self.microstep(&candidates)
    }

    fn during(&self) -> TokenStream {
        self.in_active_states(|state| {
            Self::as_during(state, self.statements(&self.chart[state].during, Stream::Polling))
        })
    }
}

/// A method that returns from `body` if it takes a transition.
fn reaction(signature: TokenStream, body: TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn #signature -> ::core::option::Option<::core::primitive::u16> {
            #body
            ::core::option::Option::None
        }
    }
}
