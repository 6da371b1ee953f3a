//! What a chart tells a host that is watching or recording. For any other host these calls are empty.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::select::Route;
use super::{Generator, int};
use crate::chart::model::{Call, ROOT, StateId, Transition};
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn note_entry(&self, state: StateId) -> TokenStream {
        self.note_state(quote!(entered), state)
    }

    pub(super) fn note_exit(&self, state: StateId) -> TokenStream {
        self.note_state(quote!(exited), state)
    }

    pub(super) fn note_timer(&self, transition: &Transition) -> TokenStream {
        let number = self.number_of(transition);
        quote!(effects.timer(#number);)
    }

    pub(super) fn note_taken(&self, Route { transition, arm }: Route) -> TokenStream {
        let arm = int(transition.arms.iter().take_while(|&other| !std::ptr::eq(other, arm)).count());
        let number = self.number_of(transition);
        quote!(effects.taken(#number, #arm);)
    }

    /// `code`, as a later phase of `route` in a microstep that it shares with others.
    pub(super) fn as_part_of(&self, route: Route, code: TokenStream) -> TokenStream {
        let number = self.number_of(route.transition);
        if code.is_empty() { code } else { quote!(effects.resumed(#number); #code) }
    }

    /// `code`, as the `during` blocks of `state`.
    pub(super) fn as_during(state: StateId, code: TokenStream) -> TokenStream {
        let node = int(state.0);
        if code.is_empty() { code } else { quote!(effects.during(#node); #code) }
    }

    /// The test `holds`, noting when it fails, unless `guard` only matches the event's payload.
    pub(super) fn noting_refusal(
        &self,
        transition: &Transition,
        guard: &Call,
        holds: TokenStream,
    ) -> TokenStream {
        let Some(index) = transition.written_guards().position(|other| std::ptr::eq(other, guard)) else {
            return holds;
        };
        let (number, index) = (self.number_of(transition), int(index));
        quote!((#holds || effects.refused(#number, #index)))
    }

    pub(super) fn number_of(&self, transition: &Transition) -> Literal {
        int(self.transition_numbers[&std::ptr::from_ref(transition)])
    }

    fn note_state(&self, method: TokenStream, state: StateId) -> TokenStream {
        if state == ROOT {
            return quote!();
        }
        let (id, name) = (self.chart.id_type(), generated(&self.chart[state].name));
        quote!(effects.#method(#id::#name);)
    }
}
