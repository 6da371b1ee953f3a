//! The machine's struct, its own methods, and the traits that need no context.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::layout::Stream;
use super::{Generator, int, optional};
use crate::chart::model::{CHART_DATA, ROOT, Semantics};
use crate::syntax::saves::{bounded, is_serde};
use crate::syntax::tokens::{generated, plain};

/// A field of the machine.
pub struct Part {
    pub name: Ident,
    ty: TokenStream,
    /// Its value before the start.
    pub initial: TokenStream,
}

impl Generator<'_> {
    pub(super) fn machine(&self) -> TokenStream {
        let header = &self.chart.header;
        let (attributes, generics) = (&header.attributes, &header.generics);
        let (visibility, name, bounds) =
            (&header.visibility, generated(&header.name), &generics.where_clause);
        let docs = attributes.docs_or(&format!("A running `{name}` statechart."));
        let derives = attributes.derive(|name| !["Debug", "Default"].contains(&name) && !is_serde(name));
        let others = attributes.others_for_whole();
        let parts = self.parts();
        let (check, checked) = self.derive_check().unzip();
        let fields = parts.iter().map(|Part { name, ty, .. }| match &checked {
            Some(checked) => quote!(#name: #checked<#ty>),
            None => quote!(#name: #ty),
        });
        let default = quote!(
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        );
        let impls = [
            self.chart.inherent_impl(self.own_methods(&parts)),
            self.trait_impl(quote!(::core::default::Default), &self.machine, default),
            self.debug(&parts).unwrap_or_default(),
            self.machine_trait(),
            self.shape_trait(),
        ];
        quote! {
            #check
            #docs #derives #others
            #visibility struct #name #generics #bounds { #(#fields),* }
            #(#impls)*
        }
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        let Self { chart, layout, private, .. } = self;
        let part = |name: &str, ty, initial| Part { name: format_ident!("{name}"), ty, initial };
        let positions = |name, count| {
            let (ty, count) = (layout.position_type(), int(count));
            part(name, quote!([#ty; #count]), quote!([0; #count]))
        };
        let mut parts = vec![
            positions("positions", layout.regions.len()),
            part("data", chart[CHART_DATA].ty.clone(), quote!(data)),
        ];
        parts.extend(chart.state_stores().map(|store| Part {
            name: chart.store_name(store),
            ty: optional(chart[store].ty.clone()),
            initial: quote!(::core::option::Option::None),
        }));
        if layout.history_length() > 0 {
            parts.push(positions("history", layout.history_length()));
        }
        if layout.timer_slots > 0 {
            let slots = int(layout.timer_slots);
            parts.push(part("timers", quote!(#private::Timers<#slots>), quote!(#private::Timers::STOPPED)));
        }
        parts.extend(layout.streams.iter().map(|&stream| Part {
            name: stream.field(),
            ty: quote!(#private::Stream),
            initial: self.new_stream(stream, quote!(0)),
        }));
        if layout.keeps_step_start {
            parts.push(positions("step_start", layout.regions.len()));
        }
        parts.extend(self.backlogs());
        if layout.can_have_gaps {
            parts.push(part("gaps", quote!(#private::Gaps), quote!(#private::Gaps::None)));
            if let count @ 1.. = self.awaited_done().len() {
                parts.push(part(
                    "owed_done",
                    quote!([::core::primitive::bool; #count]),
                    quote!([false; #count]),
                ));
            }
        }
        parts
    }

    /// The fields in which the machine stores events.
    pub(super) fn backlogs(&self) -> Vec<Part> {
        let Self { layout, private, event, .. } = self;
        let limits = self.chart.header.limits;
        let kinds = [
            (layout.defers, "deferred", quote!(Held), limits.deferred),
            (layout.posts, "sent", quote!(Letter), limits.sent),
            (self.is_synchronous(), "sensed", quote!(Signal), limits.queue),
        ];
        let used = kinds.into_iter().filter(|kind| kind.0).map(|(_, name, item, capacity)| Part {
            name: format_ident!("{name}"),
            ty: quote!(#private::Backlog<#private::#item<#event>, #capacity>),
            initial: quote!(#private::Backlog::EMPTY),
        });
        used.collect()
    }

    pub(super) fn is_synchronous(&self) -> bool {
        self.chart.header.semantics == Semantics::Statemate { is_synchronous: true }
    }

    fn new_stream(&self, stream: Stream, seed: TokenStream) -> TokenStream {
        let (private, purpose) = (&self.private, int(stream as usize));
        quote!(#private::Stream::new(#seed, #purpose))
    }

    fn own_methods(&self, parts: &[Part]) -> TokenStream {
        let Self { chart, private, .. } = self;
        let (data, id, view) = (chart[CHART_DATA].ty.clone(), chart.id_type(), chart.view_type(ROOT));
        let fields = parts.iter().map(|Part { name, initial, .. }| quote!(#name: #initial));
        let (current_view, data_readers) = (self.current_view(), self.data_readers());
        quote! {
            /// A machine with the default data, not yet started.
            #[inline]
            #[must_use]
            pub fn new() -> Self {
                Self::with(::core::default::Default::default())
            }

            /// A machine with this data, not yet started.
            #[inline]
            #[must_use]
            pub const fn with(data: #data) -> Self {
                Self { #(#fields),* }
            }

            /// Whether `state` is active.
            #[inline]
            #[must_use]
            pub fn is_in(&self, state: #id) -> ::core::primitive::bool {
                #private::is_in(self, state.__node())
            }

            /// The active states in document order, each before its children.
            pub fn active(&self) -> impl ::core::iter::Iterator<Item = #id> + ::core::clone::Clone {
                ::core::iter::Iterator::map(#private::active(self), |node| #id::__ALL[node - 1])
            }

            /// The active states as nested enums, or `None` before the start.
            #[inline]
            #[must_use]
            pub fn state(&self) -> ::core::option::Option<#view> {
                #current_view
            }

            #data_readers
        }
    }

    /// Shows the active states by name, where a derive would show their positions.
    fn debug(&self, parts: &[Part]) -> Option<TokenStream> {
        let Self { chart, private, machine, .. } = self;
        chart.header.attributes.derived("Debug")?;
        let generics = bounded(&chart.header.generics, quote!(::core::fmt::Debug));
        let (parameters, _, bounds) = generics.split_for_impl();
        let name = plain(&chart.header.name);
        let fields = parts[1..].iter().map(|part| &part.name);
        let labels = fields.clone().map(Ident::to_string);
        Some(quote! {
            #[automatically_derived]
            impl #parameters ::core::fmt::Debug for #machine #bounds {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.debug_struct(#name)
                        .field("active", &#private::debug_active(self))
                        #(.field(#labels, &self.#fields))*
                        .finish()
                }
            }
        })
    }

    fn machine_trait(&self) -> TokenStream {
        let Self { chart, walkon, private, event, .. } = self;
        let (data, steps) = (chart[CHART_DATA].ty.clone(), chart.header.limits.steps);
        let (position, no_gaps) =
            (self.position(ROOT), self.layout.can_have_gaps.then(|| quote!(&&!self.gaps.any())));
        let mut items = quote! {
            type Event = #event;
            type Data = #data;
            const STEP_LIMIT: ::core::primitive::usize = #steps;

            #[inline]
            fn data(&self) -> &Self::Data { &self.data }

            #[inline]
            fn data_mut(&mut self) -> &mut Self::Data { &mut self.data }

            #[inline]
            fn is_started(&self) -> ::core::primitive::bool { #position != 0 #no_gaps }

            fn place(&self) -> #walkon::Place { #private::place(self, 0) }

            #[inline]
            fn is_in(&self, state: impl #walkon::StateId) -> ::core::primitive::bool { #private::is_in_any(self, state) }

            fn for_each_active(&self, visit: impl ::core::ops::FnMut(#walkon::AnyState)) { #private::for_each_active(self, visit); }

            fn for_each_state(&self, visit: impl ::core::ops::FnMut(#walkon::AnyState)) { #private::for_each_state(self, visit); }
        };
        items.extend([self.vocabulary(), self.outline()]);
        if !self.layout.streams.is_empty() {
            let streams = self.layout.streams.iter();
            let fields = streams.clone().map(|stream| stream.field());
            let values = streams.map(|&stream| self.new_stream(stream, quote!(seed)));
            items.extend(quote! {
                #[inline]
                fn seed(&mut self, seed: ::core::primitive::u64) { #(self.#fields = #values;)* }
            });
        }
        if self.top_finals().next().is_some() {
            let finals = self.top_finals().map(|state| self.span_of(state));
            items.extend(quote! {
                #[inline]
                fn is_finished(&self) -> ::core::primitive::bool { ::core::matches!(#position, #(#finals)|*) }
            });
        }
        let clocks = [(self.layout.timer_slots > 0, quote!(timers)), (self.layout.posts, quote!(sent))];
        let clocks: Vec<_> =
            clocks.into_iter().filter_map(|(is_used, clock)| is_used.then_some(clock)).collect();
        if let [first, others @ ..] = &clocks[..] {
            items.extend(quote! {
                #[inline]
                fn time_left(&self) -> #walkon::Nanos { self.#first.time_left() #(.min(self.#others.time_left()))* }

                #[inline]
                fn elapse(&mut self, time: #walkon::Nanos) { #(self.#clocks.elapse(time);)* }
            });
        }
        let waiting = [
            (self.layout.posts, quote!(self.sent.awaits_tick())),
            (self.is_synchronous(), quote!(!self.sensed.is_empty())),
            (
                self.is_synchronous() && self.layout.defers,
                quote!(#private::Deferred::has_released(&self.deferred)),
            ),
        ];
        let waiting: Vec<_> =
            waiting.into_iter().filter_map(|(is_used, test)| is_used.then_some(test)).collect();
        if !waiting.is_empty() {
            items.extend(quote! {
                #[inline]
                fn __awaits_tick(&self) -> ::core::primitive::bool {
                    (#(#waiting)||*) && !#walkon::Machine::is_finished(self)
                }
            });
        }
        if self.layout.posts {
            items.extend(quote! {
                #[inline]
                fn __begin_tick(&mut self) { self.sent.begin_tick(); }
            });
        }
        items.extend(self.idleness());
        items.extend(self.layout.can_have_gaps.then(|| self.next_due()));
        self.trait_impl(quote!(#walkon::Machine), &self.machine, items)
    }

    fn shape_trait(&self) -> TokenStream {
        let (private, event, id) = (&self.private, &self.event, self.chart.id_type());
        let deferred = self.layout.defers.then(|| {
            quote! {
                #[inline]
                fn deferred(&mut self) -> &mut impl #private::Deferred<#event> { &mut self.deferred }
            }
        });
        let (routes, copies) = (self.route_list(), self.copied_states());
        let items = quote! {
            type Id = #id;
            #routes
            #deferred
            #copies

            #[inline]
            fn position(&self, region: ::core::primitive::usize) -> ::core::primitive::u16 {
                ::core::convert::From::from(self.positions[region])
            }
        };
        let mut impls = self.trait_impl(quote!(#private::Shape), &self.machine, items);
        if self.is_synchronous() {
            let capacity = self.chart.header.limits.queue;
            let sensed = quote!(fn sensed(&mut self) -> &mut #private::Backlog<#private::Signal<#event>, #capacity> { &mut self.sensed });
            impls.extend(self.trait_impl(
                quote!(#private::synchronous::Senses<#capacity>),
                &self.machine,
                sensed,
            ));
        }
        impls
    }
}
