//! An NPC's tokens as text, for hot reloading. The game keeps the text that it was built from, and compares each new
//! version with it.
//!
//! Each row is a source line number and a token. A numeric token also has its form, its digits and its suffix:
//!
//! ```text
//! 7 =
//! 7 1.5s<tab>time 1500000000
//! ```

use proc_macro2::{Delimiter, Literal, Span, TokenStream, TokenTree};
use syn::Lit;

use crate::syntax::duration;
use crate::syntax::quotation::{ends, location};
use crate::syntax::tokens::{is_punct, is_word, list};

/// One token, or a number with its sign.
pub struct Row {
    text: String,
    span: Span,
    is_number: bool,
}

/// The rows of `npc NAME { .. }`, without docs and trailing commas.
pub fn rows(tokens: TokenStream) -> Vec<Row> {
    let mut rows = Vec::new();
    for token in list(tokens) {
        match token {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                add_body(&list(body.stream()), &mut rows);
                add_text("}", body.span_close(), &mut rows);
            }
            other => add(&[other], &mut rows),
        }
    }
    rows
}

pub fn text(rows: &[Row]) -> String {
    let mut text = String::new();
    for row in rows {
        text += &format!("{} {}\n", location(row.span).line, row.text);
    }
    text
}

/// The index of the number's row at `span`. `None` if a user's macro has given several numbers that span.
pub fn number_at(rows: &[Row], span: Span) -> Option<usize> {
    let (place, mut found) = (ends(span)?, None);
    for (index, row) in rows.iter().enumerate() {
        if row.is_number && ends(row.span) == Some(place) && found.replace(index).is_some() {
            return None;
        }
    }
    found
}

/// Adds the rows of the NPC's body. Each variant's weight, even an implicit one, goes after its name, so that adding a
/// `#[weight]` only changes a number and can be reloaded.
fn add_body(tokens: &[TokenTree], rows: &mut Vec<Row>) {
    let (mut start, mut weight, mut has_count) = (0, None, false);
    for at in 0..tokens.len() {
        if let Some([name, TokenTree::Group(arguments)]) = attribute(&tokens[at..]).as_deref() {
            has_count |= is_word(name, &["count"]);
            if is_word(name, &["weight"]) {
                add(&tokens[start..at], rows);
                (start, weight) = (at + 2, Some(list(arguments.stream())));
            }
        } else if let [word, TokenTree::Ident(name), TokenTree::Group(_), ..] = &tokens[at..]
            && is_word(word, &["variant"])
        {
            add(&tokens[start..at + 2], rows);
            let mut unwritten = Literal::u8_unsuffixed((!has_count).into());
            unwritten.set_span(name.span());
            add(&weight.take().unwrap_or_else(|| vec![unwritten.into()]), rows);
            (start, has_count) = (at + 2, false);
        }
    }
    add(&tokens[start..], rows);
}

/// The tokens inside the `#[..]` at the start of `tokens`.
fn attribute(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    let [hash, TokenTree::Group(inner), ..] = tokens else { return None };
    (is_punct(Some(hash), '#') && inner.delimiter() == Delimiter::Bracket).then(|| list(inner.stream()))
}

fn add(tokens: &[TokenTree], rows: &mut Vec<Row>) {
    let mut at = 0;
    while at < tokens.len() {
        if matches!(attribute(&tokens[at..]).as_deref(), Some([name, ..]) if is_word(name, &["doc"])) {
            at += 2;
            continue;
        }
        let follows_operand =
            at > 0 && !matches!(tokens[at - 1], TokenTree::Punct(_)) && !is_word(&tokens[at - 1], &["in"]);
        let has_sign = is_punct(tokens.get(at), '-') && !follows_operand;
        if let Some(TokenTree::Literal(literal)) = tokens.get(at + usize::from(has_sign))
            && let Some(text) = number(literal, if has_sign { "-" } else { "" })
        {
            rows.push(Row { text, span: literal.span(), is_number: true });
            at += usize::from(has_sign);
        } else if let TokenTree::Group(group) = &tokens[at] {
            add_group(group, rows);
        } else {
            let text = tokens[at].to_string().replace('\r', "").replace('\n', "\\n").replace('\t', "\\t");
            add_text(&text, tokens[at].span(), rows);
        }
        at += 1;
    }
}

fn add_group(group: &proc_macro2::Group, rows: &mut Vec<Row>) {
    let mut inner = list(group.stream());
    let (open, close) = match group.delimiter() {
        Delimiter::Parenthesis => ("(", ")"),
        Delimiter::Brace => ("{", "}"),
        Delimiter::Bracket => ("[", "]"),
        Delimiter::None => return add(&inner, rows),
    };
    // Drop a trailing comma, except in `(a,)`, where it makes a tuple.
    if let [rest @ .., last] = &inner[..]
        && is_punct(Some(last), ',')
        && (open != "(" || rest.iter().any(|token| is_punct(Some(token), ',')))
    {
        inner.pop();
    }
    add_text(open, group.span_open(), rows);
    add(&inner, rows);
    add_text(close, group.span_close(), rows);
}

fn add_text(text: &str, span: Span, rows: &mut Vec<Row>) {
    rows.push(Row { text: text.to_owned(), span, is_number: false });
}

fn number(literal: &Literal, sign: &str) -> Option<String> {
    let (form, digits, suffix) = match (duration::parse(literal), Lit::new(literal.clone())) {
        (Some(time), _) => ("time", time.ok()?.as_nanos().to_string(), String::new()),
        (_, Lit::Int(number)) => {
            let form = if number.suffix().starts_with('f') { "real" } else { "whole" };
            (form, number.base10_digits().to_owned(), number.suffix().to_owned())
        }
        (_, Lit::Float(number)) => ("real", number.base10_digits().to_owned(), number.suffix().to_owned()),
        _ => return None,
    };
    Some(format!("{sign}{literal}\t{form} {sign}{digits} {suffix}"))
}
