//! The event enum, where the chart declares it, and the one function that tells events apart:
//!
//! ```text
//! #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
//! pub enum Event { Push, Knock }
//! fn __classify(event: &Event) -> (usize, usize) { match event { Event::Push { .. } => (0, 0), _ => (1, 0) } }
//! ```

use proc_macro2::TokenStream;
use quote::quote;

use crate::chart::generate::fields::backlogs;
use crate::chart::generate::unit::Unit;
use crate::chart::tree::Events;
use crate::syntax::attributes::is_structural;
use crate::syntax::emit::{int, plain_derives};
use crate::syntax::reflect::reflect_trait;
use crate::syntax::saves::is_serde;
use crate::syntax::tokens::{Append, join};

pub fn event_enum(unit: &Unit) -> TokenStream {
    let header = unit.header;
    let Some(Events { declaration: Some(declared), .. }) = &header.events else { return quote!() };
    let (mut variants, mut has_payload) = (Vec::new(), false);
    for variant in &declared.variants {
        if !variant.attributes.disabled {
            let (name, rest, others) =
                (unit.rust.index.declared(&variant.name), &variant.rest, variant.attributes.others());
            let docs = variant.attributes.docs_or(&format!("The `{name}` event."));
            variants.push(quote!(#docs #others #name #rest));
            has_payload |= variant.has_payload;
        }
    }
    let attributes = &declared.attributes;
    // A machine that stores events can derive a trait only if the events do. With `Reflect`, the Bevy world around the
    // machine stores events too.
    let is_reflected = reflect_trait(&header.attributes).is_some();
    let stores_events = is_reflected || !backlogs(unit).is_empty();
    let inherited = |is_needed: fn(&str) -> bool| {
        if stores_events { header.attributes.derive(is_needed) } else { quote!() }
    };
    let derives = if !attributes.derives.is_empty() {
        attributes.derive(|_| true)
    } else if has_payload {
        let clone = if stores_events { quote!(#[derive(::core::clone::Clone)]) } else { quote!() };
        join(&[clone, inherited(|name| (is_structural(name) && name != "Clone") || is_serde(name))])
    } else {
        join(&[plain_derives(), inherited(is_serde)])
    };
    let reflect = (is_reflected && attributes.derives.is_empty())
        .then(|| header.attributes.derive(|name| name == "Reflect"));
    let docs = attributes.docs_or(&format!("The events of `{}`.", header.name));
    let (others, visibility, name) =
        (attributes.others(), &header.visibility, unit.rust.index.declared(&declared.name));
    let mut items = quote!(#docs #derives #reflect #others #visibility enum #name { #(#variants),* });
    if attributes.derived("Serialize").or(header.attributes.derived("Serialize")).is_some() {
        let private = &unit.private;
        items.add(quote!(#[automatically_derived] impl #private::DeclaredEvents for #name {}));
    }
    items
}

/// `__classify` gives the index of an event among the kinds, or else their count, and the only region
/// that reacts to it. One function names the variants, because rustc would report a misspelt one in each.
pub fn classifier(unit: &Unit) -> TokenStream {
    let (kinds, event, mut arms) = (&unit.lowered.event_kinds, &unit.event, TokenStream::new());
    let Some(events) = unit.header.events.as_ref().filter(|_| !kinds.is_empty()) else { return quote!() };
    for (index, kind) in kinds.iter().enumerate() {
        let pattern = match kind.variant {
            Some(variant) => events.any_of(&unit.rust.ident(&variant.name), variant.is_tuple),
            None => quote!(_),
        };
        let (index, region) = (int(index), int(unit.layout.only_region(&kind.candidates).unwrap_or(0)));
        arms.add(quote!(#pattern => (#index, #region),));
    }
    let unhandled = int(kinds.len());
    unit.inherent_impl(quote! {
        #[inline(always)]
        fn __classify(event: &#event) -> (::core::primitive::usize, ::core::primitive::usize) {
            match event { #arms _ => (#unhandled, 0) }
        }
    })
}
