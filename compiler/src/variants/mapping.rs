//! The rules that translate between an NPC's events and a component's.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

use crate::syntax::tokens::list;

/// `mapping NAME for EVENTS { .. }`
pub struct Mapping {
    pub name: Ident,
    /// The component's enum. Without one it renames the NPC's events, and lets the rest pass.
    pub events: Option<Type>,
    pub inward: Vec<Translation>,
    pub outward: Vec<Translation>,
}

/// `PATTERN if GUARD => EVENT`, with `None` for each `_`.
pub struct Translation {
    pub cases: Vec<Option<Event>>,
    pub guard: Option<TokenStream>,
    pub result: Option<Event>,
}

/// A variant with its payload, as a pattern or as an expression.
pub struct Event {
    pub name: Ident,
    pub payload: Option<Group>,
}

impl Event {
    /// Whether, as a pattern, it may turn some events of its variant away.
    pub fn is_refutable(&self) -> bool {
        names_a_value(self.payload.to_token_stream())
    }
}

/// By Rust's conventions `None` and `LIMIT` are values, and not new names.
fn names_a_value(pattern: TokenStream) -> bool {
    list(pattern).iter().any(|token| match token {
        TokenTree::Group(group) => names_a_value(group.stream()),
        TokenTree::Ident(word) => {
            word == "true" || word == "false" || word.to_string().starts_with(char::is_uppercase)
        }
        TokenTree::Literal(_) => true,
        TokenTree::Punct(_) => false,
    })
}
