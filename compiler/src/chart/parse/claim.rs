//! `claim NAME: K in POOL by OWNER [if FILTER] [best SCORE] [else TARGET];`

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Result, Type};
use walkon_model::Purpose;

use super::clause::is_at_else;
use super::code::{expression, follows_operand};
use super::parser::Parser;
use super::transition::target;
use crate::chart::tree::{Claim, Code, Field, FieldValue, State, Transition, Trigger};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::is_punct;

const EXAMPLE: &str = "as in `claim bed: Bed in cx.beds by cx.me;`";

pub fn claim(
    parser: &mut Parser,
    span: Span,
    attributes: Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    attributes.refuse_others_but_was("`claim`", &mut parser.expansion.diagnostics);
    let (start, name) = (input.remaining(), input.name(&format!("a name for the key, {EXAMPLE}"))?);
    let ty = if input.eat_symbol(":") {
        input.parse::<Type>("the type of the pool's keys")?.into_token_stream()
    } else {
        let message = format!("`{name}` is stored in the machine, so it needs a type, {EXAMPLE}");
        parser.expansion.diagnostics.unknown_type(Error::new(name.span(), message))
    };
    let mut clause = Transition { purpose: Purpose::Requires, ..Transition::new(span, Trigger::None) };
    let [mut pool, mut owner, mut filter, mut score] = [const { None }; 4];
    let mut text = TokenStream::new();
    let outcome = (|| {
        let mut part = |word: &str, what: &str, ends: &[&str]| match input.eat_word(word) {
            Some(_) => part(input, what, ends).map(Some),
            None if ["in", "by"].contains(&word) => {
                Err(input.expected(&format!("`{word}` and {what}, {EXAMPLE}")))
            }
            None => Ok(None),
        };
        pool = part("in", "a pool", &["by", "if", "best"])?;
        owner = part("by", "an owner", &["if", "best"])?;
        filter = part("if", "a condition", &["best"])?;
        score = part("best", "a score", &["if"])?;
        if input.is_word("if") {
            return Err(Error::new(input.span(), "the filter comes first: write `if FILTER best SCORE`"));
        }
        text = input.read_since(start);
        if input.eat_word("else").is_some() {
            clause.arms[0].targets = vec![target(input)?];
        }
        Ok(())
    })();
    // The readable part of a half-typed line is kept, so that an editor can complete in it.
    let owner = owner.unwrap_or_else(|| Code { tokens: quote!(0_u8), span, allows: TokenStream::new() });
    clause.claim = pool.map(|pool| Box::new(Claim { name: name.clone(), pool, owner, filter, score, text }));
    parser.header.has_disabled_parts |= attributes.disabled;
    if !attributes.disabled {
        (clause.attributes, clause.is_broken) = (attributes.clone(), outcome.is_err());
        state.transitions.push(clause);
        // The key goes ahead of the state's `let`s, so that they can read it wherever they are written.
        let place = state
            .fields
            .partition_point(|field| matches!(field.value, FieldValue::Argument | FieldValue::Claim));
        state.fields.insert(place, Field { attributes, ..Field::new(name, ty, FieldValue::Claim) });
    }
    outcome?;
    parser.end_of_line(input)
}

/// An expression, which one of the words `ends` may follow.
fn part(input: &mut Cursor, what: &str, ends: &[&str]) -> Result<Code> {
    let start = input.remaining();
    expression(input, what, &|next| {
        let is_complete =
            next.remaining() < start && (follows_operand(next) || is_punct(next.previous(), '?'));
        is_at_else(next) || (is_complete && ends.iter().any(|word| next.is_word(word)))
    })
}
