//! Parses the event pattern after `on`.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser as _;
use syn::{Error, Pat, PatIdent, PatParen, PatReference, PatSlice, PatTuple, PatTupleStruct, Result};

use crate::chart::tree::{Alternative, DonePattern, Pattern, Variant};
use crate::syntax::cursor::{Cursor, is_keyword};

pub fn pattern(input: &mut Cursor) -> Result<Pattern> {
    let mut pattern = Pattern { alternatives: Vec::new(), bindings: Vec::new() };
    alternatives(input, &[], &mut pattern)?;
    Ok(pattern)
}

/// Reads `word` if a name or `_` follows it. Anywhere else it is itself an event or a binding.
pub fn eat_modifier(input: &mut Cursor, word: &str) -> bool {
    let is_followed = matches!(input.peek_at(1), Some(TokenTree::Ident(next)) if next == "_" || !is_keyword(&next.to_string()));
    // A pattern that the user's own macro has passed on.
    let has_fragment =
        matches!(input.peek_at(1), Some(TokenTree::Group(next)) if next.delimiter() == Delimiter::None);
    (is_followed || has_fragment) && input.eat_word(word).is_some()
}

/// The brackets after `on done`, if there are any.
pub fn done_pattern(input: &mut Cursor) -> Result<Option<DonePattern>> {
    let Some(brackets) = input.eat_group(Delimiter::Parenthesis) else { return Ok(None) };
    let (mut inside, mut arguments, mut bindings) = (Cursor::inside(&brackets), Vec::new(), Vec::new());
    let name = inside.name("`success`, `failure` or a final state")?;
    let mut end = Variant { name, payload: inside.eat_group(Delimiter::Parenthesis), is_refutable: false };
    if let Some(payload) = &end.payload {
        for argument in parts(&whole(&end.name, payload)?) {
            end.is_refutable |= inspect(argument, &mut bindings);
            arguments.push(argument.to_token_stream());
        }
    }
    inside.expect_end("`)`, since each ending has an `on done` of its own")?;
    Ok(Some(DonePattern { end, arguments, bindings }))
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
        for field in parts(&whole(&name, payload)?) {
            is_refutable |= inspect(field, bindings);
        }
    }
    Ok(Variant { name, payload, is_refutable })
}

/// Whether the next braces are an action that lacks its `=>`: they hold no pattern, and what follows could not follow
/// one.
fn at_action(name: &Ident, input: &Cursor) -> bool {
    let Some(TokenTree::Group(braces)) = input.peek() else { return false };
    let goes_on = match input.peek_at(1) {
        Some(TokenTree::Ident(word)) => word == "if" || word == "to",
        next => next.is_some(),
    };
    !goes_on && whole(name, braces).is_err()
}

/// `name` with its `payload`, as one pattern.
fn whole(name: &Ident, payload: &Group) -> Result<Pat> {
    match Pat::parse_single.parse2(quote!(#name #payload))? {
        whole @ (Pat::TupleStruct(_) | Pat::Struct(_)) => Ok(whole),
        _ => Err(Error::new(payload.span(), "expected a pattern for the event's fields")),
    }
}

/// The patterns directly inside `pattern`.
fn parts(pattern: &Pat) -> Vec<&Pat> {
    let mut parts = Vec::new();
    match pattern {
        Pat::Ident(PatIdent { subpat: Some((_, pat)), .. })
        | Pat::Paren(PatParen { pat, .. })
        | Pat::Reference(PatReference { pat, .. }) => parts.push(&**pat),
        Pat::Tuple(PatTuple { elems, .. })
        | Pat::Slice(PatSlice { elems, .. })
        | Pat::TupleStruct(PatTupleStruct { elems, .. }) => {
            for element in elems {
                parts.push(element);
            }
        }
        Pat::Or(either) => {
            for case in &either.cases {
                parts.push(case);
            }
        }
        Pat::Struct(named) => {
            for field in &named.fields {
                parts.push(&field.pat);
            }
        }
        _ => {}
    }
    parts
}

/// Collects the names that `pattern` binds, and says whether it might not match.
fn inspect(pattern: &Pat, bindings: &mut Vec<Ident>) -> bool {
    let mut is_refutable = match pattern {
        // By Rust's conventions `None` and `LIMIT` are values, and not new names.
        Pat::Ident(name) if name.ident.to_string().starts_with(char::is_uppercase) => return true,
        Pat::Ident(name) => {
            bindings.push(name.ident.clone());
            false
        }
        Pat::Wild(_) | Pat::Rest(_) | Pat::Paren(_) | Pat::Reference(_) | Pat::Tuple(_) => false,
        _ => true,
    };
    for part in parts(pattern) {
        is_refutable |= inspect(part, bindings);
    }
    is_refutable
}
