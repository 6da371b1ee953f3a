//! Parses the clauses of a task: `requires`, `cooldown`, `commit`, `retry`, `score`, `margin` and `restart`.

use proc_macro2::{Delimiter, Span, TokenTree};
use syn::{Error, Result};
use walkon_model::check::{ENDLESS_STEP, STALE_AFTER_RESUME};

use super::code::expression;
use super::parser::Parser;
use super::transition::{delay, target};
use crate::chart::tree::{Code, Purpose, State, Transition, Trigger};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::{Cursor, is_keyword};

pub fn allowed_lints(attributes: &mut Attributes) -> Vec<&'static str> {
    let mut lints = vec![ENDLESS_STEP, STALE_AFTER_RESUME];
    lints.retain(|lint| attributes.take_allow(lint));
    lints
}

pub fn clause(
    parser: &mut Parser,
    word: &str,
    span: Span,
    attributes: Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    attributes.refuse_others(&format!("`{word}`"), &mut parser.expansion.diagnostics);
    parser.header.has_disabled_parts |= attributes.disabled;
    let mut ignored = State::new(state.kind, state.name.clone());
    let state = if attributes.disabled { &mut ignored } else { state };
    let is_second = match word {
        "score" => state.score.replace(amount(input, &attributes)?).is_some(),
        "margin" => state.margin.replace(amount(input, &attributes)?).is_some(),
        "restart" => state.restart.replace(span).is_some(),
        _ => {
            let mut clause = Transition { attributes, ..Transition::new(span, Trigger::None) };
            let outcome = hold_or_retry(word, input, &mut clause);
            let is_like = |other: &Transition| other.purpose == clause.purpose && word != "requires";
            let is_second = state.transitions.iter().any(is_like);
            clause.is_broken = outcome.is_err();
            // A faulty `requires` or `retry` is kept, or the checks would report its absence as a second error.
            if !is_second && (outcome.is_ok() || ["requires", "retry"].contains(&word)) {
                state.transitions.push(clause);
            }
            outcome.map(|()| is_second)?
        }
    };
    if is_second {
        parser.error(span, format!("`{}` already has a `{word}`: remove one", state.name));
    }
    parser.end_of_line(input)
}

fn amount(input: &mut Cursor, attributes: &Attributes) -> Result<Code> {
    Ok(Code { allows: attributes.allows(), ..expression(input, "a number", &|_| false)? })
}

fn hold_or_retry(word: &str, input: &mut Cursor, clause: &mut Transition) -> Result<()> {
    let timer = |input: &mut Cursor| {
        Ok::<_, Error>(Trigger::Timer { delay: delay(input)?, repeats: false, is_staggered: false })
    };
    match word {
        "requires" => {
            clause.purpose = Purpose::Requires;
            clause.guard = Some(expression(input, "a condition", &is_at_else)?);
            if input.eat_word("else").is_some() {
                clause.arms[0].targets = vec![target(input)?];
            }
        }
        "cooldown" => {
            clause.trigger = timer(input)?;
            // Without a `;`, an `on` may also begin the next transition.
            let on_failure =
                input.is_word("on") && !input.clone().take_until(ends_line).to_string().contains("=>");
            clause.purpose = Purpose::Cooldown { on_failure };
            if on_failure {
                input.bump();
                input.expect_word("failure")?;
            }
        }
        "commit" => {
            clause.purpose = Purpose::Commit;
            if input.eat_word("for").is_some() {
                clause.trigger = timer(input)?;
            } else if matches!(input.peek(), Some(TokenTree::Literal(_))) {
                return Err(input.expected("`for`, as in `commit for 2s;`"));
            }
        }
        _ => {
            clause.purpose = Purpose::Retry;
            if input.is_word("after") && !matches!(input.peek_at(1), Some(TokenTree::Punct(_))) {
                return Err(input.expected("how often to retry, as in `retry 3 after 1s;`"));
            }
            clause.retries =
                Some(expression(input, "how often to retry, as in `retry 3 after 1s;`", &|_| false)?);
            if input.eat_word("after").is_none() {
                return Err(Error::new(input.previous_span(), "a retry needs a wait: write `after 1s` here"));
            }
            clause.trigger = timer(input)?;
        }
    }
    Ok(())
}

fn ends_line(next: &Cursor) -> bool {
    next.is_symbol(";")
}

/// Whether the clause's `else` is next. Rust's own `else` differs in being followed by a block or an `if`.
pub fn is_at_else(next: &Cursor) -> bool {
    let is_rust = match next.peek_at(1) {
        Some(TokenTree::Ident(word)) => is_keyword(&word.to_string()),
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
        _ => false,
    };
    next.is_word("else") && !is_rust
}
