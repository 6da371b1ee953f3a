//! `Machine` and `Step`, and the traits through which the runtime reaches each component.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Path, Type, spanned::Spanned};

use super::Generator;
use crate::syntax::tokens::{generated, generated_at};
use crate::variants::model::{Slot, VariantId};

impl Generator<'_> {
    pub(super) fn machine(&self) -> TokenStream {
        [self.impl_machine(), self.impl_components(), self.impl_visit(), self.impl_step()]
            .into_iter()
            .collect()
    }

    fn impl_machine(&self) -> TokenStream {
        let Self { walkon, support, params_type, .. } = self;
        let (name, header) = (generated(self.name), &self.npc.header);
        let events = header.events.as_ref().map_or_else(|| quote!(#walkon::NoEvents), |ty| quote!(#ty));
        let (steps, vocabulary) = (header.limits.steps, self.vocabulary());
        let elapse = self.each_component(
            quote!(&mut),
            |_, _, ty| quote!(<#ty as #walkon::Machine>::elapse(component, time)),
        );
        let begin_tick = self.each_component(
            quote!(&mut),
            |_, _, ty| quote!(<#ty as #walkon::Machine>::__begin_tick(component)),
        );
        quote! {
            #[automatically_derived]
            impl #walkon::Machine for #name {
                type Event = #events;
                type Data = #params_type;

                const STEP_LIMIT: ::core::primitive::usize = #steps;
                #vocabulary

                #[inline]
                fn data(&self) -> &#params_type {
                    &self.params
                }

                #[inline]
                fn data_mut(&mut self) -> &mut #params_type {
                    &mut self.params
                }

                #[inline]
                fn seed(&mut self, seed: ::core::primitive::u64) {
                    #support::Components::seed_streams(self, #support::Key::new(seed, 0));
                }

                #[inline]
                fn is_started(&self) -> ::core::primitive::bool {
                    self.is_started == #support::Started::Yes
                }

                #[inline]
                fn __next_due(&self) -> #walkon::Nanos {
                    #support::next_due(self, self.is_started)
                }

                #[inline]
                fn is_finished(&self) -> ::core::primitive::bool {
                    #support::is_finished(self)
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
                fn __begin_tick(&mut self) {
                    #begin_tick
                }

                #[inline]
                fn is_polling(&self) -> ::core::primitive::bool {
                    #support::is_polling(self)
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

    fn impl_components(&self) -> TokenStream {
        let Self { support, .. } = self;
        let name = generated(self.name);
        let slots = self.npc.slots.iter().map(|slot| &slot.heading.name.text);
        let seed = self.npc.slots.iter().map(|slot| {
            let field = generated(&slot.heading.ident);
            self.seed_slot(slot, quote!(&mut self.#field))
        });
        let inspect = self.each_component(
            quote!(&),
            |index, _, ty| quote!(#support::Inspector::inspect::<#ty>(look, #index, component)),
        );
        quote! {
            #[automatically_derived]
            impl #support::Components for #name {
                const SLOT_NAMES: &'static [&'static ::core::primitive::str] = &[#(#slots),*];

                #[inline]
                fn started(&mut self) -> &mut #support::Started {
                    &mut self.is_started
                }

                #[inline]
                fn seed_streams(&mut self, key: #support::Key) {
                    #(#seed)*
                }

                #[inline]
                fn inspect(&self, look: &mut impl #support::Inspector) {
                    #inspect
                }
            }
        }
    }

    fn impl_visit(&self) -> TokenStream {
        let Self { walkon, support, .. } = self;
        let (name, header) = (generated(self.name), &self.npc.header);
        let (generics, context) = (header.context.generics(), &header.context.ty);
        // Where the NPC has no events either, both ways of fitting apply and neither is inferred.
        let how = if header.events.as_ref().is_none_or(is_no_events) {
            quote!(#support::Silent)
        } else {
            quote!(_)
        };
        let visit = self.npc.slots.iter().enumerate().map(|(index, slot)| {
            let field = generated(&slot.heading.ident);
            self.with_component(slot, quote!(&mut self.#field), |kind, ty| {
                self.by_mapping(slot, kind, |via| {
                    let span = generated_at(ty.span());
                    match via.map(|via| self.mapping_path(via)) {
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

    /// Runs `action` with the mapping that this NPC's variant has for `kind`.
    fn by_mapping(
        &self,
        slot: &Slot,
        kind: &Ident,
        action: impl Fn(Option<&Ident>) -> TokenStream,
    ) -> TokenStream {
        let usual = slot.mapping_of(kind, VariantId(0));
        let others = self.npc.variant_ids().filter(|&variant| slot.mapping_of(kind, variant) != usual);
        let arms = others.map(|variant| {
            let (path, action) = (self.variant_path(variant), action(slot.mapping_of(kind, variant)));
            quote!(#path => #action,)
        });
        let (arms, usual): (TokenStream, _) = (arms.collect(), action(usual));
        if arms.is_empty() { usual } else { quote!(match self.variant { #arms _ => #usual }) }
    }

    fn impl_step(&self) -> TokenStream {
        let Self { walkon, support, .. } = self;
        let (name, header) = (generated(self.name), &self.npc.header);
        let (generics, context) = (header.context.generics(), &header.context.ty);
        let queue = header.limits.queue;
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
            step(
                quote!(dispatch_all_with),
                quote!(dispatch_all),
                quote!(events: &[#event],),
                quote!(events,),
            ),
            step(quote!(stop_with), quote!(stop), quote!(), quote!()),
            step(quote!(fire_with), quote!(fire), quote!(), quote!()),
            step(quote!(update_with), quote!(update), quote!(dt: ::core::time::Duration,), quote!(dt,)),
        ];
        quote! {
            #[automatically_derived]
            impl<#generics> #walkon::Step<#context> for #name { #(#steps)* }
        }
    }

    /// Runs `action` on each component that is present, which it finds borrowed as `component`.
    fn each_component(
        &self,
        borrow: TokenStream,
        action: impl Fn(usize, &Slot, &Path) -> TokenStream,
    ) -> TokenStream {
        let slots = self.npc.slots.iter().enumerate().map(|(index, slot)| {
            let field = generated(&slot.heading.ident);
            self.with_component(slot, quote!(#borrow self.#field), |_, ty| action(index, slot, ty))
        });
        slots.collect()
    }

    /// Runs `action` on the component that `value`, a borrow of a value of `slot`, may hold.
    fn with_component(
        &self,
        slot: &Slot,
        value: TokenStream,
        action: impl Fn(&Ident, &Path) -> TokenStream,
    ) -> TokenStream {
        let arms = slot.kinds.iter().map(|(kind, ty)| {
            let (pattern, action) = (self.holding(slot, kind, quote!(component)), action(kind, ty));
            quote!(#pattern => #action,)
        });
        let absent = slot.optional.then(|| quote!(::core::option::Option::None => {}));
        quote!(match #value { #(#arms)* #absent })
    }

    /// Gives the component in `value` the stream that `key` has for its slot.
    pub(super) fn seed_slot(&self, slot: &Slot, value: TokenStream) -> TokenStream {
        self.with_component(slot, value, |_, ty| self.seed_component(slot, ty))
    }

    /// The same for the `&mut` called `component`.
    pub(super) fn seed_component(&self, slot: &Slot, ty: &Path) -> TokenStream {
        let (walkon, support, name) = (self.walkon, &self.support, &slot.heading.name.original);
        quote!(<#ty as #walkon::Machine>::seed(component, key.stream(const { #support::NameHash::of(#name) })))
    }
}

fn is_no_events(ty: &Type) -> bool {
    match ty {
        Type::Group(fragment) => is_no_events(&fragment.elem),
        Type::Path(path) => path.path.segments.last().is_some_and(|last| last.ident == "NoEvents"),
        _ => false,
    }
}
