//! The type on a `context` line, in the form that an `impl Step<..>` needs.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Lifetime, Result, Type, TypeParamBound};

use super::cursor::Cursor;
use super::diagnostics::Diagnostics;
use super::tokens::{Append, is_punct, regroup};

#[derive(Clone)]
pub struct ContextType {
    /// A name for each lifetime that the user left anonymous.
    pub lifetimes: Vec<Lifetime>,
    /// The type parameter with its bounds, if the context is not one fixed type.
    pub parameter: Option<TokenStream>,
    /// The type, in terms of those.
    pub ty: TokenStream,
}

impl ContextType {
    /// For a machine without a `context` line.
    pub fn any() -> Self {
        Self::bounded(Vec::new(), quote!(?::core::marker::Sized))
    }

    /// For a type without anonymous lifetimes.
    pub fn fixed(ty: TokenStream) -> Self {
        Self { lifetimes: Vec::new(), parameter: None, ty }
    }

    fn bounded(lifetimes: Vec<Lifetime>, bounds: TokenStream) -> Self {
        let name = Ident::new("__Context", Span::call_site());
        Self { lifetimes, parameter: Some(quote!(#name: #bounds)), ty: name.into_token_stream() }
    }

    /// `owner` is what the line is written in, for messages.
    pub fn parse(input: &mut Cursor, owner: &str, diagnostics: &mut Diagnostics) -> Result<Self> {
        let mut written = ungrouped(input.parse("the context's type")?);
        // With a lifetime, even `'_`, the reference is taken to be meant.
        if let Type::Reference(syn::TypeReference { and_token, lifetime: None, mutability, elem, .. }) =
            written
        {
            let (borrow, advice) = match mutability {
                Some(_) => ("&mut", ""),
                None => ("&", "; if the context is itself a reference, write `&'_`"),
            };
            let message = format!("drop the `{borrow}`: {owner} borrows its context on each call{advice}");
            diagnostics.push(syn::Error::new_spanned(quote!(#and_token #mutability), message));
            written = ungrouped(*elem);
        }
        let mut lifetimes = Vec::new();
        let mut named = |tokens| name_lifetimes(tokens, &mut lifetimes);
        let ty = match written {
            Type::ImplTrait(bounds) => {
                let bounds = named(bounds.bounds.into_token_stream());
                return Ok(Self::bounded(lifetimes, bounds));
            }
            Type::TraitObject(object) => {
                // Left alone, the object would have to be `'static`.
                let is_lifetime = |bound| matches!(bound, &TypeParamBound::Lifetime(_));
                let lifetime = (!object.bounds.iter().any(is_lifetime)).then(|| quote!(+ '_));
                named(quote!((#object #lifetime)))
            }
            other => named(other.into_token_stream()),
        };
        Ok(Self { lifetimes, parameter: None, ty })
    }

    /// What goes between the `<` and `>` of an `impl` or a function, with a trailing comma.
    pub fn generics(&self) -> TokenStream {
        let (lifetimes, parameter) = (&self.lifetimes, self.parameter.iter());
        quote!(#(#lifetimes,)* #(#parameter,)*)
    }
}

fn ungrouped(ty: Type) -> Type {
    match ty {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => {
            ungrouped(*elem)
        }
        other => other,
    }
}

/// Names each `'_` and each bare `&`, except in the signature of a function type.
fn name_lifetimes(tokens: TokenStream, lifetimes: &mut Vec<Lifetime>) -> TokenStream {
    fn fresh(lifetimes: &mut Vec<Lifetime>) -> TokenStream {
        let name = format!("'__context_{}", lifetimes.len());
        let lifetime = Lifetime::new(&name, Span::call_site());
        lifetimes.push(lifetime.clone());
        lifetime.into_token_stream()
    }
    let mut output = TokenStream::new();
    let mut tokens = tokens.into_iter().peekable();
    let mut after_fn = false;
    while let Some(token) = tokens.next() {
        let anonymous = matches!(tokens.peek(), Some(TokenTree::Ident(name)) if name == "_");
        match &token {
            TokenTree::Punct(punct) if punct.as_char() == '\'' && anonymous => {
                tokens.next();
                output.add(fresh(lifetimes));
            }
            TokenTree::Punct(punct) if punct.as_char() == '&' && !is_punct(tokens.peek(), '\'') => {
                output.add_tree(token.clone());
                output.add(fresh(lifetimes));
            }
            TokenTree::Group(group) if !after_fn => {
                output.add_tree(regroup(group, name_lifetimes(group.stream(), lifetimes)));
            }
            _ => output.add_tree(token.clone()),
        }
        after_fn = matches!(&token, TokenTree::Ident(word)
            if ["fn", "Fn", "FnMut", "FnOnce"].iter().any(|name| word == name));
    }
    output
}
