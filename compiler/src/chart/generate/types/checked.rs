//! Gathers the checks that only rustc can make into one type alias, so that each mistake gives one error.
//!
//! ```text
//! type __DoorEventTuple = <[Event; { /* a use of each tuple variant */ 1 }] as IntoIterator>::Item;
//! ```
//!
//! The alias normally means just `Event`. If the block has an error, rustc gives the alias its error type, which fits
//! everywhere, and reports nothing at the many places that use it.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::GenericParam;
use walkon_model::Store;

use crate::chart::generate::unit::Unit;
use crate::chart::tree::Events;
use crate::syntax::host::in_editor;
use crate::syntax::table::{Table, borrowed};
use crate::syntax::tokens::{Append, generated_at, mentions, plain};

/// Type aliases for an event enum that is declared elsewhere.
pub fn event_aliases(unit: &Unit) -> TokenStream {
    let Some(events @ Events { alias: Some(alias), ty, .. }) = &unit.header.events else { return quote!() };
    let mut paths = Table::default();
    for variant in unit.chart.heard_variants() {
        if variant.is_tuple && !paths.contains(variant.name.plain()) {
            paths.add(variant.name.plain(), events.path_to(&unit.rust.ident(&variant.name)));
        }
    }
    let (paths, tuple_alias) = (paths.values(), events.tuple_alias());
    let checks = quote!(let _ = |event: &#alias| match event { #(#paths(..) => {})* _ => {} };);
    let checked =
        if paths.is_empty() || in_editor() { quote!(#alias) } else { checked(&quote!(#alias), checks) };
    quote!(type #alias = #ty; type #tuple_alias = #checked;)
}

/// An alias for the types of the machine's fields, and its name, if a base or a sub-chart lacks
/// one of this chart's derives. The user may still have implemented the trait by hand.
pub fn derive_check(unit: &Unit) -> Option<(TokenStream, Ident)> {
    // One store is checked for each chart: its last, since if any is a hidden type, which the user cannot implement a
    // trait for, that one is.
    let mut stores = Table::default();
    for store in &unit.chart.stores[1..] {
        let is_used = |parameter: &GenericParam| {
            let name = match parameter {
                GenericParam::Lifetime(parameter) => &parameter.lifetime.ident,
                GenericParam::Type(parameter) => &parameter.ident,
                GenericParam::Const(parameter) => &parameter.ident,
            };
            mentions(unit.rust.ty(store.ty).clone(), name)
        };
        // The length of an array cannot use generic parameters.
        if !unit.header.generics.params.iter().any(is_used) {
            stores.set(store.origin.plain(), store);
        }
    }
    let mut checks = TokenStream::new();
    stores.values().iter().for_each(|store| checks.add(require_derives(unit, store)));
    if checks.is_empty() || in_editor() {
        return None;
    }
    let (name, checked) =
        (unit.header.hidden_type("Checked", unit.header.name.span()), checked(&quote!(__Field), checks));
    Some((quote!(type #name<__Field> = #checked;), name))
}

fn require_derives(unit: &Unit, store: &Store) -> TokenStream {
    let (mut lacking, mut bounds) = (unit.header.attributes.structural_derives(), Vec::new());
    lacking.retain(|name| !store.derives.contains(name));
    if lacking.is_empty() {
        return quote!();
    }
    for name in borrowed(&lacking) {
        bounds.push(match name {
            "Clone" => quote!(::core::clone::Clone),
            "Copy" => quote!(::core::marker::Copy),
            "Debug" => quote!(::core::fmt::Debug),
            "Eq" => quote!(::core::cmp::Eq),
            "Hash" => quote!(::core::hash::Hash),
            _ => quote!(::core::cmp::PartialEq),
        });
    }
    let (outer, inner, list) =
        (plain(&unit.header.name), store.origin.plain(), borrowed(&lacking).join(", "));
    let message = format!("`{outer}` derives `{list}`, but `{inner}`, which it is built from, does not");
    let label = format!("add `#[derive({list})]` to `{inner}`");
    let (ty, span) = (unit.rust.ty(store.ty), generated_at(unit.rust.span(store.origin.site)));
    quote_spanned!(span=> {
        #[diagnostic::on_unimplemented(message = #message, label = #label)]
        trait __Derives { const CHECK: () = (); }
        #[diagnostic::do_not_recommend]
        impl<__Store: #(#bounds)+*> __Derives for __Store {}
        type __Checked = #ty;
        let () = <__Checked as __Derives>::CHECK;
    })
}

/// `ty`, unless rustc finds an error in the statements `checks`.
fn checked(ty: &TokenStream, checks: TokenStream) -> TokenStream {
    quote!(<[#ty; { #checks 1 }] as ::core::iter::IntoIterator>::Item)
}
