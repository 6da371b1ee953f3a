//! The event enum, where the chart declares it.

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use crate::syntax::attributes::is_structural;
use crate::syntax::saves::is_serde;
use crate::syntax::tokens::generated;

impl Generator<'_> {
    pub(super) fn event_enum(&self) -> Option<TokenStream> {
        let header = &self.chart.header;
        let events = header.events.as_ref()?;
        let declared = events.declaration.as_ref()?;
        let enabled = || declared.variants.iter().filter(|variant| !variant.attributes.disabled);
        let variants = enabled().map(|variant| {
            let (name, rest) = (generated(&variant.name), &variant.rest);
            let docs = variant.attributes.docs_or(&format!("The `{name}` event."));
            let others = variant.attributes.others();
            quote!(#docs #others #name #rest)
        });
        let attributes = &declared.attributes;
        // A machine that stores events can derive only what they do.
        let stores_events = !self.backlogs().is_empty();
        let inherited =
            |is_needed: fn(&str) -> bool| header.attributes.derive(|name| stores_events && is_needed(name));
        let derives = if !attributes.derives.is_empty() {
            attributes.derive(|_| true)
        } else if enabled().any(|variant| variant.has_payload) {
            let clone = stores_events.then(|| quote!(#[derive(::core::clone::Clone)]));
            let others = inherited(|name| (is_structural(name) && name != "Clone") || is_serde(name));
            quote!(#clone #others)
        } else {
            TokenStream::from_iter([plain_derives(), inherited(is_serde)])
        };
        let docs = attributes.docs_or(&format!("The events of `{}`.", header.name));
        let (others, visibility, name) = (attributes.others(), &header.visibility, generated(&declared.name));
        let is_saved = [attributes, &header.attributes].iter().any(|own| own.derived("Serialize").is_some());
        let private = &self.private;
        let mark =
            is_saved.then(|| quote!(#[automatically_derived] impl #private::DeclaredEvents for #name {}));
        Some(quote!(#docs #derives #others #visibility enum #name { #(#variants),* } #mark))
    }
}

/// What any type without user data can derive.
pub fn plain_derives() -> TokenStream {
    quote! {
        #[derive(
            ::core::clone::Clone,
            ::core::marker::Copy,
            ::core::fmt::Debug,
            ::core::cmp::PartialEq,
            ::core::cmp::Eq,
            ::core::hash::Hash,
        )]
    }
}
