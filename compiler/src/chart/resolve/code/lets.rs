//! Refuses a `let` in a guard. A guard is a function of its own, so the action could not see what it binds.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::Expr;

use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::{collect_words, mentions};

/// If `guard` has a `let`, an expression to put in its place, and the names that it would bind.
pub fn refuse_let(guard: &TokenStream, diagnostics: &mut Diagnostics) -> Option<(TokenStream, Vec<Ident>)> {
    if !mentions(guard.clone(), &Ident::new("let", Span::call_site())) {
        return None;
    }
    let (mut first, mut names) = (None, Vec::new());
    match syn::parse2(guard.clone()) {
        Ok(condition) => find_lets(&condition, &mut first, &mut names),
        Err(_) => {
            let mut input = Cursor::new(guard.clone(), Span::call_site());
            input.take_until(|next| next.is_word("let") || next.is_word("if"));
            first = input.eat_word("let");
            collect_words(input.take_until(|next| next.is_symbol("=")), &mut names);
        }
    }
    let message = "a guard cannot use `let`: test with `matches!(value, PATTERN)` or \
                   `value.is_some_and(|x| ..)`, and bind the value in the action";
    let placeholder = diagnostics.unknown_value(syn::Error::new(first?, message));
    names.retain(|name| {
        let name = name.to_string();
        !name.starts_with(char::is_uppercase) && !is_keyword(&name)
    });
    Some((placeholder, names))
}

/// Finds each `let` that belongs to no `if` or block inside the guard, and the words in its pattern.
fn find_lets(condition: &Expr, first: &mut Option<Span>, words: &mut Vec<Ident>) {
    match condition {
        Expr::Let(binding) => {
            first.get_or_insert(binding.let_token.span);
            collect_words(binding.pat.to_token_stream(), words);
        }
        Expr::Binary(both) => {
            find_lets(&both.left, first, words);
            find_lets(&both.right, first, words);
        }
        Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => find_lets(expr, first, words),
        _ => {}
    }
}
