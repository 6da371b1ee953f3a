//! Generates the function of a guard that binds variables. It returns the rest of its transition as a closure, whose
//! type forbids capturing anything that the guard has borrowed:
//!
//! ```text
//! pub fn __guard_Watch_3e9a<'a, __Effects: Effects<Event>>(cx: &'a Cx, event: &'a Event)
//!     -> Option<impl FnOnce(&mut Cx, &Event, &mut __Effects, Option<&mut Option<__Guard_HideArguments>>) + use<__Effects>>
//! ```

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};
use syn::{GenericParam, Lifetime};

use crate::chart::generate::unit::Unit;
use crate::chart::rust::{Closure, Function, Output, closure_parameters, output_parameter};
use crate::syntax::tokens::{Append, generated_at, is_word, list, regroup, stream};

/// The parts of a function that differ if it returns a closure.
pub struct Signature {
    pub generics: TokenStream,
    pub parameters: Vec<TokenStream>,
    pub output: TokenStream,
    pub body: TokenStream,
}

/// Makes `guard` return `closure`, which takes `parameters`. Each parameter is `name: Type`.
pub fn return_closure(
    unit: &Unit,
    function: &Function,
    closure: &Closure,
    mut parameters: Vec<TokenStream>,
    guard: &mut Signature,
) {
    for (index, output) in closure.outputs.iter().enumerate() {
        if let Output::Arguments(Some(ty)) = output {
            let (name, ty) = (output_parameter(index), unit.rust.ty(*ty));
            parameters.push(quote!(#name: ::core::option::Option<&mut ::core::option::Option<#ty>>));
        }
    }
    let (mut captured, mut generics) = (captured(unit, function), TokenStream::new());
    let (mut types, mut declared) = (Vec::new(), TokenStream::new());
    for parameter in parameters {
        let tokens = list(parameter);
        let (name, mut ty) = (&tokens[0], stream(&tokens[2..]));
        // A closure cannot be generic, so the guard is generic in its place.
        if let [_, _, _, _, word, bound @ ..] = &tokens[..]
            && is_word(word, &["impl"])
        {
            let (generic, bound) = (format_ident!("__Type{}", types.len()), stream(bound));
            generics.add(quote!(#generic: #bound,));
            captured.add(quote!(#generic,));
            ty = quote!(&mut #generic);
        }
        declared.add(quote!(#name: #ty,));
        types.push(ty);
    }

    // rustc names this lifetime if a binding borrows.
    let span = generated_at(function.span);
    let borrow = Lifetime::new("'a_guard_binds_only_owned_values", span);
    for parameter in &mut guard.parameters {
        if let [name, colon, TokenTree::Punct(and), ty @ ..] = &list(parameter.clone())[..]
            && and.as_char() == '&'
        {
            let ty = stream(ty);
            *parameter = quote!(#name #colon #and #borrow #ty);
        }
    }
    let own = &guard.generics;
    guard.generics = quote!(#borrow, #own #generics);
    // At the user's token, rustc would suggest adding the lifetime there.
    let captures = quote!(use<#captured>);
    guard.output =
        quote_spanned!(span=> -> ::core::option::Option<impl ::core::ops::FnOnce(#(#types),*) + #captures>);
    guard.body = replace(guard.body.clone(), &closure_parameters(), &declared);
}

/// The generic parameters of the chart and its context, lifetimes first.
fn captured(unit: &Unit, function: &Function) -> TokenStream {
    let (mut lifetimes, mut others) = (TokenStream::new(), TokenStream::new());
    for parameter in &unit.header.generics.params {
        match parameter {
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => lifetimes.add(quote!(#lifetime,)),
            GenericParam::Type(syn::TypeParam { ident, .. })
            | GenericParam::Const(syn::ConstParam { ident, .. }) => others.add(quote!(#ident,)),
        }
    }
    if function.has_context {
        let context = &unit.context;
        let (own, parameter) = (&context.lifetimes, context.parameter.as_ref().map(|_| &context.ty));
        lifetimes.add(quote!(#(#own,)*));
        others.add(parameter.map(|name| quote!(#name,)).unwrap_or_default());
    }
    quote!(#lifetimes #others)
}

fn replace(code: TokenStream, marker: &Ident, with: &TokenStream) -> TokenStream {
    let mut output = TokenStream::new();
    for token in code {
        match &token {
            TokenTree::Ident(word) if word == marker => output.add(with.clone()),
            TokenTree::Group(group) => output.add_tree(regroup(group, replace(group.stream(), marker, with))),
            _ => output.add_tree(token),
        }
    }
    output
}
