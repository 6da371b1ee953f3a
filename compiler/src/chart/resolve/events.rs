//! Resolves the names of events, in patterns and in `raise!` and `emit!`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::quote;
use walkon_model::suggest::did_you_mean;
use walkon_model::{ANY_EVENT, Chart};

use super::resolver::Resolver;
use super::uses;
use crate::chart::tree::Pattern;
use crate::syntax::table::borrowed;
use crate::syntax::tokens::{plain, same_name};

/// Fails if the chart has no events, which is reported once.
pub fn require(resolver: &mut Resolver, span: Span) -> Option<()> {
    if resolver.header.events.is_some() {
        return Some(());
    }
    if !std::mem::replace(&mut resolver.has_reported_missing_events, true) {
        let message = format!(
            "`{}` has no events: add `events Event;` for your own enum, or `events Event {{ .. }}` to declare one",
            resolver.header.name
        );
        resolver.diagnostics.error(span, message);
    }
    None
}

/// The path of the event called `name`, or `None` if it is unknown or disabled. Only rustc can
/// check the names of an enum that is declared elsewhere.
pub fn variant_path(resolver: &mut Resolver, name: &Ident) -> Option<TokenStream> {
    require(resolver, name.span())?;
    uses::event(resolver, name);
    let events = resolver.header.events.as_ref()?;
    if events.has(name) == Some(false) {
        let known = events.names()?;
        let hint = did_you_mean(&plain(name), &borrowed(&known.variants));
        return resolver.refuse(name.span(), &format!("`{}` has no event called `{name}`{hint}", known.name));
    }
    if let Some(declared) = &events.declaration
        && !declared
            .variants
            .iter()
            .any(|variant| same_name(&variant.name, name) && !variant.attributes.disabled)
    {
        resolver.header.has_disabled_parts = true;
        return None;
    }
    Some(events.path_to(name))
}

/// Drops the alternatives whose event does not exist, and gives the rest as a Rust pattern.
pub fn pattern(resolver: &mut Resolver, pattern: &mut Pattern, span: Span) -> Option<TokenStream> {
    require(resolver, span)?;
    let mut cases = Vec::new();
    for alternative in std::mem::take(&mut pattern.alternatives) {
        let case = match &alternative.variant {
            None => quote!(_),
            Some(variant) => match (variant_path(resolver, &variant.name), &variant.payload) {
                (None, _) => continue,
                (Some(_), Some(payload)) if payload.delimiter() == Delimiter::Parenthesis => {
                    let path = resolver.header.events.as_ref()?.tuple_path_to(&variant.name);
                    quote!(#path #payload)
                }
                (Some(path), Some(payload)) => quote!(#path #payload),
                (Some(path), None) => quote!(#path { .. }),
            },
        };
        let aliases = &alternative.aliases;
        cases.push(quote!(#(#aliases @)* #case));
        pattern.alternatives.push(alternative);
    }
    (!cases.is_empty()).then(|| quote!(#(#cases)|*))
}

/// Reports an event that the chart `inner` uses and this one lacks, and removes the parts of `inner` that would cause
/// further errors.
pub fn require_those_of(resolver: &mut Resolver, inner: &mut Chart, span: Span) -> Option<()> {
    let known = resolver.header.events.as_ref()?.names()?;
    let mut used = Vec::new();
    inner.heard_variants().iter().for_each(|variant| used.push(variant.name.plain()));
    for call in inner.calls() {
        for made in [&call.needs.raises, &call.needs.emits, &call.needs.sends] {
            used.append(&mut borrowed(made));
        }
    }
    let variants = borrowed(&known.variants);
    let missing = used.iter().find(|&name| *name != ANY_EVENT && !variants.contains(name))?;
    let message = format!(
        "`{}` uses the event `{missing}`, but the events of `{}` are `{}`, which lacks it: give both charts the same events",
        inner.name(),
        resolver.header.name,
        known.name
    );
    let unknown = resolver.rust.add_type(resolver.diagnostics.unknown_type(syn::Error::new(span, message)));
    for state in &mut inner.states {
        state.transitions.retain(|transition| transition.cases().is_empty());
    }
    inner.for_each_call(&mut |call| call.owner = unknown);
    resolver.header.has_disabled_parts = true;
    Some(())
}
