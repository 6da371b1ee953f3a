//! `given { .. }`, `from LIST unique`, `#[count(..)]` and `ends with SLOT;`.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use syn::{Error, Result};

use super::formula::formula;
use super::params::assignment;
use super::parser::{Parser, at_next_item};
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::{is_keyword, is_punct};
use crate::variants::declaration::{Count, Param, Use};
use crate::variants::formula::{Elements, Value};

pub fn given(parser: &mut Parser, input: &mut Cursor) -> Result<Vec<Param>> {
    let body = input.expect_group(Delimiter::Brace, "`{ .. }` after `given`")?;
    let mut params = Vec::new();
    parser.items(&mut Cursor::inside(&body), &[], &mut |parser, input, attributes| {
        let heading = parser.heading(input, &attributes, "a given value")?;
        input.expect_symbol(":")?;
        let ty = input.parse("the value's type")?;
        let mut default = None;
        if input.is_word("in") || input.is_word("from") {
            let message = "a given value is not drawn: move this line to `params`, or write `= DEFAULT`";
            parser.report(Error::new(input.span(), message));
            input.take_until(|next| next.is_symbol(";"));
            input.bump();
        } else if !input.is_symbol("=") {
            parser.end_item(input);
        } else if let Value::Formula(written) = assignment(parser, input) {
            default = Some(written);
        }
        params.push(Param { heading, ty, value: Value::Given(default) });
        Ok(())
    });
    Ok(params)
}

/// What follows `from`.
pub fn elements(parser: &mut Parser, input: &mut Cursor) -> Result<Elements> {
    let start = input.remaining();
    let ends = |next: &Cursor| {
        (next.remaining() < start && at_unique(next)) || next.is_symbol("~") || at_next_item(next)
    };
    let list = formula(parser, input, "a list", &ends)?;
    if input.is_symbol("~") {
        let message = "the elements of a list are equally likely: for other odds, write `= one_of { .. }`";
        return Err(Error::new(input.span(), message));
    }
    Ok(Elements { site: parser.site(), list, is_unique: input.eat_word("unique").is_some() })
}

/// Whether `unique` ends the line here, after a complete operand.
pub fn at_unique(input: &Cursor) -> bool {
    let follows_operand = match input.previous() {
        Some(TokenTree::Ident(word)) => !is_keyword(&word.to_string()),
        Some(TokenTree::Group(_) | TokenTree::Literal(_)) => true,
        Some(TokenTree::Punct(_)) | None => false,
    };
    input.is_word("unique")
        && follows_operand
        && (input.peek_at(1).is_none() || is_punct(input.peek_at(1), ';'))
}

/// The parentheses of `#[count(..)]`.
pub fn count(parser: &mut Parser, list: &Group) -> Result<Count> {
    let input = &mut Cursor::inside(list);
    let low = formula(parser, input, "a count, such as `1` or `2..=4`", &|next| next.is_symbol(".."))?;
    let inclusive = input.eat_symbol("..=") || !input.is_symbol("..");
    input.eat_symbol("..");
    let is_range = is_punct(input.previous(), '.') || is_punct(input.previous(), '=');
    let high =
        if is_range { Some(formula(parser, input, "the high end of the range", &|_| false)?) } else { None };
    input.expect_end("`)`")?;
    Ok(Count { low, high, inclusive })
}

/// What follows `ends`.
pub fn ends_with(parser: &mut Parser, input: &mut Cursor) -> Result<Ident> {
    input.expect_word("with")?;
    let slot = parser.name(input, Use::Slot, "the name of a slot")?;
    if input.is_symbol(",") || input.is_symbol("|") {
        return Err(Error::new(input.span(), "an NPC ends with one component: name only one slot"));
    }
    input.expect_symbol(";")?;
    Ok(slot)
}
