//! Passes a chart's model to the charts that are built from it, in any module or crate.
//!
//! Each chart also generates a *carrier*: a `macro_rules!` of the same name, which holds the encoded model:
//!
//! ```text
//! macro_rules! __walkon_Door_5c1e { ({ $($call:tt)* } { $($head:tt)* } $($chart:tt)*) => { .. "5 0.1.0 .." .. } }
//! pub use __walkon_Door_5c1e as Door;
//! impl Part<1> for Door { type Type = u32; }
//! ```
//!
//! A chart that needs another expands to a call of that carrier, which calls `statechart!` again with the encoded model
//! added. The user's Rust is never copied: it stays in the base's functions, and its types are named through the base's
//! `Part` implementations.

mod event_places;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::Visibility;
use walkon_model::codec::decode;
use walkon_model::{MACHINE, TypeId};

use super::parse;
use super::resolve::Imported;
use super::rust::{Resolved, Rust};
use super::tree::{Base, Events, RuleDeclaration};
use crate::syntax::cursor::Cursor;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::{Append, call_site_hash, declared, generated, located_at, plain, regroup};

/// The tokens that a chart's carrier passes to the charts that are built from it.
pub fn load(resolved: &Resolved, encoded: &str) -> TokenStream {
    let places = event_places::write(resolved);
    quote!(#encoded #places)
}

/// The carrier macro of a chart, and the types that its model refers to.
pub fn carrier(resolved: &Resolved, encoded: &str, walkon: &TokenStream) -> TokenStream {
    let (Resolved { header, rust, .. }, mut items) = (resolved, TokenStream::new());
    let (machine, (parameters, _, bounds)) = (header.machine_type(), header.generics.split_for_impl());
    for &id in &rust.exported_types {
        let (number, ty) = (id.0, rust.ty(id));
        items.add(quote! {
            #[automatically_derived]
            impl #parameters #walkon::__private::Part<#number> for #machine #bounds { type Type = #ty; }
        });
    }
    items.add(carrier_macro(&header.name, &header.visibility, encoded, load(resolved, encoded)));
    items
}

/// The carrier macro of a rule, which holds its tokens: a rule's Rust is compiled in each chart.
pub fn rule_carrier(rule: &RuleDeclaration) -> TokenStream {
    let docs = rule.attributes.docs_or(&format!("The `{}` rule.", rule.name));
    let (visibility, name) = (&rule.visibility, declared(&rule.name));
    let carrier = carrier_macro(
        &rule.name,
        visibility,
        &rule.tokens.to_string(),
        with_dollar_crate(rule.tokens.clone()),
    );
    // rustdoc cannot show the macro, so a type stands for the rule.
    quote!(#carrier #docs #visibility enum #name {})
}

fn carrier_macro(name: &Ident, visibility: &Visibility, text: &str, load: TokenStream) -> TokenStream {
    // Exported macros share one namespace in a crate, and only the call site tells identical charts apart.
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
    let mut output = TokenStream::new();
    for token in tokens {
        match &token {
            TokenTree::Group(group) => output.add_tree(regroup(group, with_dollar_crate(group.stream()))),
            TokenTree::Ident(word) if word == "crate" => output.add(quote_spanned!(word.span()=> $crate)),
            _ => output.add_tree(token),
        }
    }
    output
}

/// A call of the carrier of `base`, which compiles `chart` again with the base's model added.
pub fn request(base: &Base, chart: &TokenStream, walkon: &TokenStream) -> TokenStream {
    let mut carrier = base.macro_path.clone();
    if in_editor() {
        // In an editor, going to the base's definition should find the type, and not the macro too.
        carrier = located_at(carrier, Span::call_site());
    }
    quote!(#carrier! { { #walkon::__private::statechart! } { #walkon [] } #chart })
}

/// Reads what the carrier of `base` has sent, and adds its sites and types to `rust`. `events` are
/// those of the chart that is built from it.
pub fn open(
    base: &Base,
    load: &TokenStream,
    events: Option<&Events>,
    rust: &mut Rust,
    walkon: &TokenStream,
) -> syn::Result<Imported> {
    let mut load = Cursor::new(load.clone(), base.span);
    let Ok(text) = load.parse::<syn::LitStr>("a chart") else {
        return Ok(Imported::Rule(Box::new(parse::rule(&mut load)?)));
    };
    let Some(mut chart) = decode(&text.value(), rust.import_site(base.span)) else {
        return Err(syn::Error::new(base.span, "this chart was compiled by another version of walkon"));
    };
    let (base_ty, mut known) = (&base.ty, Vec::<Option<TypeId>>::new());
    chart.for_each_type(&mut |id| {
        let number = id.0;
        known.resize(known.len().max(number + 1), None);
        *id = *known[number].get_or_insert_with(|| match *id {
            MACHINE => rust.add_type(base_ty.clone()),
            _ => rust.add_type(quote!(<#base_ty as #walkon::__private::Part<#number>>::Type)),
        });
    });
    event_places::restore(&mut chart, &mut load, base.span, events, rust);
    Ok(Imported::Chart(Box::new(chart)))
}
