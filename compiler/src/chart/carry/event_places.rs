//! Carries where a chart names the events of an enum that is declared elsewhere.
//!
//! Only rustc can check those names, and it does so again in each chart that is built from this one.
//! At the same place, a misspelt name gives the same message, which rustc shows once.

use std::collections::BTreeMap;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::chart::model::{Chart, Trigger};
use crate::chart::tree::Events;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::plain;

/// The enum's name in quotes, and then the first mention of each event.
pub fn write(chart: &Chart) -> Option<TokenStream> {
    let events = chart.header.events.as_ref().filter(|events| events.declaration.is_none())?;
    let mut names = BTreeMap::new();
    for variant in chart.transitions().flat_map(|transition| transition.cases()).flatten() {
        names.entry(plain(&variant.name)).or_insert(&variant.name);
    }
    let (enum_name, names) = (enum_name(events), names.values());
    Some(quote!(#enum_name #(#names)*))
}

/// Moves the events of `chart` back to their places. If the outer chart's `events` are another
/// enum, the mistake is in that chart, so they stay at `base`.
pub fn restore(chart: &mut Chart, places: &mut Cursor, base: Span, events: Option<&Events>) {
    let Ok(name) = places.parse::<syn::LitStr>("the enum's name") else { return };
    if events.is_some_and(|events| events.declaration.is_some() || enum_name(events) != name.value()) {
        return;
    }
    let names = std::iter::from_fn(|| places.name("an event").ok());
    let places: BTreeMap<_, _> = names.map(|name| (plain(&name), name.span())).collect();
    for transition in chart.states.iter_mut().flat_map(|state| &mut state.transitions) {
        let Trigger::Event(cases) = &mut transition.trigger else { continue };
        for variant in cases.iter_mut().flatten() {
            if let Some(&place) = places.get(&plain(&variant.name)) {
                // `base` is the user's own token, while `place` has been through the carrier macro.
                variant.name.set_span(base.located_at(place));
            }
        }
    }
}

/// The last word of its path, as two modules may reach it by different ones.
fn enum_name(events: &Events) -> String {
    let path = syn::parse2::<syn::Path>(events.ty.clone()).ok();
    path.and_then(|path| path.segments.last().map(|last| plain(&last.ident))).unwrap_or_default()
}
