//! `Machine` and `Step`, and the traits through which the runtime reaches each component.
//!
//! ```text
//! impl Visit<Body> for Guard {
//!     fn visit(&mut self, visitor: &mut impl Visitor<Body, Event>) {
//!         match &mut self.eyes { component => visitor.visit::<_, Eyes>(0, component) }
//!     }
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Type, spanned::Spanned};

use super::composition::vocabulary;
use super::mapping::mapping_path;
use super::poll;
use super::slots::{each_component, seed_slot, with_component};
use super::status::status;
use super::unit::Unit;
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, generated, generated_at, join};
use crate::variants::model::{Slot, VariantId};

pub fn machine(unit: &Unit) -> TokenStream {
    join(&[impl_machine(unit), impl_components(unit), impl_visit(unit), impl_step(unit)])
}

fn impl_machine(unit: &Unit) -> TokenStream {
    let Unit { walkon, support, params_type, .. } = unit;
    let (name, header) = (generated(unit.name), &unit.npc.header);
    let events = header.events.as_ref().map_or_else(|| quote!(#walkon::NoEvents), |ty| quote!(#ty));
    let (steps, vocabulary, polled) = (header.limits.steps, vocabulary(unit), poll::polled(unit));
    let elapse = each_component(
        unit,
        quote!(&mut),
        &|_, ty| quote!(<#ty as #walkon::Machine>::elapse(component, time)),
    );
    let begin_tick = each_component(
        unit,
        quote!(&mut),
        &|_, ty| quote!(<#ty as #walkon::Machine>::__begin_tick(component)),
    );
    let values = super::reflect::values(unit);
    let or_ended = header.ends_with.as_ref().map(|_| quote!(|| #support::Components::has_ended(self)));
    let started = match unit.source {
        Some(_) => quote!(#support::started_since_reload(self, self.is_started)),
        None => quote!(self.is_started),
    };
    let is_started = match unit.source {
        Some(_) => quote!(#started >= #support::Started::Yes),
        None => quote!(self.is_started == #support::Started::Yes #or_ended),
    };
    quote! {
        #[automatically_derived]
        impl #walkon::Machine for #name {
            type Event = #events;
            type Data = #params_type;

            const STEP_LIMIT: ::core::primitive::usize = #steps;
            #vocabulary
            #polled
            #values

            #[inline]
            fn data(&self) -> &#params_type {
                &self.params
            }

            #[inline]
            fn data_mut(&mut self) -> &mut #params_type {
                &mut self.params
            }

            #[inline]
            fn __if_npc(work: impl #support::IfNpc<Self>) {
                work.run();
            }

            #[inline]
            fn seed(&mut self, seed: ::core::primitive::u64) {
                #support::Components::seed_streams(self, #support::Key::new(seed, 0));
            }

            #[inline]
            fn is_started(&self) -> ::core::primitive::bool {
                #is_started
            }

            #[inline]
            fn __next_due(&self) -> #walkon::Nanos {
                #support::next_due(self, #started)
            }

            #[inline]
            fn is_finished(&self) -> ::core::primitive::bool {
                #support::is_finished(self)
            }

            fn ending(&self) -> ::core::option::Option<#walkon::Ending> {
                #support::ending(self)
            }

            #[inline]
            fn time_left(&self) -> #walkon::Nanos {
                #support::time_left(self)
            }

            #[inline]
            fn elapse(&mut self, time: #walkon::Nanos) {
                #elapse
            }

            #[inline]
            fn __awaits_tick(&self) -> ::core::primitive::bool {
                #support::awaits_tick(self)
            }

            #[inline]
            fn __awaits_step(&self) -> ::core::primitive::bool {
                #support::awaits_step(self)
            }

            #[inline]
            fn __begin_tick(&mut self) {
                #begin_tick
            }

            #[inline]
            fn is_polling(&self) -> ::core::primitive::bool {
                #support::is_polling(self)
            }

            #[inline]
            fn is_advancing(&self) -> ::core::primitive::bool {
                #support::is_advancing(self)
            }

            #[inline]
            fn __has_stopwatch(&self) -> ::core::primitive::bool {
                #support::has_stopwatch(self)
            }

            #[inline]
            fn __copy(&self) -> ::core::option::Option<Self> {
                #walkon::__private::Original(self).copy()
            }

            fn place(&self) -> #walkon::Place {
                #support::place(self)
            }

            #[inline]
            fn is_in(&self, state: impl #walkon::StateId) -> ::core::primitive::bool {
                #support::is_in(self, state)
            }

            fn for_each_active(&self, visit: impl ::core::ops::FnMut(#walkon::AnyState)) {
                #support::for_each_state::<false, Self>(self, visit);
            }

            fn for_each_state(&self, visit: impl ::core::ops::FnMut(#walkon::AnyState)) {
                #support::for_each_state::<true, Self>(self, visit);
            }
        }
    }
}

fn impl_components(unit: &Unit) -> TokenStream {
    let Unit { support, .. } = unit;
    let name = generated(unit.name);
    let slots = unit.npc.slots.mapped(&|slot| &slot.heading.name.text);
    let seed = unit.npc.slots.mapped(&|slot| {
        let field = generated(&slot.heading.ident);
        seed_slot(unit, slot, quote!(&mut self.#field))
    });
    let inspect = each_component(
        unit,
        quote!(&),
        &|index, ty| quote!(#support::Inspector::inspect::<#ty>(look, #index, component)),
    );
    let first_guards = poll::first_guards(unit);
    let ending = unit.npc.ending_slot().map(|slot| {
        quote! {
            const ENDS_WITH: ::core::option::Option<::core::primitive::usize> = ::core::option::Option::Some(#slot);

            #[inline]
            fn has_ended(&self) -> ::core::primitive::bool {
                self.is_started == #support::Started::Ended
            }
        }
    });
    quote! {
        #[automatically_derived]
        impl #support::Components for #name {
            const SLOT_NAMES: &'static [&'static ::core::primitive::str] = &[#(#slots),*];
            #first_guards
            #ending

            #[inline]
            fn started(&mut self) -> &mut #support::Started {
                &mut self.is_started
            }

            #[inline]
            fn seed_streams(&mut self, key: #support::Key) {
                #(#seed)*
            }

            #[inline(always)]
            fn inspect(&self, look: &mut impl #support::Inspector) {
                #inspect
            }
        }
    }
}

fn impl_visit(unit: &Unit) -> TokenStream {
    let Unit { walkon, support, .. } = unit;
    let (name, header) = (generated(unit.name), &unit.npc.header);
    let (generics, context) = (header.context.generics(), &header.context.ty);
    // If the NPC has no events, a component without events matches both impls, so rustc cannot infer `how`.
    let how =
        if header.events.as_ref().is_none_or(is_no_events) { quote!(#support::Silent) } else { quote!(_) };
    let visit = unit.npc.slots.mapped_with_index(&|index, slot| {
        let field = generated(&slot.heading.ident);
        with_component(unit, slot, quote!(&mut self.#field), &|kind, ty| {
            by_mapping(unit, slot, kind, &|via| {
                let span = generated_at(ty.span());
                match via.map(|via| mapping_path(unit, via)) {
                    None => quote_spanned!(span=> visitor.visit::<#how, #ty>(#index, component)),
                    Some(Some(path)) => {
                        quote_spanned!(span=> visitor.visit_mapped::<#ty>(#index, component, #path))
                    }
                    // The unknown mapping has been reported.
                    Some(None) => quote!({}),
                }
            })
        })
    });
    quote! {
        #[automatically_derived]
        impl<#generics> #support::Visit<#context> for #name {
            #[inline(always)]
            fn visit(&mut self, visitor: &mut impl #support::Visitor<#context, <Self as #walkon::Machine>::Event>) {
                #(#visit)*
            }
        }
    }
}

/// Generates `action` for the mapping of `kind`, inside a `match` on the variant if the variants' mappings differ.
fn by_mapping(
    unit: &Unit,
    slot: &Slot,
    kind: &Ident,
    action: &dyn Fn(Option<&Ident>) -> TokenStream,
) -> TokenStream {
    let usual = slot.mapping_of(kind, VariantId(0));
    let mut arms = TokenStream::new();
    for variant in unit.npc.variant_ids() {
        let mapping = slot.mapping_of(kind, variant);
        if mapping != usual {
            let (path, action) = (unit.variant_path(variant), action(mapping));
            arms.add(quote!(#path => #action,));
        }
    }
    let usual = action(usual);
    if arms.is_empty() { usual } else { quote!(match self.variant { #arms _ => #usual }) }
}

fn impl_step(unit: &Unit) -> TokenStream {
    let Unit { walkon, support, .. } = unit;
    let (name, header) = (generated(unit.name), &unit.npc.header);
    let (generics, context) = (header.context.generics(), &header.context.ty);
    let (queue, status, ask) = (header.limits.queue, status(unit), poll::ask(unit));
    let event = quote!(<Self as #walkon::Machine>::Event);
    let step = |method, function, parameter, argument| {
        quote! {
            #[inline(always)]
            fn #method(
                &mut self,
                context: &mut #context,
                #parameter
                host: &mut impl #walkon::Host<#event>,
            ) -> ::core::result::Result<(), #walkon::StepError> {
                #support::#function::<#queue, Self, #context>(self, context, #argument host)
            }
        }
    };
    let steps = [
        step(quote!(start_with), quote!(start), quote!(), quote!()),
        step(quote!(dispatch_with), quote!(dispatch), quote!(event: &#event,), quote!(event,)),
        step(quote!(dispatch_all_with), quote!(dispatch_all), quote!(events: &[#event],), quote!(events,)),
        step(quote!(stop_with), quote!(stop), quote!(), quote!()),
        step(quote!(rerun_with), quote!(rerun), quote!(), quote!()),
        step(quote!(__restart_with), quote!(restart), quote!(), quote!()),
        step(quote!(fire_with), quote!(fire), quote!(), quote!()),
        step(quote!(advance_with), quote!(advance), quote!(dt: ::core::time::Duration,), quote!(dt,)),
        step(
            quote!(update_with),
            quote!(update),
            quote!(dt: ::core::time::Duration,),
            quote!(dt, #support::Found::UNASKED,),
        ),
        step(
            quote!(__update_with),
            quote!(update),
            quote!(dt: ::core::time::Duration, found: #support::Found,),
            quote!(dt, found,),
        ),
    ];
    let carry_over = unit.source.map(
        |_| quote!(fn __carry_over(&mut self, context: &mut #context) { #support::carry_over(self, context); }),
    );
    quote! {
        #[automatically_derived]
        impl<#generics> #walkon::Step<#context> for #name {
            #(#steps)*
            #carry_over
            #status
            #ask

            #[inline]
            fn reclaim(&mut self, context: &mut #context) -> ::core::primitive::bool { #support::reclaim(self, context) }

            #[inline]
            fn stop_waiting(&mut self, context: &mut #context) { #support::stop_waiting(self, context); }

            #[inline]
            fn offer_with(
                &mut self,
                context: &mut #context,
                event: &#event,
                host: &mut impl #walkon::Host<#event>,
            ) -> ::core::result::Result<::core::primitive::bool, #walkon::StepError> {
                #support::offer::<#queue, Self, #context>(self, context, event, host)
            }
        }
    }
}

fn is_no_events(ty: &Type) -> bool {
    match ty {
        Type::Group(fragment) => is_no_events(&fragment.elem),
        Type::Path(path) => path.path.segments.last().is_some_and(|last| last.ident == "NoEvents"),
        _ => false,
    }
}
