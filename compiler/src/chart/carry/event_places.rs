//! Keeps the spans of event names when a chart is imported, so that rustc reports a misspelt event once.
//!
//! Only rustc can check the variants of an enum that is declared elsewhere, and it checks them again in each chart that
//! is built from this one. With the same span the messages are identical, so rustc shows only one.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use walkon_model::{Chart, Trigger};

use crate::chart::rust::{Resolved, Rust};
use crate::chart::tree::Events;
use crate::syntax::cursor::Cursor;
use crate::syntax::table::Table;
use crate::syntax::tokens::plain;

/// The enum's name in quotes, and then the first mention of each event.
pub fn write(Resolved { header, chart, rust, .. }: &Resolved) -> Option<TokenStream> {
    let events = header.events.as_ref().filter(|events| events.declaration.is_none())?;
    let mut names = Table::default();
    for variant in chart.heard_variants() {
        names.add(variant.name.plain(), rust.ident(&variant.name).into_token_stream());
    }
    let (enum_name, names) = (enum_name(events), names.values());
    Some(quote!(#enum_name #(#names)*))
}

/// Restores the original spans of the events in `chart`. If the outer chart's `events` are another enum, the mistake is
/// in the outer chart, so the spans stay at `base`.
pub fn restore(chart: &mut Chart, input: &mut Cursor, base: Span, events: Option<&Events>, rust: &mut Rust) {
    let Ok(name) = input.parse::<syn::LitStr>("the enum's name") else { return };
    if events.is_some_and(|events| events.declaration.is_some() || enum_name(events) != name.value()) {
        return;
    }
    let mut sites = Table::default();
    while let Ok(name) = input.name("an event") {
        // `base` is the user's own token, while the name has been through the carrier macro.
        sites.add(&plain(&name), rust.site(base.located_at(name.span())));
    }
    for state in &mut chart.states {
        for transition in &mut state.transitions {
            let Trigger::Event(cases) = &mut transition.trigger else { continue };
            for case in cases {
                if let Some(variant) = case
                    && let Some(&site) = sites.get(variant.name.plain())
                {
                    variant.name.site = site;
                }
            }
        }
    }
}

/// The last segment of the enum's path, since two modules may reach the enum by different paths.
fn enum_name(events: &Events) -> String {
    let path = syn::parse2::<syn::Path>(events.ty.clone()).ok();
    path.and_then(|path| path.segments.last().map(|last| plain(&last.ident))).unwrap_or_default()
}
