//! Has rustc check in one place what only it can know, so that a mistake there is one error.
//!
//! ```text
//! type __DoorEventTuple = <[Event; { /* a use of each tuple variant */ 1 }] as IntoIterator>::Item;
//! ```
//!
//! Such an alias is just `Event`. But if the block has an error, it is a type that fits everywhere,
//! and rustc says nothing of the many places that use it.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::Generator;
use crate::chart::model::{ROOT, Store, Transition, Variant};
use crate::syntax::tokens::{generated_at, mentions, plain};

impl Generator<'_> {
    /// The other names of an event enum that is declared elsewhere.
    pub(super) fn event_aliases(&self) -> Option<TokenStream> {
        let events = self.chart.header.events.as_ref()?;
        let (alias, tuple_alias, ty) = (events.alias.as_ref()?, events.tuple_alias()?, &events.ty);
        let variants = self.chart.transitions().flat_map(Transition::cases).flatten();
        let mut patterns = BTreeMap::new();
        for Variant { name, .. } in variants.filter(|variant| variant.is_tuple) {
            let path = events.path_to(name);
            patterns.entry(plain(name)).or_insert_with(|| quote!(#path(..)));
        }
        let patterns = Vec::from_iter(patterns.values());
        let checks = quote!(let _ = |event: &#alias| match event { #(#patterns => {})* _ => {} };);
        let checked = if patterns.is_empty() { quote!(#alias) } else { checked(&quote!(#alias), checks) };
        Some(quote!(type #alias = #ty; type #tuple_alias = #checked;))
    }

    /// An alias for the types of the machine's fields, and its name, if a base or a sub-chart lacks
    /// one of this chart's derives. The user may still have implemented the trait by hand.
    pub(super) fn derive_check(&self) -> Option<(TokenStream, Ident)> {
        let (chart, generics) = (self.chart, &self.chart.header.generics);
        let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime.ident);
        let types = generics.type_params().map(|parameter| &parameter.ident);
        let constants = generics.const_params().map(|parameter| &parameter.ident);
        let parameters: Vec<_> = lifetimes.chain(types).chain(constants).collect();
        // The length of an array cannot use generic parameters.
        let is_concrete = |store: &&Store| !parameters.iter().any(|name| mentions(store.ty.clone(), name));
        // One store speaks for each chart. Its last is one that nobody can implement a trait for, if any is.
        let stores = chart.state_stores().map(|store| &chart[store]).filter(is_concrete);
        let stores: BTreeMap<_, _> = stores.map(|store| (plain(&store.origin), store)).collect();
        let checks: Vec<_> = stores.into_values().filter_map(|store| self.require_derives(store)).collect();
        if checks.is_empty() {
            return None;
        }
        let (name, checked) =
            (chart.hidden_type(ROOT, "Checked"), checked(&quote!(__Field), quote!(#(#checks)*)));
        Some((quote!(type #name<__Field> = #checked;), name))
    }

    fn require_derives(&self, store: &Store) -> Option<TokenStream> {
        let header = &self.chart.header;
        let lacking: Vec<_> =
            header.attributes.structural_derives().filter(|name| !store.derives.contains(name)).collect();
        if lacking.is_empty() {
            return None;
        }
        let bounds = lacking.iter().map(|name| match name.as_str() {
            "Clone" => quote!(::core::clone::Clone),
            "Copy" => quote!(::core::marker::Copy),
            "Debug" => quote!(::core::fmt::Debug),
            "Eq" => quote!(::core::cmp::Eq),
            "Hash" => quote!(::core::hash::Hash),
            _ => quote!(::core::cmp::PartialEq),
        });
        let (outer, inner, list) = (plain(&header.name), plain(&store.origin), lacking.join(", "));
        let message = format!("`{outer}` derives `{list}`, but `{inner}`, which it is built from, does not");
        let label = format!("add `#[derive({list})]` to `{inner}`");
        let (ty, span) = (&store.ty, generated_at(store.origin.span()));
        Some(quote_spanned!(span=> {
            #[diagnostic::on_unimplemented(message = #message, label = #label)]
            trait __Derives { const CHECK: () = (); }
            #[diagnostic::do_not_recommend]
            impl<__Store: #(#bounds)+*> __Derives for __Store {}
            type __Checked = #ty;
            let () = <__Checked as __Derives>::CHECK;
        }))
    }
}

/// `ty`, unless rustc finds an error in the statements `checks`.
fn checked(ty: &TokenStream, checks: TokenStream) -> TokenStream {
    quote!(<[#ty; { #checks 1 }] as ::core::iter::IntoIterator>::Item)
}
