//! When a machine has nothing to do, so that a crowd or an NPC can pass it over.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Generator, int};
use crate::chart::model::{State, StateId, Trigger};

impl Generator<'_> {
    /// Items of `Machine`.
    pub(super) fn idleness(&self) -> TokenStream {
        let (chart, walkon) = (self.chart, self.walkon);
        let has_when =
            |state: &State| state.transitions.iter().any(|each| matches!(each.trigger, Trigger::Eventless));
        let polled = chart.ids().filter(|&state| has_when(&chart[state]) || !chart[state].during.is_empty());
        let polled =
            self.when_active(self.outermost(polled).map(|state| (state, quote!(return true;))).collect());
        let otherwise = match self.is_synchronous() {
            true => quote!(!#walkon::Machine::is_finished(self)),
            false => quote!(#walkon::Machine::__awaits_tick(self)),
        };
        // `when` guards are checked after every event, even one that nothing handles.
        let may_react = (!self.is_synchronous() && !chart.states.iter().any(has_when)).then(|| {
            let (classified, unhandled) = (self.classified_event(), int(self.event_kinds().len()));
            quote! {
                #[inline]
                fn may_react(event: &Self::Event) -> ::core::primitive::bool {
                    #classified.0 != #unhandled
                }
            }
        });
        quote! {
            #[inline]
            fn is_polling(&self) -> ::core::primitive::bool { #polled #otherwise }
            #may_react
        }
    }

    /// Those of `states`, which are in document order, that lie inside none of the others.
    fn outermost(&self, states: impl Iterator<Item = StateId>) -> impl Iterator<Item = StateId> {
        let mut covered_until = StateId(0);
        states.filter(move |&state| {
            let is_outermost = state >= covered_until;
            covered_until = covered_until.max(self.chart[state].end);
            is_outermost
        })
    }
}
