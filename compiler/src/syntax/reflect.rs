//! `#[derive(Reflect)]` on a chart or an NPC. Bevy's derive sees an opaque value, and this reaches inside it:
//!
//! ```text
//! fn __walker<V: ?Sized>() -> Option<Walker<Self, V>> {
//!     walker_if_asked::<Self, dyn Reflect, V>(|machine, visit| { visit(Label::new("", "prey"), &mut machine.data.prey); })
//! }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Error, Result};

use super::attributes::Attributes;
use super::host::in_editor;
use super::tokens::generated_at;

/// Takes `#[reflect(ignore)]` from the attributes of `what`.
pub fn is_reflected(attributes: &mut Attributes, what: &str) -> Result<bool> {
    match attributes.take("reflect").transpose()? {
        Some(options) if options.stream().to_string() != "ignore" => {
            Err(Error::new(options.span(), format!("{what} takes only `#[reflect(ignore)]`")))
        }
        options => Ok(options.is_none()),
    }
}

/// The user's path to the trait, unless they have said that the machine is opaque, and so not to be looked into.
pub fn reflect_trait(attributes: &Attributes) -> Option<&TokenStream> {
    attributes
        .derived("Reflect")
        .filter(|_| !attributes.has_option("reflect", "opaque"))
        .map(|derive| &derive.path)
}

/// `#[reflect(opaque)]` for the machine's struct, whose other fields are private to walkon.
pub fn opaque(attributes: &Attributes) -> Option<TokenStream> {
    reflect_trait(attributes).map(|_| quote!(#[reflect(opaque)]))
}

/// Shows `visit` the value at `place`. A type without `Reflect` is an error at `span`.
pub fn visit(
    walkon: &TokenStream,
    (state, name): (&str, &str),
    place: TokenStream,
    span: Span,
) -> TokenStream {
    let mut value = TokenStream::new();
    for mut token in quote!(&mut #place) {
        token.set_span(generated_at(span));
        value.extend([token]);
    }
    let label = quote!(#walkon::__private::Label::new(#state, #name));
    quote_spanned!(generated_at(span)=> __visit(#label, #value);)
}

/// The item of `Machine`. `body` has `__machine` and `__visit`.
pub fn walker(
    walkon: &TokenStream,
    attributes: &Attributes,
    body: &dyn Fn(&TokenStream) -> TokenStream,
) -> TokenStream {
    let Some(reflect) = reflect_trait(attributes).filter(|_| !in_editor()) else { return TokenStream::new() };
    let (private, body) = (quote!(#walkon::__private), body(reflect));
    quote! {
        fn __walker<__Value: ?::core::marker::Sized + 'static>() -> ::core::option::Option<#private::Walker<Self, __Value>>
        where
            Self: 'static,
        {
            #private::walker_if_asked::<Self, dyn #reflect, __Value>(|__machine, __visit| { #body })
        }
    }
}
