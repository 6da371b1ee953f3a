//! Evaluates `#[cfg(..)]`, which rustc leaves alone inside a macro's input.
//!
//! A macro cannot ask whether a condition holds. So it expands to two calls of itself, one under
//! the condition and one under its negation, each told the answer. Only one of them runs, and no
//! stage after the parser has to know about conditions.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::lists::List;
use super::tokens::list;

/// Each condition costs a level of rustc's limit of 128 nested expansions.
const MAX_CONDITIONS: usize = 64;

pub struct Conditions {
    /// `true` or `false` for each distinct condition, in order of first appearance.
    decided: Vec<bool>,
    seen: Vec<(String, TokenStream)>,
    /// Gives the answer for a condition that has not been decided.
    pub guess: fn(TokenStream) -> bool,
}

impl Conditions {
    pub fn new(decided: TokenStream) -> Self {
        Self {
            decided: list(decided).mapped(&|word| word.to_string() == "true"),
            seen: Vec::new(),
            guess: |_| true,
        }
    }

    /// Whether `condition` holds. If that is not known yet, this expansion is thrown away.
    pub fn holds(&mut self, condition: TokenStream) -> bool {
        let text = condition.to_string();
        let known = self.seen.iter().position(|(seen, _)| *seen == text);
        let index = known.unwrap_or_else(|| {
            self.seen.push((text, condition.clone()));
            self.seen.len() - 1
        });
        self.decided.get(index).copied().unwrap_or_else(|| (self.guess)(condition))
    }

    /// The two calls that decide the first open condition, if there is one.
    pub fn decide_next(&self, call: &dyn Fn(TokenStream) -> TokenStream) -> Option<TokenStream> {
        let (_, condition) = self.seen.get(self.decided.len())?;
        if self.decided.len() >= MAX_CONDITIONS {
            let span = condition.clone().into_iter().next();
            let span = span.map_or_else(Span::call_site, |token| token.span());
            let message =
                format!("one macro call can test at most {MAX_CONDITIONS} different `cfg` conditions");
            return Some(syn::Error::new(span, message).into_compile_error());
        }
        let decided = &self.decided;
        let (yes, no) = (quote!(#(#decided)* true), quote!(#(#decided)* false));
        let (yes, no) = (call(yes), call(no));
        Some(quote!(#[cfg(#condition)] #yes #[cfg(not(#condition))] #no))
    }
}
