//! The names of events, in patterns and in `raise!` and `emit!`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::Resolver;
use crate::chart::model::Variant;
use crate::chart::tree::{Events, Pattern};
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::{generated_at, located_at, plain};

impl Events {
    /// `Event::Hit`, with all of it at the user's `Hit` so that rustc's messages point there.
    pub fn path_to(&self, variant: &Ident) -> TokenStream {
        let path = located_at(self.path.clone(), variant.span());
        quote::quote_spanned!(variant.span()=> #path::#variant)
    }

    /// Matches every event of `variant`. It keeps the user's kind of brackets, so that rustc
    /// says the same of a misspelt name here and in the full pattern, and so says it once.
    pub fn any_of(&self, variant: &Variant) -> TokenStream {
        let path = self.path_to(&variant.name);
        let span = generated_at(variant.name.span());
        if variant.is_tuple {
            quote::quote_spanned!(span=> #path(..))
        } else {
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
        let Some(declared) = &events.declaration else {
            return Some(events.path_to(name));
        };
        let mut named =
            declared.variants.iter().filter(|variant| plain(&variant.name) == plain(name)).peekable();
        if named.peek().is_none() {
            let hint =
                did_you_mean(&plain(name), declared.variants.iter().map(|variant| plain(&variant.name)));
            let message = format!("`{}` has no event called `{name}`{hint}", declared.name);
            self.diagnostics.error(name.span(), message);
            return None;
        }
        let path = named.any(|variant| !variant.attributes.disabled).then(|| events.path_to(name));
        self.chart.header.has_disabled_parts |= path.is_none();
        path
    }

    /// Drops the alternatives whose event does not exist, and gives the rest as a Rust pattern.
    pub(super) fn pattern(&mut self, pattern: &mut Pattern, span: Span) -> Option<TokenStream> {
        self.require_events(span)?;
        let mut cases = Vec::new();
        pattern.alternatives.retain(|alternative| {
            let case = match &alternative.variant {
                None => Some(quote!(_)),
                Some(variant) => self.variant_path(&variant.name).map(|path| match &variant.payload {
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
