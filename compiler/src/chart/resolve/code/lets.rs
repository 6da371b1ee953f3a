//! Rewrites conditions that contain a `let` into plain `bool` expressions.

use proc_macro2::TokenStream;
use quote::quote;

use super::draft::Draft;
use super::rewrite::rewrite;
use crate::chart::resolve::resolver::Resolver;
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::let_chain::LetChain;

/// The condition `code` as a `bool` over the parameters of `draft`. What it binds stays inside it.
pub fn condition(resolver: &mut Resolver, draft: &mut Draft, code: &TokenStream) -> TokenStream {
    let code = rewrite(resolver, draft, code);
    as_bool(code, resolver.diagnostics)
}

/// Like `condition`, for code that has already been rewritten.
pub(super) fn as_bool(condition: TokenStream, diagnostics: &mut Diagnostics) -> TokenStream {
    match LetChain::parse(&condition) {
        Ok(None) => condition,
        Ok(Some(chain)) => chain.nest(quote!(true), &quote!(false)),
        Err(error) => diagnostics.unknown_value(error),
    }
}
