//! Small pieces of generated Rust that every macro needs.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::tokens::Append;

/// A number that takes whichever integer type its place needs.
pub fn int(value: usize) -> TokenStream {
    Literal::usize_unsuffixed(value).into_token_stream()
}

pub fn some(value: TokenStream) -> TokenStream {
    quote!(::core::option::Option::Some(#value))
}

pub fn none() -> TokenStream {
    quote!(::core::option::Option::None)
}

/// `value` as an expression.
pub fn option(value: Option<TokenStream>) -> TokenStream {
    value.map_or_else(none, some)
}

/// `body`, run only if all `conditions` hold.
pub fn only_if(conditions: &[TokenStream], body: TokenStream) -> TokenStream {
    if conditions.is_empty() || body.is_empty() { body } else { quote!(if #(#conditions)&&* { #body }) }
}

/// The arms of a `match` that is a statement.
#[derive(Clone, Default)]
pub struct Arms(TokenStream);

impl Arms {
    /// An arm with nothing to do is left out.
    pub fn add(&mut self, pattern: TokenStream, body: TokenStream) {
        if !body.is_empty() {
            self.0.add(quote!(#pattern => { #body }));
        }
    }

    /// `match scrutinee { arms _ => {} }`, or nothing if there are no arms.
    pub fn over(self, scrutinee: TokenStream) -> TokenStream {
        let arms = self.0;
        if arms.is_empty() { arms } else { quote!(match #scrutinee { #arms _ => {} }) }
    }
}

/// What any type without user data can derive.
pub fn plain_derives() -> TokenStream {
    quote! {
        #[derive(
            ::core::clone::Clone,
            ::core::marker::Copy,
            ::core::fmt::Debug,
            ::core::cmp::PartialEq,
            ::core::cmp::Eq,
            ::core::hash::Hash,
        )]
    }
}
