//! What a chart needs only as a component of an NPC.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Generator;
use crate::chart::model::{Semantics, Transition};
use crate::syntax::tokens::plain;

impl Generator<'_> {
    /// `Machine::VOCABULARY`. To defer an event is not yet to react to it.
    pub(super) fn vocabulary(&self) -> TokenStream {
        let Self { chart, walkon, .. } = self;
        let cases = chart.transitions().filter(|transition| !transition.defers).flat_map(Transition::cases);
        let hears = names(cases.map(|case| case.as_ref().map(|variant| &variant.name)));
        let needs = || chart.calls().map(|call| &call.needs);
        let emits = names(needs().flat_map(|needs| &needs.emits).map(Option::as_ref));
        let raises =
            names(needs().flat_map(|needs| needs.raises.iter().chain(&needs.sends)).map(Option::as_ref));
        quote! {
            const VOCABULARY: #walkon::Vocabulary =
                #walkon::Vocabulary::NONE.hearing(#hears).emitting(#emits).raising(#raises);
        }
    }

    /// The method of `Step`, where events that come together must be sensed together.
    pub(super) fn dispatch_each_with(&self) -> Option<TokenStream> {
        let Self { chart, walkon, private, event, .. } = self;
        let (context, queue) = (&self.context.ty, chart.header.limits.queue);
        (chart.header.semantics == Semantics::Statemate { is_synchronous: false }).then(|| {
            quote! {
                fn __dispatch_each_with(
                    &mut self,
                    context: &mut #context,
                    events: impl ::core::iter::Iterator<Item: ::core::borrow::Borrow<#event>>,
                    host: &mut impl #walkon::Host<#event>,
                ) -> ::core::result::Result<(), #walkon::StepError> {
                    #private::dispatch_together::<#queue, Self, #context>(self, context, events, host)
                }
            }
        })
    }
}

/// A sorted slice, with `"_"` for any event.
fn names<'a>(variants: impl Iterator<Item = Option<&'a Ident>>) -> TokenStream {
    let names: BTreeSet<_> = variants.map(|name| name.map_or_else(|| "_".to_owned(), plain)).collect();
    quote!(&[#(#names),*])
}
