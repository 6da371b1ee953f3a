//! Parsing helpers that the three macros share.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, DeriveInput, Error, Fields, Member, Meta, Type};

pub fn private() -> TokenStream {
    quote!(::walkon_export::__private)
}

/// An expression for the doc comment among `attributes`.
pub fn docs(attributes: &[Attribute]) -> TokenStream {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(line) if line.path.is_ident("doc") => Some(&line.value),
        _ => None,
    });
    quote!(::core::concat!(#(#lines, "\n"),*))
}

pub struct Field<'a> {
    pub member: Member,
    /// The field's name in the host language.
    pub name: String,
    pub docs: TokenStream,
    pub ty: &'a Type,
}

pub fn fields<'a>(all: &'a Fields) -> Vec<Field<'a>> {
    let name = |member: &Member| match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(_) if all.len() == 1 => "value".to_owned(),
        Member::Unnamed(place) => format!("value{}", place.index),
    };
    let field = |(field, member): (&'a syn::Field, Member)| {
        let syn::Field { attrs, ty, .. } = field;
        Field { name: name(&member), member, docs: docs(attrs), ty }
    };
    all.iter().zip(all.members()).map(field).collect()
}

pub fn refuse_generics(input: &DeriveInput) -> syn::Result<()> {
    match input.generics.params.first() {
        Some(first) => Err(Error::new_spanned(first, "a generic type cannot cross to another language")),
        None => Ok(()),
    }
}
