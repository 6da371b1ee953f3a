//! The pattern after `on`.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use quote::quote;
use syn::parse::Parser as _;
use syn::{Error, Pat, Result};

use crate::chart::tree::{Alternative, Pattern, Variant};
use crate::syntax::cursor::Cursor;

pub fn pattern(input: &mut Cursor) -> Result<Pattern> {
    let mut pattern = Pattern { alternatives: Vec::new(), bindings: Vec::new() };
    alternatives(input, &[], &mut pattern)?;
    Ok(pattern)
}

fn alternatives(input: &mut Cursor, aliases: &[Ident], pattern: &mut Pattern) -> Result<()> {
    input.eat_symbol("|");
    loop {
        alternative(input, aliases.to_vec(), pattern)?;
        if !input.eat_symbol("|") {
            return Ok(());
        }
    }
}

fn alternative(input: &mut Cursor, mut aliases: Vec<Ident>, pattern: &mut Pattern) -> Result<()> {
    const WHAT: &str = "an event's name, `_` or `done`";
    let variant = loop {
        let nested = input.eat_group(Delimiter::Parenthesis);
        if let Some(group) = nested.or_else(|| input.eat_group(Delimiter::None)) {
            let mut inner = Cursor::inside(&group);
            alternatives(&mut inner, &aliases, pattern)?;
            return inner.expect_end("`|` or `)`");
        }
        if input.eat_word("_").is_some() {
            break None;
        }
        if input.is_word("on")
            && matches!(input.peek_at(1), Some(TokenTree::Ident(next)) if next.to_string().starts_with(char::is_uppercase))
        {
            return Err(Error::new(input.previous_span(), format!("expected {WHAT} after this")));
        }
        let name = input.name(WHAT)?;
        if !input.eat_symbol("@") {
            break Some(variant(name, input, &mut pattern.bindings)?);
        }
        pattern.bindings.push(name.clone());
        aliases.push(name);
    };
    pattern.alternatives.push(Alternative { aliases, variant });
    Ok(())
}

fn variant(mut name: Ident, input: &mut Cursor, bindings: &mut Vec<Ident>) -> Result<Variant> {
    // `Event::Hit` is as in `match`, and the `events` line already says which enum it is.
    while input.eat_symbol("::") {
        name = input.name("an event's name")?;
    }
    let payload = input.eat_group(Delimiter::Parenthesis);
    let is_action = payload.is_none() && at_action(&name, input);
    let payload = payload.or_else(|| if is_action { None } else { input.eat_group(Delimiter::Brace) });
    let mut is_refutable = false;
    if let Some(payload) = &payload {
        for field in fields(&name, payload)? {
            is_refutable |= inspect(&field, bindings);
        }
    }
    Ok(Variant { name, payload, is_refutable })
}

/// Whether the next braces are an action that lacks its `=>`: no pattern, and followed as none is.
fn at_action(name: &Ident, input: &Cursor) -> bool {
    let Some(TokenTree::Group(braces)) = input.peek() else { return false };
    let goes_on = match input.peek_at(1) {
        Some(TokenTree::Ident(word)) => word == "if" || word == "to",
        next => next.is_some(),
    };
    !goes_on && fields(name, braces).is_err()
}

fn fields(name: &Ident, payload: &Group) -> Result<Vec<Pat>> {
    let payload = TokenTree::from(payload.clone());
    match Pat::parse_single.parse2(quote!(#name #payload))? {
        Pat::TupleStruct(tuple) => Ok(tuple.elems.into_iter().collect()),
        Pat::Struct(named) => Ok(named.fields.into_iter().map(|field| *field.pat).collect()),
        _ => Err(Error::new(payload.span(), "expected a pattern for the event's fields")),
    }
}

/// Collects the names that `pattern` binds, and says whether it might not match.
fn inspect(pattern: &Pat, bindings: &mut Vec<Ident>) -> bool {
    let (parts, is_refutable): (Vec<&Pat>, bool) = match pattern {
        // By Rust's conventions `None` and `LIMIT` are values, and not new names.
        Pat::Ident(name) if name.ident.to_string().starts_with(char::is_uppercase) => return true,
        Pat::Ident(name) => {
            bindings.push(name.ident.clone());
            (name.subpat.iter().map(|(_, inner)| &**inner).collect(), false)
        }
        Pat::Wild(_) | Pat::Rest(_) => return false,
        Pat::Paren(inner) => (vec![&inner.pat], false),
        Pat::Reference(inner) => (vec![&inner.pat], false),
        Pat::Tuple(tuple) => (tuple.elems.iter().collect(), false),
        Pat::Or(cases) => (cases.cases.iter().collect(), true),
        Pat::Slice(slice) => (slice.elems.iter().collect(), true),
        Pat::TupleStruct(tuple) => (tuple.elems.iter().collect(), true),
        Pat::Struct(named) => (named.fields.iter().map(|field| &*field.pat).collect(), true),
        _ => return true,
    };
    let refutable_parts = parts.into_iter().filter(|part| inspect(part, bindings));
    refutable_parts.count() > 0 || is_refutable
}
