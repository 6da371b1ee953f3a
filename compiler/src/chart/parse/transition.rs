//! `TRIGGER [if GUARD] => [TARGET] [{ ACTION }]`.

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::{Error, Result};

use super::code::{argument, block, expression, follows_operand};
use super::parser::Parser;
use super::pattern::{done_pattern, eat_modifier, pattern};
use super::words::starts_item;
use crate::chart::tree::{Arm, Code, Delay, Pattern, SignalKind, State, Target, Transition, Trigger};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::fragment_delimiter;
use crate::syntax::tokens::collect_words;

pub fn transition(
    parser: &mut Parser,
    word: &str,
    keyword: Span,
    mut attributes: Attributes,
    input: &mut Cursor,
    state: &mut State,
) -> Result<()> {
    let may_test_exited = attributes.take_allow("is_in_after_exit") || parser.may_test_exited;
    let keeps_latest = word == "defer" && eat_modifier(input, "latest");
    attributes.refuse_others("a transition", &mut parser.expansion.diagnostics);
    let span = if word == "on" { input.span() } else { keyword };
    let start = input.clone();
    let (trigger, fault) = match trigger(word, input) {
        Ok(trigger) => (trigger, None),
        Err(error) => match skip_trigger(start) {
            Some((stand_in, rest)) => {
                *input = rest;
                (stand_in, Some(error))
            }
            None => return Err(error),
        },
    };
    let mut transition = Transition { attributes, is_when: word == "when", ..Transition::new(span, trigger) };
    (transition.keeps_latest, transition.may_test_exited) = (keeps_latest, may_test_exited);
    // What was read before an error stays, so that the editor can still complete in it.
    let mut outcome = guard_and_effect(parser, word, input, &mut transition);
    transition.is_broken = outcome.is_err() || fault.is_some();
    match fault {
        Some(error) if outcome.is_err() => outcome = Err(error),
        Some(error) => parser.expansion.diagnostics.push(error),
        None => {}
    }
    if transition.attributes.disabled {
        parser.header.has_disabled_parts = true;
    } else {
        state.transitions.push(transition);
    }
    outcome
}

fn guard_and_effect(
    parser: &mut Parser,
    word: &str,
    input: &mut Cursor,
    transition: &mut Transition,
) -> Result<()> {
    if word == "when" || input.eat_word("if").is_some() {
        transition.guard = Some(expression(input, "a condition", &|_| false)?);
    }
    if word == "defer" {
        return parser.end_of_line(input);
    }
    input.expect_symbol("=>")?;
    if let Some(span) = input.eat_word("one_of") {
        transition.avoids_repeats = input.eat_word("no_repeat").is_some();
        let braces = input.expect_group(Delimiter::Brace, "`{ WEIGHT => Target, .. }`")?;
        let mut arms = Vec::new();
        let outcome = Cursor::inside(&braces).each(&mut |list| weighted_arm(list, &mut arms));
        if arms.is_empty() {
            outcome?;
            return Err(Error::new(span, "`one_of` needs an arm, as in `one_of { 3 => A, 1 => B }`"));
        }
        transition.arms = arms;
        outcome?;
    } else if !(input.is_group(Delimiter::Brace) || input.is_symbol(";")) {
        transition.arms = vec![arm(input)?];
    }
    if !input.is_group(Delimiter::Brace) {
        return parser.end_of_line(input);
    }
    transition.action = Some(block(input, "an action")?);
    Ok(())
}

/// Adds the arm to `arms` as soon as its weight is read.
fn weighted_arm(input: &mut Cursor, arms: &mut Vec<Arm>) -> Result<()> {
    let weight = expression(input, "a weight", &|next| next.is_symbol(","))?;
    if !input.eat_symbol("=>") {
        let message = "an arm of `one_of` has a weight and a target, as in `3 => Resting`";
        let error = Error::new_spanned(&weight.tokens, message);
        // Otherwise it may be a target that lacks its weight.
        let text = weight.tokens.to_string();
        if text.starts_with(char::is_lowercase) && !text.starts_with("reenter ") {
            arms.push(Arm { weight: Some(weight), ..Arm::default() });
        }
        return Err(error);
    }
    let arm = arm(input);
    arms.push(Arm { weight: Some(weight), ..arm.clone().unwrap_or_default() });
    arm.map(drop)
}

fn arm(input: &mut Cursor) -> Result<Arm> {
    let reenter = input.eat_word("reenter").is_some();
    Ok(Arm { weight: None, reenter, targets: targets(input)? })
}

/// `A`, or `[A, B]`.
pub fn targets(input: &mut Cursor) -> Result<Vec<Target>> {
    let Some(brackets) = input.eat_group(Delimiter::Bracket) else {
        return Ok(vec![target(input)?]);
    };
    let targets = Cursor::inside(&brackets).list(target)?;
    if targets.is_empty() {
        return Err(Error::new(brackets.span(), "name a state between these brackets"));
    }
    Ok(targets)
}

pub(super) fn trigger(word: &str, input: &mut Cursor) -> Result<Trigger> {
    Ok(match word {
        "on" if input.eat_word("done").is_some() => Trigger::Done(done_pattern(input)?),
        "on" if input.eat_word("entered").is_some() => Trigger::Signal(SignalKind::Entered, subject(input)?),
        "on" if input.eat_word("exited").is_some() => Trigger::Signal(SignalKind::Exited, subject(input)?),
        "on" => Trigger::Event(pattern(input)?),
        "defer" => Trigger::Defer(pattern(input)?),
        "after" | "every" => timer(input, word == "every")?,
        _ => Trigger::Eventless,
    })
}

fn timer(input: &mut Cursor, repeats: bool) -> Result<Trigger> {
    let (delay, staggered) = (delay(input)?, input.eat_word("staggered"));
    if let Some(span) = staggered.filter(|_| !repeats) {
        let message = "only an `every` can be `staggered`: to spread out an `after`, give it a range, as in `after 1s..2s`";
        return Err(Error::new(span, message));
    }
    Ok(Trigger::Timer { delay, repeats, is_staggered: staggered.is_some() })
}

/// A stand-in for the faulty trigger at `input`, and the `if` or `=>` after it. The stand-in matches
/// nothing, and takes each word of the trigger for a binding.
fn skip_trigger(mut input: Cursor) -> Option<(Trigger, Cursor)> {
    let goes_on = |next: &Cursor| next.is_word("if") || next.is_symbol("=>");
    let written = input.take_until(|next| {
        goes_on(next) || next.is_symbol(";") || next.peek_word().is_some_and(|word| starts_item(&word))
    });
    let mut bindings = Vec::new();
    collect_words(written, &mut bindings);
    bindings.retain(|word| !word.to_string().starts_with(char::is_uppercase));
    goes_on(&input).then(|| (Trigger::Event(Pattern { alternatives: Vec::new(), bindings }), input))
}

/// The `(S)` of `entered(S)`.
fn subject(input: &mut Cursor) -> Result<Ident> {
    let mut inside = Cursor::inside(&input.expect_group(Delimiter::Parenthesis, "a state's name in `(..)`")?);
    let (outer, name) = state_path(&mut inside)?;
    if let Some(first) = outer.first() {
        return Err(Error::new(first.span(), format!("a state is named without a path: write `{name}`")));
    }
    inside.expect_end("`)`").map(|()| name)
}

/// A state's name, after any that were wrongly put ahead of it with `::` or `.`.
pub fn state_path(input: &mut Cursor) -> Result<(Vec<Ident>, Ident)> {
    let (mut outer, mut name) = (Vec::new(), input.name("a state's name")?);
    loop {
        let mut ahead = input.clone();
        let is_joined = ahead.eat_symbol("::") || ahead.eat_symbol(".");
        match ahead.name("a state's name") {
            Ok(inner) if is_joined && !starts_item(&inner.to_string()) => {
                outer.push(std::mem::replace(&mut name, inner));
                *input = ahead;
            }
            _ => return Ok((outer, name)),
        }
    }
}

pub(super) fn target(input: &mut Cursor) -> Result<Target> {
    let next_item = input.peek_word().is_some_and(|word| starts_item(&word))
        && !matches!(input.peek_at(1), Some(TokenTree::Punct(_)) | None);
    if next_item {
        return Err(Error::new(input.previous_span(), "expected a state's name after this"));
    }
    let (outer, name) = state_path(input)?;
    let list = input.eat_group(Delimiter::Parenthesis);
    let arguments = list.map(|list| Cursor::inside(&list).list(argument));
    Ok(Target { outer, name, arguments: arguments.transpose()? })
}

pub(super) fn delay(input: &mut Cursor) -> Result<Delay> {
    // A range may come whole, as a fragment of the user's macro.
    if let Some(TokenTree::Group(fragment)) = input.peek().cloned()
        && fragment.delimiter() == fragment_delimiter()
        && matches!(syn::parse2(fragment.stream()), Ok(syn::Expr::Range(_)))
    {
        input.bump();
        return delay(&mut Cursor::inside(&fragment));
    }
    let bound = |input: &mut Cursor| -> Result<Code> {
        // An `if` in first place starts the duration, and a later one the guard.
        let all = input.remaining();
        expression(input, "a duration, such as `2s`", &|next| {
            let is_else_if = matches!(next.previous(), Some(TokenTree::Ident(word)) if word == "else");
            let is_staggered = next.is_word("staggered") && next.remaining() < all && follows_operand(next);
            next.is_symbol("..")
                || is_staggered
                || (next.is_word("if") && next.remaining() < all && !is_else_if)
        })
    };
    let start = bound(input)?;
    let inclusive = input.eat_symbol("..=");
    if !inclusive && !input.eat_symbol("..") {
        return Ok(Delay::Fixed(start));
    }
    Ok(Delay::Range { start, end: bound(input)?, inclusive })
}
