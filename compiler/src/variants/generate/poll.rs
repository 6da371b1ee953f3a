//! Evaluates the components' `when` guards without taking a step:
//!
//! ```text
//! fn __ask(machine: Option<&Self>, polled: Polled, context: &Body) -> Option<Found> {
//!     let component = machine.map(|npc| &npc.eyes);
//!     if let found @ Some(_) = Asked(component, context).ask(Self::FIRST_GUARDS[0], polled) { return found; }
//!     None
//! }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use super::slots::extract;
use super::unit::Unit;
use crate::syntax::emit::{int, none, some};
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, generated};

/// `Components::FIRST_GUARDS`.
pub fn first_guards(unit: &Unit) -> TokenStream {
    let (Unit { walkon, support, .. }, length) = (unit, int(unit.npc.slots.len() + 1));
    let slots = unit.npc.slots.mapped(&|slot| {
        let counts = slot.kinds.mapped(&|(_, ty)| quote!(<#ty as #walkon::Machine>::__GUARDS));
        quote!(&[#(#counts),*])
    });
    quote!(const FIRST_GUARDS: &'static [::core::primitive::u32] = &#support::first_guards::<#length>(&[#(#slots),*]);)
}

/// `Machine::__GUARDS` and `Machine::__polled`.
pub fn polled(unit: &Unit) -> TokenStream {
    let (support, slots) = (&unit.support, int(unit.npc.slots.len()));
    quote! {
        const __GUARDS: ::core::primitive::u32 = <Self as #support::Components>::FIRST_GUARDS[#slots];

        #[inline(always)]
        fn __polled(&self) -> #support::Polled { #support::polled(self) }
    }
}

/// `Step::__ask`.
pub fn ask(unit: &Unit) -> TokenStream {
    let (support, context, mut body) = (&unit.support, &unit.npc.header.context.ty, TokenStream::new());
    for (index, slot) in unit.npc.slots.iter().enumerate() {
        let (field, index) = (generated(&slot.heading.ident), int(index));
        for (kind, _) in &slot.kinds {
            let (component, found) = (extract(unit, slot, kind, quote!(&npc.#field)), some(quote!(_)));
            // A slot's kinds share one range of guard numbers, so ask only the kind that is present.
            let if_present = (slot.kinds.len() > 1).then(|| quote!(if component.is_some()));
            body.add(quote! {
                let (component, first) =
                    (machine.and_then(|npc| #component), const { <Self as #support::Components>::FIRST_GUARDS[#index] });
                #if_present {
                    if let found @ #found = #support::Asked(component, context).ask(first, polled) { return found; }
                }
            });
        }
    }
    let none = none();
    quote! {
        #[inline(always)]
        fn __ask(machine: ::core::option::Option<&Self>, polled: #support::Polled, context: &#context)
            -> ::core::option::Option<#support::Found> { #body #none }
    }
}
