//! Generates the polling of `when` guards, so that a tick can skip an idle machine or test its guards without a step:
//!
//! ```text
//! fn __polled(&self) -> Polled {
//!     match self.positions[0] { 3 => { return Polled::BUSY; } _ => {} }
//!     Polled::NOTHING.with(0, matches!(self.positions[0], 2))
//! }
//! fn __ask(machine: Option<&Self>, polled: Polled, context: &Body) -> Option<Found> {
//!     if polled.has(0) && <Door>::__guard_Shut_3e9a(context) { return Some(Found::at(0)); }
//!     None
//! }
//! ```

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use walkon_model::{Condition, MarkKind, ROOT, StateId, Transition};

use super::choose::{guards_hold, is_tried};
use crate::chart::generate::calls::{conditions, is_arm_open};
use crate::chart::generate::marks;
use crate::chart::generate::positions::{is_active, when_active};
use crate::chart::generate::unit::Unit;
use crate::syntax::emit::{int, none, only_if, some};
use crate::syntax::tokens::{Append, is_punct, is_word, join, list, regroup, stream};

/// `Machine::is_polling` and, if any guard can be asked without a step, `__polled`.
pub fn machine_items(unit: &Unit) -> TokenStream {
    let Unit { lowered, walkon, private, .. } = unit;
    let is_reloaded_busy = quote!(view.is_polling() || #walkon::Machine::__awaits_tick(self));
    if lowered.polled.is_empty() {
        let is_busy = join(&[
            unit.return_if_reloaded(is_reloaded_busy),
            unless_busy(unit, quote!(true), quote!(false)),
        ]);
        return quote!(#[inline] fn is_polling(&self) -> ::core::primitive::bool { #is_busy false });
    }
    let (nothing, count) = (quote!(#private::Polled::NOTHING), int(lowered.polled.len()));
    let mut body =
        unit.return_if_reloaded(quote!(if #is_reloaded_busy { #private::Polled::BUSY } else { #nothing }));
    body.add(unless_busy(unit, quote!(#private::Polled::BUSY), nothing.clone()));
    body.add(nothing.clone());
    for (number, alike) in lowered.polled.iter().enumerate() {
        for transition in alike {
            let (number, is_active, tests) =
                (int(number), is_active(unit, transition.source), is_tried(unit, transition));
            body.add(quote!(.with(#number, #is_active #(&& #tests)*)));
        }
    }
    quote! {
        const __GUARDS: ::core::primitive::u32 = #count;

        #[inline]
        fn is_polling(&self) -> ::core::primitive::bool { #walkon::Machine::__polled(self) != #nothing }

        #[inline]
        fn __polled(&self) -> #private::Polled { #body }
    }
}

/// Returns `busy` if a tick needs a step whatever the polled guards say, and `idle` if the chart has finished.
fn unless_busy(unit: &Unit, busy: TokenStream, idle: TokenStream) -> TokenStream {
    let (Unit { chart, lowered, layout, walkon, .. }, when_busy) = (unit, quote!(return #busy;));
    let needs_step =
        |each: &Transition| each.is_eventless() && !each.is_implied() && lowered.guard_number(each).is_none();
    let (mut outermost, mut covered_until, mut code) = (Vec::new(), StateId(0), TokenStream::new());
    for id in chart.ids() {
        if id >= covered_until
            && (!chart[id].during.is_empty() || chart[id].transitions.iter().any(needs_step))
        {
            outermost.push((id, when_busy.clone()));
            covered_until = chart[id].end;
        }
    }
    if layout.advances {
        code.add(quote!(if #walkon::Machine::is_advancing(self) { #when_busy }));
    }
    if chart[ROOT].can_stop {
        code.add(quote!(if #walkon::Machine::is_finished(self) { return #idle; }));
    }
    code.add(when_active(unit, &outermost));
    code.add(owed_work(unit, &when_busy));
    if chart.is_synchronous() {
        code.add(quote!(if !#walkon::Machine::is_finished(self) { #when_busy }));
    } else if layout.posts {
        code.add(quote!(if #walkon::Machine::__awaits_tick(self) { #when_busy }));
    }
    code
}

/// Runs `when_busy` while a transition is blocked, or an error or a chart change has left an ending half handled.
fn owed_work(unit: &Unit, when_busy: &TokenStream) -> TokenStream {
    let mut code = TokenStream::new();
    let mut add = |tests: Vec<TokenStream>| code.add(only_if(&tests, when_busy.clone()));
    for task in unit.chart.descendants(ROOT) {
        if unit.chart[task].is_tracked {
            add(conditions(unit, &Condition::is_unhandled(task)));
        }
    }
    for transition in &unit.lowered.eventless {
        let is_active = vec![is_active(unit, transition.source)];
        if transition.waits {
            add([is_active, vec![marks::get(unit, MarkKind::Held(transition.id).of(transition.source))]]
                .concat());
        } else if let Some(last) = transition.arms.last().filter(|_| transition.is_implied()) {
            add([is_active, is_arm_open(unit, last)].concat());
        }
    }
    if unit.layout.has_claims {
        add(vec![marks::any(unit, |kind| matches!(kind, MarkKind::InLine(_)))]);
    }
    if code.is_empty() {
        return code;
    }
    let may_owe = marks::any(unit, |kind| {
        matches!(kind, MarkKind::Ended(_) | MarkKind::Held(_) | MarkKind::Reconsider | MarkKind::InLine(_))
    });
    only_if(&[may_owe], code)
}

/// `Step::__ask` and `__update_with`.
pub fn step_items(unit: &Unit) -> TokenStream {
    let Unit { lowered, walkon, private, event, .. } = unit;
    let (context, none, mut body) = (&unit.context.ty, none(), TokenStream::new());
    for (number, alike) in lowered.polled.iter().enumerate() {
        let (number, guards, mut reads) = (int(number), guards_hold(unit, alike[0], false), false);
        let mut holds = through_machine(quote!(#(#guards)&&*), &mut reads);
        if reads {
            holds = quote!(machine.is_some_and(|machine| #holds));
        }
        let found = some(quote!(#private::Found::at(#number)));
        body.add(quote!(if polled.has(#number) && #holds { return #found; }));
    }
    if body.is_empty() {
        return body;
    }
    quote! {
        #[inline]
        fn __ask(machine: ::core::option::Option<&Self>, polled: #private::Polled, context: &#context)
            -> ::core::option::Option<#private::Found> { #body #none }

        #[inline]
        fn __update_with(
            &mut self, context: &mut #context, dt: ::core::time::Duration, found: #private::Found,
            host: &mut impl #walkon::Host<#event>,
        ) -> ::core::result::Result<(), #walkon::StepError> { #private::update_found(self, context, dt, found, host) }
    }
}

/// Replaces each `self.` in `code` with `machine.`, and sets `reads` if there is any.
fn through_machine(code: TokenStream, reads: &mut bool) -> TokenStream {
    let mut tokens = list(code);
    for index in 0..tokens.len() {
        if let TokenTree::Group(group) = &tokens[index] {
            tokens[index] = regroup(group, through_machine(group.stream(), reads));
        } else if is_word(&tokens[index], &["self"]) && is_punct(tokens.get(index + 1), '.') {
            (tokens[index], *reads) = (Ident::new("machine", tokens[index].span()).into(), true);
        }
    }
    stream(&tokens)
}
