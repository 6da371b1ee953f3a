//! Stands in for rustc: expands a macro call, and the calls of walkon that it expands to.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::quote;

pub use crate::Macro;
use crate::syntax::tokens::is_punct;

/// What the carrier macros in scope hold, by the name of their chart or rule.
#[derive(Default)]
pub struct Scope(BTreeMap<String, TokenStream>);

impl Scope {
    /// A scope with the charts and rules in `text`.
    pub fn with(text: &str) -> Self {
        let mut scope = Self::default();
        assert_eq!(scope.declare(text), [""; 0]);
        scope
    }

    /// Adds the charts and rules in `text`, and gives their errors.
    pub fn declare(&mut self, text: &str) -> Vec<String> {
        let output = self.expand(Macro::Statechart, lex(text));
        let tokens: Vec<_> = output.clone().into_iter().collect();
        let mut load = None;
        for window in tokens.windows(4) {
            if is_word(&window[0], "macro_rules") {
                load = carried(inside(&window[3]));
            } else if is_word(&window[0], "use")
                && let Some(load) = load.take()
            {
                self.0.insert(window[3].to_string(), load);
            }
        }
        messages(&output)
    }

    /// Every `#[cfg]` holds. A call of a carrier that is not in scope is left as it is.
    pub fn expand(&self, which: Macro, input: TokenStream) -> TokenStream {
        self.call(which, quote!(walkon [] #input))
    }

    fn call(&self, which: Macro, input: TokenStream) -> TokenStream {
        let output = crate::expand(which, input);
        let tokens: Vec<_> = output.clone().into_iter().collect();
        let mut calls = tokens.windows(3).filter(|call| is_punct(Some(&call[1]), '!'));
        let next = calls.find_map(|call| match call[0].to_string().as_str() {
            "statechart" | "variants" => Some(inside(&call[2])),
            name => {
                let (load, chart) = (self.0.get(name)?, inside(&call[2]).into_iter().skip(2));
                Some(quote!(walkon [] #[walkon_carried(#load)] #(#chart)*))
            }
        });
        next.map_or(output, |input| self.call(which, input))
    }
}

/// The content of the `walkon_carried(..)` in a carrier macro.
fn carried(tokens: TokenStream) -> Option<TokenStream> {
    let mut tokens = tokens.into_iter();
    while let Some(token) = tokens.next() {
        if is_word(&token, "walkon_carried") {
            return tokens.next().as_ref().map(inside);
        }
        if let Some(load) = carried(inside(&token)) {
            return Some(load);
        }
    }
    None
}

pub fn lex(text: &str) -> TokenStream {
    text.parse().unwrap()
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

pub fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Nothing, unless `token` is a group.
pub fn inside(token: &TokenTree) -> TokenStream {
    match token {
        TokenTree::Group(group) => group.stream(),
        _ => TokenStream::new(),
    }
}

/// The message of each `compile_error!`, and where it starts and ends.
pub fn errors(output: &TokenStream) -> Vec<(String, [Span; 2])> {
    let tokens: Vec<_> = output.clone().into_iter().collect();
    let calls = tokens.windows(3).filter(|call| is_word(&call[0], "compile_error"));
    let message = |body| syn::parse2::<syn::LitStr>(inside(body)).unwrap().value();
    let own = calls.map(|call| (message(&call[2]), [call[0].span(), call[2].span()]));
    own.chain(tokens.iter().flat_map(|token| errors(&inside(token)))).collect()
}

pub fn messages(output: &TokenStream) -> Vec<String> {
    errors(output).into_iter().map(|(message, _)| message).collect()
}

/// Whether `output` has a struct called `name`.
pub fn declares(output: &TokenStream, name: &str) -> bool {
    let tokens: Vec<_> = output.clone().into_iter().collect();
    tokens.windows(2).any(|pair| is_word(&pair[0], "struct") && is_word(&pair[1], name))
}
