//! The rules that translate between an NPC's events and a component's.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;

use crate::syntax::tokens::list;

/// `mapping NAME for EVENTS { .. }`
pub struct Mapping {
    pub name: Ident,
    /// The component's event enum. If `None`, the component uses the NPC's enum, and unmatched events pass unchanged.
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
    /// Whether this pattern may fail to match some payloads of its variant.
    pub fn is_refutable(&self) -> bool {
        names_a_value(self.payload.to_token_stream())
    }
}

/// Whether `pattern` contains a literal, or a capitalised name such as `None` or `LIMIT`, which is taken for a
/// constant.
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
