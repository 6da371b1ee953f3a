//! Carries a chart's structure to the charts that are built from it, in any module or crate.
//!
//! Beside each chart stands a `macro_rules!` of the same name, which holds the chart's
//! [`model`](super::model) as text. A chart that needs another expands to a call of that macro,
//! which calls `statechart!` again with the text added. The user's Rust is never carried: it stays
//! in the base's functions, and its types are named through the base's `Part` implementations.

mod codec;
mod event_places;
mod structure;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::Visibility;

use super::model::Chart;
use super::parse;
use super::tree::{Base, Events, Rule, RuleDeclaration};
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::{call_site_hash, generated, plain, regroup};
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

    let places = event_places::write(chart);
    let carrier = carrier_macro(&header.name, &header.visibility, &text, quote!(#text #places));
    quote!(#(#parts)* #carrier)
}

/// The carrier macro of a rule, which holds its tokens: a rule's Rust is compiled in each chart.
pub fn rule_carrier(rule: &RuleDeclaration) -> TokenStream {
    let docs = rule.attributes.docs_or(&format!("The `{}` rule.", rule.name));
    let mut carrier = carrier_macro(
        &rule.name,
        &rule.visibility,
        &rule.tokens.to_string(),
        with_dollar_crate(rule.tokens.clone()),
    );
    let (visibility, name) = (&rule.visibility, generated(&rule.name));
    // rustdoc cannot show the macro, so a type stands for the rule.
    carrier.extend(quote!(#docs #visibility enum #name {}));
    carrier
}

fn carrier_macro(name: &Ident, visibility: &Visibility, text: &str, load: TokenStream) -> TokenStream {
    // Exported macros share one namespace in a crate, and only the call site tells twins apart.
    let unique = format_ident!("__walkon_{}_{}", plain(name), call_site_hash(text));
    // A macro cannot tell whether it is in a function, where rustc warns of any exported macro.
    let export = matches!(visibility, Visibility::Public(_))
        .then(|| quote!(#[macro_export] #[allow(non_local_definitions)]));
    let name = generated(name);
    quote! {
        #[doc(hidden)]
        #export
        macro_rules! #unique {
            ({ $($call:tt)* } { $($head:tt)* } $($chart:tt)*) => {
                $($call)* { $($head)* #[walkon_carried(#load)] $($chart)* }
            };
        }

        #[doc(hidden)]
        #visibility use #unique as #name;
    }
}

/// Makes `crate::` mean the rule's own crate, wherever the rule is applied.
fn with_dollar_crate(tokens: TokenStream) -> TokenStream {
    let each = tokens.into_iter().map(|token| match &token {
        TokenTree::Group(group) => regroup(group, with_dollar_crate(group.stream())).into(),
        TokenTree::Ident(word) if word == "crate" => quote::quote_spanned!(word.span()=> $crate),
        _ => token.into(),
    });
    each.collect()
}

/// Asks `base` for its structure, and then compiles `chart` again.
pub fn request(base: &Base, chart: &TokenStream, walkon: &TokenStream) -> TokenStream {
    let carrier = &base.macro_path;
    quote!(#carrier! { { #walkon::__private::statechart! } { #walkon [] } #chart })
}

/// What a carrier has sent.
pub enum Imported {
    Chart(Box<Chart>),
    Rule(Rule),
}

/// `events` are those of the chart that is built from `base`.
pub fn open(
    base: &Base,
    load: &TokenStream,
    events: Option<&Events>,
    walkon: &TokenStream,
) -> syn::Result<Imported> {
    let mut load = Cursor::new(load.clone(), base.span);
    let Ok(text) = load.parse::<syn::LitStr>("a chart") else {
        return parse::rule(&mut load).map(Imported::Rule);
    };
    let mut chart = open_chart(base, &text.value(), walkon)?;
    event_places::restore(&mut chart, &mut load, base.span, events);
    Ok(Imported::Chart(Box::new(chart)))
}

/// The model in `text`, with every span at the place that names `base`.
fn open_chart(base: &Base, text: &str, walkon: &TokenStream) -> syn::Result<Chart> {
    let ty = &base.ty;
    let part =
        |index| if index == 0 { ty.clone() } else { quote!(<#ty as #walkon::__private::Part<#index>>::Type) };
    let chart = Chart::read(&mut Reader::new(text, base.span, &part)).map(|mut chart| {
        chart.renumber();
        chart
    });
    chart.ok_or_else(|| syn::Error::new(base.span, "this chart was compiled by another version of walkon"))
}
