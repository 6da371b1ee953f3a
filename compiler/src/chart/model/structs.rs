//! The structs behind a chart's stores.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{Chart, Field, Store};
use crate::syntax::tokens::{generated, mentions};

impl Chart {
    pub fn declare_struct(
        &self,
        attributes: TokenStream,
        name: &Ident,
        fields: &[&Field],
        has_marker: bool,
    ) -> TokenStream {
        let (visibility, generics) = (&self.header.visibility, &self.header.generics);
        let fields = fields.iter().map(|field| {
            let (name, ty) = (generated(&field.name), &field.ty);
            let docs = field.attributes.docs_or(&format!("`self.{name}` in the chart."));
            quote!(#docs pub #name: #ty,)
        });
        let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime);
        let types = generics.type_params().map(|parameter| &parameter.ident);
        let marker = has_marker.then(|| {
            quote! {
                #[doc(hidden)]
                pub __marker: ::core::marker::PhantomData<fn() -> (#(&#lifetimes (),)* #(*const #types,)*)>,
            }
        });
        let bounds = &generics.where_clause;
        quote!(#attributes #visibility struct #name #generics #bounds { #(#fields)* #marker })
    }

    /// Whether `fields` leave one of the chart's generic parameters unused.
    pub fn needs_marker<'a>(&self, fields: impl Iterator<Item = &'a Field>) -> bool {
        let generics = &self.header.generics;
        let types: TokenStream = fields.filter_map(|field| field.ty.clone()).collect();
        let lifetimes = generics.lifetimes().map(|parameter| &parameter.lifetime.ident);
        let mut names = lifetimes.chain(generics.type_params().map(|parameter| &parameter.ident));
        names.any(|name| !mentions(types.clone(), name))
    }
}

impl Store {
    /// A value of `ty`, one of its structs. The alias lets `ty` be any type expression.
    pub fn literal(&self, ty: &TokenStream, fields: TokenStream, walkon: &TokenStream) -> TokenStream {
        let marker = self.has_marker.then(|| quote!(__marker: ::core::marker::PhantomData,));
        quote!(#walkon::__private::Same::<#ty> { #fields #marker })
    }
}
