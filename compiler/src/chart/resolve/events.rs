//! The names of events, in patterns and in `raise!` and `emit!`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::Resolver;
use crate::chart::model::{Chart, Transition, Variant};
use crate::chart::tree::{Events, Pattern};
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::{generated_at, located_at, plain, same_name};

impl Events {
    /// `Event::Hit`, with all of it at the user's `Hit` so that rustc's messages point there.
    pub fn path_to(&self, variant: &Ident) -> TokenStream {
        let path = located_at(self.path.clone(), variant.span());
        quote::quote_spanned!(variant.span()=> #path::#variant)
    }

    /// The alias for patterns with `(..)`, which several functions repeat. rustc checks their names
    /// in its declaration, and is silent elsewhere if one is wrong. It would not be for `{ .. }`.
    pub fn tuple_alias(&self) -> Option<Ident> {
        self.alias.as_ref().map(|alias| format_ident!("{alias}Tuple", span = generated_at(alias.span())))
    }

    fn tuple_path_to(&self, variant: &Ident) -> TokenStream {
        let Some(alias) = self.tuple_alias() else { return self.path_to(variant) };
        let path = located_at(quote!(#alias), variant.span());
        quote::quote_spanned!(variant.span()=> #path::#variant)
    }

    /// Matches every event of `variant`. It keeps the user's kind of brackets, so that rustc
    /// says the same of a misspelt name here and in the full pattern, and so says it once.
    pub fn any_of(&self, variant: &Variant) -> TokenStream {
        let span = generated_at(variant.name.span());
        if variant.is_tuple {
            let path = self.tuple_path_to(&variant.name);
            quote::quote_spanned!(span=> #path(..))
        } else {
            let path = self.path_to(&variant.name);
            quote::quote_spanned!(span=> #path { .. })
        }
    }
}

impl Resolver<'_> {
    pub(super) fn require_events(&mut self, span: Span) -> Option<()> {
        if self.chart.header.events.is_some() {
            return Some(());
        }
        if !std::mem::replace(&mut self.reported_missing_events, true) {
            let message = format!(
                "`{}` has no events: add `events Event;` for your own enum, or `events Event {{ .. }}` to declare one",
                self.chart.header.name
            );
            self.diagnostics.error(span, message);
        }
        None
    }

    /// The path of the event called `name`, or `None` if it is unknown or disabled. Only rustc
    /// can check the names of an enum that is declared elsewhere.
    pub(super) fn variant_path(&mut self, name: &Ident) -> Option<TokenStream> {
        self.require_events(name.span())?;
        let events = self.chart.header.events.as_ref()?;
        if events.has(name) == Some(false) {
            let known = events.names()?;
            let hint = did_you_mean(&plain(name), &known.variants);
            self.diagnostics
                .error(name.span(), format!("`{}` has no event called `{name}`{hint}", known.name));
            return None;
        }
        let Some(declared) = &events.declaration else {
            return Some(events.path_to(name));
        };
        let mut named = declared.variants.iter().filter(|variant| same_name(&variant.name, name));
        let path = named.any(|variant| !variant.attributes.disabled).then(|| events.path_to(name));
        self.chart.header.has_disabled_parts |= path.is_none();
        path
    }

    /// Reports an event that `inner` uses and this chart lacks, and takes from `inner` what would add errors.
    pub(super) fn require_events_of(&mut self, inner: &mut Chart, span: Span) -> Option<()> {
        let header = &mut self.chart.header;
        let known = header.events.as_ref()?.names()?;
        let heard = inner.transitions().flat_map(Transition::cases).flatten().map(|variant| &variant.name);
        let needs = inner.calls().map(|call| &call.needs);
        let made = needs.flat_map(|needs| [&needs.raises, &needs.emits, &needs.sends]).flatten().flatten();
        let missing = heard.chain(made).find(|name| !known.variants.contains(&plain(name)))?;
        let message = format!(
            "`{0}` uses the event `{missing}`, but the events of `{1}` are `{2}`, which lacks it: give both charts the same events",
            inner.header.name, header.name, known.name
        );
        let unknown = self.diagnostics.unknown_type(syn::Error::new(span, message));
        for state in &mut inner.states {
            state.transitions.retain(|transition| transition.cases().is_empty());
        }
        inner.for_each_call(&mut |call| call.owner = unknown.clone());
        header.has_disabled_parts = true;
        Some(())
    }

    /// Drops the alternatives whose event does not exist, and gives the rest as a Rust pattern.
    pub(super) fn pattern(&mut self, pattern: &mut Pattern, span: Span) -> Option<TokenStream> {
        self.require_events(span)?;
        let mut cases = Vec::new();
        pattern.alternatives.retain(|alternative| {
            let case = match &alternative.variant {
                None => Some(quote!(_)),
                Some(variant) => self.variant_path(&variant.name).map(|path| match &variant.payload {
                    Some(payload) if payload.delimiter() == Delimiter::Parenthesis => {
                        let path = self
                            .chart
                            .header
                            .events
                            .as_ref()
                            .map(|events| events.tuple_path_to(&variant.name));
                        quote!(#path #payload)
                    }
                    Some(payload) => quote!(#path #payload),
                    None => quote!(#path { .. }),
                }),
            };
            let aliases = &alternative.aliases;
            cases.extend(case.as_ref().map(|case| quote!(#(#aliases @)* #case)));
            case.is_some()
        });
        (!cases.is_empty()).then(|| quote!(#(#cases)|*))
    }
}
