//! Reads an item's heading, up to its braces. A mistake there is reported and skipped, so that the item's type is still
//! generated.

use proc_macro2::{Delimiter, TokenTree};
use syn::{Error, Result, Visibility};

use super::cursor::Cursor;
use super::diagnostics::Diagnostics;

/// The visibility, and whatever strays between it and the first of `keywords`.
pub fn visibility(
    input: &mut Cursor,
    keywords: &[&str],
    diagnostics: &mut Diagnostics,
) -> Result<Visibility> {
    let at_keyword = |next: &Cursor| {
        keywords.iter().any(|keyword| next.is_word(keyword))
            && matches!(next.peek_at(1), Some(TokenTree::Ident(name)) if !keywords.iter().any(|word| name == word))
    };
    let written = if input.is_word("pub") { input.parse("a visibility") } else { Ok(Visibility::Inherited) };
    let mut ahead = input.clone();
    let strays = ahead.take_until(|next| at_keyword(next) || at_end(next));
    if strays.is_empty() || !at_keyword(&ahead) {
        return written;
    }
    diagnostics.push(written.clone().err().unwrap_or_else(|| input.expected(&format!("`{}`", keywords[0]))));
    *input = ahead;
    Ok(written.unwrap_or(Visibility::Inherited))
}

/// Reports `error` and goes on at the item's braces. Without any, the item is given up.
pub fn skip_to_body(
    input: &mut Cursor,
    error: Error,
    keywords: &[&str],
    diagnostics: &mut Diagnostics,
) -> Result<()> {
    let mut ahead = input.clone();
    ahead
        .take_until(|next| next.is_group(Delimiter::Brace) || keywords.iter().any(|word| next.is_word(word)));
    if !ahead.is_group(Delimiter::Brace) {
        return Err(error);
    }
    diagnostics.push(error);
    *input = ahead;
    Ok(())
}

fn at_end(input: &Cursor) -> bool {
    input.is_symbol(";") || input.is_group(Delimiter::Brace)
}
