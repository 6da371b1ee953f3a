//! Carries a chart's structure to the charts that are built from it, in any module or crate.
//!
//! Beside each chart stands a `macro_rules!` of the same name, which holds the chart's
//! [`model`](super::model) as text. A chart that needs another expands to a call of that macro,
//! which calls `statechart!` again with the text added. The user's Rust is never carried: it stays
//! in the base's functions, and its types are named through the base's `Part` implementations.

mod codec;
mod structure;

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::Visibility;

use super::model::Chart;
use super::tree::Base;
use crate::syntax::tokens::{generated, plain};
use codec::{Carry, Reader, Writer};

/// The carrier macro of `chart`, and the types that its text refers to.
pub fn carrier(chart: &Chart, walkon: &TokenStream) -> TokenStream {
    let (header, machine) = (&chart.header, chart.machine_type());
    let mut writer = Writer::new(&machine);
    chart.write(&mut writer);
    let (text, types) = writer.finish();

    let (parameters, _, bounds) = header.generics.split_for_impl();
    let parts = types.iter().enumerate().skip(1).map(|(index, ty)| {
        quote! {
            #[automatically_derived]
            impl #parameters #walkon::__private::Part<#index> for #machine #bounds { type Type = #ty; }
        }
    });

    // Exported macros share one namespace in a crate, and only the call site tells twins apart.
    let mut hasher = DefaultHasher::new();
    (format!("{:?}", Span::call_site()), &text).hash(&mut hasher);
    let unique = format_ident!("__walkon_{}_{:016x}", plain(&header.name), hasher.finish());
    let (visibility, name) = (&header.visibility, generated(&header.name));
    let export = matches!(visibility, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    quote! {
        #(#parts)*

        #[doc(hidden)]
        #export
        macro_rules! #unique {
            ({ $($call:tt)* } { $($head:tt)* } $($chart:tt)*) => {
                $($call)* { $($head)* #[walkon_carried(#text)] $($chart)* }
            };
        }

        #[doc(hidden)]
        #visibility use #unique as #name;
    }
}

/// Asks `base` for its structure, and then compiles `chart` again.
pub fn request(base: &Base, chart: &TokenStream, walkon: &TokenStream) -> TokenStream {
    let carrier = &base.macro_path;
    quote!(#carrier! { { #walkon::__private::statechart! } { #walkon [] } #chart })
}

/// The model that `base` has sent, with every span at the place that names it.
pub fn open(base: &Base, text: &str, walkon: &TokenStream) -> syn::Result<Chart> {
    let ty = &base.ty;
    let part =
        |index| if index == 0 { ty.clone() } else { quote!(<#ty as #walkon::__private::Part<#index>>::Type) };
    let chart = Chart::read(&mut Reader::new(text, base.span, &part)).map(|mut chart| {
        chart.renumber();
        chart
    });
    chart.ok_or_else(|| syn::Error::new(base.span, "this chart was compiled by another version of walkon"))
}
