//! Finds where the user's Rust ends, without parsing it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Result;

use super::words::starts_item;
use crate::chart::tree::Code;
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::interrupts;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::{is_keyword, is_punct, is_word};

/// The tokens of an expression, up to `;`, `=>` or where `stop` holds. It also ends where the
/// next item plainly begins, so that a missing `;` does not swallow it.
pub fn expression(input: &mut Cursor, what: &str, stop: &dyn Fn(&Cursor) -> bool) -> Result<Code> {
    let span = input.span();
    let tokens: TokenStream = input.take_until(|next| {
        let at_item = follows_operand(next) && next.peek_word().is_some_and(|word| starts_item(&word));
        at_item
            || (interrupts(next, &starts_item) && !at_guard_let(next))
            || (in_editor() && next.is_symbol("#"))
            || next.is_symbol(";")
            || next.is_symbol("=>")
            || stop(next)
    });
    if tokens.is_empty() {
        return Err(input.expected(what));
    }
    Ok(Code::new(tokens, span))
}

/// Whether an expression could end here, so that a word cannot go on with it.
pub fn follows_operand(next: &Cursor) -> bool {
    match next.previous() {
        _ if next.follows_member() => true,
        Some(TokenTree::Ident(word)) => {
            let word = word.to_string();
            !(is_keyword(&word) || starts_item(&word)) || ["true", "false"].contains(&word.as_str())
        }
        Some(TokenTree::Punct(_)) | None => false,
        Some(_) => true,
    }
}

/// Whether a guard's `let` is next. A `let` that declares data differs in having a `:` after its name.
fn at_guard_let(input: &Cursor) -> bool {
    let is_in_place =
        input.previous().is_some_and(|last| is_word(last, &["if", "when"]) || is_punct(Some(last), '&'));
    let has_type = is_punct(input.peek_at(2), ':') && !is_punct(input.peek_at(3), ':');
    is_in_place && input.is_word("let") && !has_type
}

/// One of the comma-separated expressions that fill `input`.
pub fn argument(input: &mut Cursor) -> Result<TokenStream> {
    // Only a parser can tell a separator from the comma in `f::<A, B>()` or `|a, b| a + b`.
    let mut ahead = input.clone();
    let parsed = ahead.parse::<syn::Expr>("an argument");
    if parsed.is_ok() && (ahead.is_empty() || ahead.is_symbol(",")) {
        return Ok(input.take_until(|next| next.remaining() == ahead.remaining()));
    }
    Ok(expression(input, "an argument", &|next| next.is_symbol(","))?.tokens)
}

pub fn block(input: &mut Cursor, what: &str) -> Result<Code> {
    let braces = input.expect_group(Delimiter::Brace, what)?;
    let span = braces.span();
    Ok(Code::new(TokenTree::from(braces).into(), span))
}
