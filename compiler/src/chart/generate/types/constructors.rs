//! The ways to make a machine and its data. Without parameters they are `new()` and `Default`, and with them:
//!
//! ```text
//! impl WalkData { pub fn new(to: Pos) -> Self { .. } }
//! impl Walk { pub fn new(to: Pos) -> Self { Self::with(WalkData::new(to)) } }
//! pub struct __Walk_Parameters<__0> { pub to: __0 }
//! impl Parameterised for Walk { type Parameters = __Walk_Parameters<Pos>; .. }
//! ```

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use walkon_model::{CHART_DATA, Stream};

use super::functions::CLIPPY_MAX_ARGUMENTS;
use crate::chart::generate::calls::call;
use crate::chart::generate::step::stores;
use crate::chart::generate::unit::Unit;
use crate::syntax::tokens::join;

pub fn constructors(unit: &Unit) -> TokenStream {
    let values = stores::fill(unit, CHART_DATA, &mut |field| match &field.value {
        Some(value) => call(unit, value, Stream::Steps),
        None => unit.rust.generated(&field.name).into_token_stream(),
    });
    match unit.chart[CHART_DATA].parameters().is_empty() {
        true => by_default(unit, &values),
        false => from_parameters(unit, &values),
    }
}

fn by_default(unit: &Unit, values: &TokenStream) -> TokenStream {
    let default = |ty, body: &TokenStream| {
        unit.trait_impl(
            quote!(::core::default::Default),
            ty,
            quote!(#[inline] fn default() -> Self { #body }),
        )
    };
    let new = quote! {
        /// A machine with the default data, not yet started.
        #[inline]
        #[must_use]
        pub fn new() -> Self {
            Self::with(::core::default::Default::default())
        }
    };
    join(&[
        default(unit.rust.ty(unit.chart[CHART_DATA].ty), values),
        default(&unit.machine, &quote!(Self::new())),
        unit.inherent_impl(new),
    ])
}

fn from_parameters(unit: &Unit, values: &TokenStream) -> TokenStream {
    let Unit { header, chart, rust, private, machine, .. } = unit;
    let (mut names, mut types, mut variables) = (Vec::new(), Vec::new(), Vec::new());
    for (index, parameter) in chart[CHART_DATA].parameters().iter().enumerate() {
        names.push(rust.generated(&parameter.name));
        types.push(parameter.ty.map(|ty| rust.ty(ty)));
        variables.push(format_ident!("__{index}"));
    }
    let long = (names.len() > CLIPPY_MAX_ARGUMENTS).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    let allows = header.attributes.allows();
    let new = quote!(#allows #long #[inline] #[must_use] pub fn new(#(#names: #types),*) -> Self);
    let (data, (generics, _, bounds)) = (rust.ty(chart[CHART_DATA].ty), header.generics.split_for_impl());
    // The struct has a type parameter for each field, so that it needs none of the chart's.
    let (visibility, given) = (&header.visibility, header.hidden_type("Parameters", Span::call_site()));
    let by_name = quote! {
        type Parameters = #given<#(#types),*>;

        #[inline]
        fn from_parameters(given: Self::Parameters) -> Self { Self::new(#(given.#names),*) }
    };
    let parameterised = unit.trait_impl(quote!(#private::npc::Parameterised), machine, by_name);
    quote! {
        impl #generics #data #bounds {
            /// These parameters, and the first value of all other data.
            #new { #values }
        }

        impl #generics #machine #bounds {
            /// A machine with these parameters, not yet started.
            #new { Self::with(<#data>::new(#(#names),*)) }
        }

        #[doc(hidden)]
        #visibility struct #given<#(#variables),*> { #(pub #names: #variables),* }
        #parameterised
    }
}
