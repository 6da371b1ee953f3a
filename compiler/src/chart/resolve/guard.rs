//! Refuses a `let` in a guard. A guard is a function of its own, so the action could not see what it binds.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Expr;

use super::Resolver;
use crate::syntax::cursor::is_keyword;
use crate::syntax::tokens::{collect_words, mentions};

impl Resolver<'_> {
    /// If `guard` has a `let`, an expression to put in its place, and the names that it would bind.
    pub(super) fn refuse_let(&mut self, guard: &TokenStream) -> Option<(TokenStream, Vec<Ident>)> {
        if !mentions(guard.clone(), &Ident::new("let", Span::call_site())) {
            return None;
        }
        let mut lets = Vec::new();
        match syn::parse2(guard.clone()) {
            Ok(condition) => find_lets(&condition, &mut lets),
            Err(_) => lets.extend(half_typed_let(guard.clone())),
        }
        let message = "a guard cannot use `let`: test with `matches!(value, PATTERN)` or \
                       `value.is_some_and(|x| ..)`, and bind the value in the action";
        let hole = self.hole(lets.first()?.0, message);
        let mut names = Vec::new();
        collect_words(lets.into_iter().map(|(_, pattern)| pattern).collect(), &mut names);
        names.retain(|name| {
            let name = name.to_string();
            !name.starts_with(char::is_uppercase) && !is_keyword(&name)
        });
        Some((hole, names))
    }
}

/// The place and pattern of each `let` that belongs to no `if` or block inside the guard.
fn find_lets(condition: &Expr, lets: &mut Vec<(Span, TokenStream)>) {
    match condition {
        Expr::Let(binding) => lets.push((binding.let_token.span, binding.pat.to_token_stream())),
        Expr::Binary(both) => {
            find_lets(&both.left, lets);
            find_lets(&both.right, lets);
        }
        Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => find_lets(expr, lets),
        _ => {}
    }
}

fn half_typed_let(guard: TokenStream) -> Option<(Span, TokenStream)> {
    let mut tokens = guard.into_iter();
    let is_word = |token: &TokenTree, word: &str| matches!(token, TokenTree::Ident(name) if name == word);
    let first = tokens.find(|token| is_word(token, "let") || is_word(token, "if"))?;
    let pattern = tokens.take_while(|token| token.to_string() != "=");
    is_word(&first, "let").then(|| (first.span(), quote!(#(#pattern)*)))
}
