//! Implements the traits that run a chart in a context, with a method for each kind of trigger.
//!
//! ```text
//! impl Reactions<House> for Door {
//!     type Queue = ();
//!     fn enter(&mut self, context: &mut House, effects: &mut impl Effects<Event>) { .. }
//!     fn on_event(&mut self, .., event: &Event) -> Option<u16> { .. }
//! }
//! impl Step<House> for Door { fn start_with(..) { walkon::__private::start(self, context, host) } .. }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use walkon_model::{ANY_EVENT, Call, Exit, Life, MarkKind, ROOT, Semantics, SignalKind, State, Stream};

use super::choose::attempt;
use super::fused::fused;
use super::microstep::microstep;
use super::take::take;
use super::{bindings, claims, endings, enter, exit, notes, poll, statemate, timers};
use crate::chart::generate::calls::{is_under_way, statements};
use crate::chart::generate::fields::{self, MachineField};
use crate::chart::generate::marks;
use crate::chart::generate::methods::Methods;
use crate::chart::generate::positions::{end_step, in_active_states, position};
use crate::chart::generate::status::status;
use crate::chart::generate::unit::Unit;
use crate::chart::lower::EventKind;
use crate::syntax::emit::{Arms, int, only_if};
use crate::syntax::tokens::{Append, join};

/// Implements `Reactions`. `fill_gaps` generates what a loaded machine does in place of its initial entries.
pub fn reactions(methods: &mut Methods, fill_gaps: fn(&mut Methods) -> TokenStream) -> TokenStream {
    let unit = methods.unit;
    let Unit { chart, private, event, step_parameters: step, .. } = unit;
    let capacity = chart.limits.queue;
    let queue = match (unit.layout.needs_queue, unit.layout.has_audiences) {
        (false, _) => quote!(()),
        (true, false) => quote!(#private::RaiseQueue<#event, #capacity>),
        (true, true) => quote!(#private::PrivateQueue<#event, #capacity>),
    };
    let (mut enter, end_step) = (enter::by_default(methods, ROOT), end_step(unit));
    if unit.layout.can_have_gaps {
        let (position, fill_gaps) = (position(unit, ROOT), fill_gaps(methods));
        enter = quote!(if #position == 0 { #enter } else { #fill_gaps });
    }
    let reloaded = |job: TokenStream| unit.interpret_if_reloaded(job, quote!(taken));
    let reloaded_without_step = |job: TokenStream| unit.interpret_if_reloaded(job, quote!(done()));
    let enter = join(&[reloaded_without_step(quote!(Enter)), enter]);
    let mut items = quote! {
        type Queue = #queue;
        fn enter(#step) { #enter #end_step }
    };
    items.add(unit.hot(quote! {
        fn carry_over(#step) {
            if !self.hot.is_current(Self::__source()) {
                self.__interpret(context, effects, #private::hot::Job::CarryOver);
                #end_step
            }
        }
    }));
    let mut steps = TokenStream::new();
    if !chart.is_synchronous() {
        items.add(reaction(
            unit,
            quote!(on_event(#step, event: &#event)),
            join(&[reloaded(quote!(Event(event))), on_event(methods)]),
        ));
    }
    if chart.semantics == Semantics::Scxml {
        items.add(reaction(
            unit,
            quote!(on_signal(#step, code: ::core::primitive::u16)),
            join(&[reloaded(quote!(Signal(code))), on_signal(methods)]),
        ));
        let eventless = claims::around_eventless(unit, microstep(methods, &unit.lowered.eventless));
        items.add(reaction(
            unit,
            quote!(on_eventless(#step, found: #private::Found)),
            join(&[reloaded(quote!(Eventless)), eventless]),
        ));
        items.add(reaction(unit, quote!(on_timer(#step)), on_timer(methods)));
    } else {
        steps = statemate::steps_trait(methods);
    }
    for select in chart.ids() {
        if chart[select].reconsiders.is_some() {
            enter::select::define(methods, select);
        }
    }
    if unit.layout.has_claims {
        methods.define(&format_ident!("__claims_in_step"), &|_| claims::step_method(unit));
    }
    let mut transient = unit.layout.marks.all.clone();
    transient.retain(|&mark| chart.life_of(mark) == Life::Call);
    if !transient.is_empty() || unit.is_hot {
        let clear = join(&[
            unit.hot(quote!(if self.hot.end_call(self.marks.bytes_mut()) {
                return;
            })),
            marks::clear(unit, &transient),
        ]);
        items.add(quote!(#[inline] fn end_call(&mut self) { #clear }));
    }
    let during = join(&[reloaded_without_step(quote!(During(dt))), during(unit)]);
    if !during.is_empty() {
        items.add(quote!(#[inline] fn during(#step, dt: ::core::time::Duration) { #during }));
    }
    let advance =
        join(&[reloaded_without_step(quote!(Advance(dt))), timed_blocks(unit, |state| &state.advance)]);
    if !advance.is_empty() {
        items.add(quote!(#[inline] fn advance(#step, dt: ::core::time::Duration) { #advance }));
    }
    join(&[
        unit.context_impl(quote!(#private::Reactions), items),
        steps,
        step_trait(unit),
        stop_trait(methods),
    ])
}

fn during(unit: &Unit) -> TokenStream {
    let (chart, mut code) = (unit.chart, TokenStream::new());
    for task in chart.ids() {
        code.add(endings::signal_if_unhandled(unit, task));
    }
    if !code.is_empty() {
        code = only_if(&[marks::any(unit, |kind| matches!(kind, MarkKind::Ended(_)))], code);
    }
    join(&[code, timed_blocks(unit, |state| &state.during)])
}

/// Runs the `during` or the `advance` blocks of the active states.
fn timed_blocks(unit: &Unit, blocks: fn(&State) -> &[Call]) -> TokenStream {
    in_active_states(unit, &|state| {
        let blocks = notes::as_during(state, statements(unit, blocks(&unit.chart[state]), Stream::Polling));
        only_if(&is_under_way(unit, state), blocks)
    })
}

/// A method that returns from `body` if it takes a transition. Without a body, there is none.
fn reaction(unit: &Unit, signature: TokenStream, body: TokenStream) -> TokenStream {
    if body.is_empty() {
        return body;
    }
    let body = bindings::with_locals(unit, body);
    quote! {
        #[inline]
        fn #signature -> ::core::option::Option<::core::primitive::u16> {
            #body
            ::core::option::Option::None
        }
    }
}

fn on_event(methods: &mut Methods) -> TokenStream {
    let (unit, mut arms) = (methods.unit, Arms::default());
    if unit.lowered.event_kinds.is_empty() {
        return quote!();
    }
    if let Some(body) = fused(methods, by_method) {
        return body;
    }
    for (index, kind) in unit.lowered.event_kinds.iter().enumerate() {
        arms.add(int(index), by_method(methods, kind));
    }
    arms.over(quote!(Self::__classify(event).0))
}

/// Code that calls the method for `kind`, and returns its result.
fn by_method<'a>(methods: &mut Methods<'a>, kind: &EventKind<'a>) -> TokenStream {
    let unit @ Unit { event, context, step_parameters: parameters, .. } = methods.unit;
    let (name, generics) = (
        format_ident!("__on_{}", kind.variant.map_or(ANY_EVENT, |variant| variant.name.plain())),
        context.generics(),
    );
    let is_in_turn =
        unit.chart.semantics != Semantics::Scxml && unit.layout.only_region(&kind.candidates).is_none();
    let step = if is_in_turn { statemate::region_by_region } else { microstep };
    let signature = quote!(#name<#generics>(#parameters, event: &#event));
    if kind.is_direct
        && methods
            .define(&name, &|methods| reaction(unit, signature.clone(), step(methods, &kind.candidates)))
    {
        quote!(return self.#name(context, effects, event);)
    } else {
        quote!()
    }
}

fn on_signal(methods: &mut Methods) -> TokenStream {
    let (unit, mut arms) = (methods.unit, Arms::default());
    for (code, signal) in unit.lowered.signals.iter().enumerate() {
        let step = microstep(methods, &unit.lowered.signal_candidates[code]);
        let is_tracked = signal.kind == SignalKind::Done && unit.chart[signal.state].is_tracked;
        arms.add(int(code), if is_tracked { endings::if_news(unit, signal.state, step) } else { step });
    }
    arms.over(quote!(code))
}

fn on_timer(methods: &mut Methods) -> TokenStream {
    let unit @ Unit { private, walkon, .. } = methods.unit;
    let mut code = timers::first_due(unit, &mut |transition| {
        attempt(unit, transition, &mut |route| take(methods, route, transition.source))
    });
    let reloaded = unit.interpret_if_reloaded(quote!(Timer), quote!(taken));
    code = join(&[unit.hot(quote!(if self.timers.time_left() == #walkon::Nanos::ZERO { #reloaded })), code]);
    if unit.layout.posts {
        code.add(quote! {
            if let ::core::option::Option::Some(event) = self.sent.take_due(effects) {
                effects.arrived(&event);
                return #private::Reactions::on_event(self, context, effects, &event);
            }
        });
    }
    code
}

/// Each method of `Step` hands over to the runtime's loop for the chart's semantics.
fn step_trait(unit: &Unit) -> TokenStream {
    let Unit { chart, walkon, private, event, .. } = unit;
    let (context, queue) = (&unit.context.ty, chart.limits.queue);
    let runtime = match chart.semantics {
        Semantics::Scxml => quote!(#private),
        Semantics::Statemate { is_synchronous: true } => quote!(#private::synchronous),
        Semantics::Statemate { is_synchronous: false } => quote!(#private::asynchronous),
    };
    let signature = |name: TokenStream, parameter: TokenStream| {
        quote! {
            fn #name(&mut self, context: &mut #context, #parameter host: &mut impl #walkon::Host<#event>)
                -> ::core::result::Result<(), #walkon::StepError>
        }
    };
    let method = |name, runner: TokenStream, parameter, argument: TokenStream| {
        let signature = signature(name, parameter);
        quote!(#[inline] #signature { #runtime::#runner(self, context, #argument host) })
    };
    let (stop, rerun) = (signature(quote!(stop_with), quote!()), signature(quote!(rerun_with), quote!()));
    let mut items = join(&[
        method(quote!(start_with), quote!(start), quote!(), quote!()),
        method(quote!(dispatch_with), quote!(dispatch), quote!(event: &#event,), quote!(event,)),
        method(quote!(fire_with), quote!(fire), quote!(), quote!()),
        method(quote!(update_with), quote!(update), quote!(dt: ::core::time::Duration,), quote!(dt,)),
        quote!(#stop { #private::stop(self, context, host); ::core::result::Result::Ok(()) }),
        quote!(#rerun { #private::rerun(self, context, host) }),
        status(unit),
        poll::step_items(unit),
        quote! {
            #[inline]
            fn offer_with(&mut self, context: &mut #context, event: &#event, host: &mut impl #walkon::Host<#event>)
                -> ::core::result::Result<::core::primitive::bool, #walkon::StepError> { #runtime::offer(self, context, event, host) }
        },
    ]);
    items.add(unit.hot(quote! {
        fn __carry_over(&mut self, context: &mut #context) {
            #private::Reactions::<#context>::carry_over(self, context, &mut #private::hot::no_effects());
        }
    }));
    if unit.layout.has_claims {
        items.add(claims::step_items(unit));
    }
    if unit.layout.advances || unit.is_hot {
        items.add(method(
            quote!(advance_with),
            quote!(advance),
            quote!(dt: ::core::time::Duration,),
            quote!(dt,),
        ));
    }
    // Here events that come together must be sensed together.
    if chart.semantics == (Semantics::Statemate { is_synchronous: false }) {
        items.add(method(
            quote!(dispatch_all_with),
            quote!(dispatch_all),
            quote!(events: &[#event],),
            quote!(events,),
        ));
        let events = quote!(events: impl ::core::iter::Iterator<Item: ::core::borrow::Borrow<#event>>,);
        let each = signature(quote!(__dispatch_each_with), events);
        items.add(quote!(#each { #private::dispatch_together::<#queue, Self, #context>(self, context, events, host) }));
    }
    unit.context_impl(quote!(#walkon::Step), items)
}

fn stop_trait(methods: &mut Methods) -> TokenStream {
    let unit = methods.unit;
    let (body, mut reset) = (
        join(&[
            unit.interpret_if_reloaded(quote!(Exit), quote!(done())),
            end_step(unit),
            exit::exit(methods, Exit::Whole(ROOT), ROOT),
        ]),
        TokenStream::new(),
    );
    for MachineField { name, initial, outlasts_stop, .. } in &fields::all(unit) {
        if !outlasts_stop {
            reset.add(quote!(self.#name = #initial;));
        }
    }
    let Unit { private, step_parameters: step, .. } = unit;
    unit.context_impl(
        quote!(#private::Stop),
        quote!(fn exit(#step) { #body } #[inline] fn reset(&mut self) { #reset }),
    )
}
