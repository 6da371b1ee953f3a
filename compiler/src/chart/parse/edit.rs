//! Parses the edits in a derived chart, or in a rule's `rewrite`.

use proc_macro2::{Delimiter, Ident, TokenStream};
use syn::{Error, LitInt, Result};
use walkon_model::suggest::did_you_mean;

use super::code::{argument, expression};
use super::parser::Parser;
use super::selector::selector;
use super::state::{body, item, member};
use super::transition::{targets, trigger};
use super::words::EDIT_WORDS;
use crate::chart::tree::{Application, Change, Edit, Header, Kind, Mode, State, Transition};
use crate::syntax::Expansion;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;

/// The default and the largest allowed limit on the rewrites of `repeatedly`.
const REPEATS: (usize, usize) = (100, 1000);

/// The edits that a rule's rewrite has become for one match.
pub fn edits(tokens: TokenStream, rule: &Ident, expansion: &mut Expansion) -> Vec<Edit> {
    let mut parser = Parser::new(Header::new(rule.clone()), expansion);
    let edits = edit_list(&mut parser, &mut Cursor::new(tokens, rule.span()));
    if let Some(base) = parser.bases.first().map(|base| base.span) {
        parser.error(base, "a rule cannot apply rules or add sub-charts: do that in the chart");
    }
    edits
}

/// The body of a whole chart, which may hold edits besides what any state can.
pub fn chart_body(parser: &mut Parser, input: &mut Cursor, root: &mut State) {
    body(parser, input, root, |parser, attributes, input, root| {
        if !input.peek_word().is_some_and(|word| EDIT_WORDS.contains(&word.as_str())) {
            return member(parser, attributes, input, root);
        }
        let edit = edit(parser, attributes, input)?;
        parser.edits.extend(edit);
        Ok(())
    });
}

fn edit_list(parser: &mut Parser, input: &mut Cursor) -> Vec<Edit> {
    let mut edits = Vec::new();
    let errors = input.items(
        |word| EDIT_WORDS.contains(&word),
        |input| {
            let attributes = Attributes::parse(input, &mut parser.expansion.conditions)?;
            edits.extend(edit(parser, attributes, input)?);
            Ok(())
        },
    );
    parser.expansion.diagnostics.push_all(errors);
    edits
}

/// `None` if a `#[cfg]` leaves it out.
fn edit(parser: &mut Parser, mut attributes: Attributes, input: &mut Cursor) -> Result<Option<Edit>> {
    let (span, word) = (input.span(), input.peek_word().ok_or_else(|| input.expected("an edit"))?);
    if !EDIT_WORDS.contains(&word.as_str()) {
        return Err(Error::new(
            span,
            format!("there is no edit called `{word}`{}", did_you_mean(&word, EDIT_WORDS)),
        ));
    }
    input.bump();
    let may_match_nothing = attributes.take_allow("unmatched_rule");
    attributes.refuse_others("an edit", &mut parser.expansion.diagnostics);
    let change = match word.as_str() {
        "add" => addition(parser, input)?,
        "replace" => replacement(parser, input)?,
        "maybe" => switch(parser, input)?,
        word => {
            let change = one_line(parser, word, may_match_nothing, input)?;
            parser.end_of_line(input)?;
            change
        }
    };
    parser.header.has_disabled_parts |= attributes.disabled;
    Ok((!attributes.disabled).then_some(Edit { span, change }))
}

fn one_line(parser: &mut Parser, word: &str, may_match_nothing: bool, input: &mut Cursor) -> Result<Change> {
    Ok(match word {
        "remove" if input.eat_word("state").is_some() => Change::RemoveState(input.name("a state's name")?),
        "remove" => Change::Remove(selector(input)?),
        "redirect" => {
            let selector = selector(input)?;
            input.expect_word("to")?;
            Change::Redirect(selector, targets(input)?)
        }
        "guard" => {
            let selector = selector(input)?;
            input.expect_word("if")?;
            Change::Guard(selector, expression(input, "a condition", &|_| false)?)
        }
        "scale" => {
            input.expect_word("timers")?;
            let within = input.eat_word("in").map(|_| input.name("a state's name")).transpose()?;
            input.expect_word("by")?;
            Change::ScaleTimers { within, factor: expression(input, "a factor", &|_| false)? }
        }
        "move" => {
            let state = input.name("a state's name")?;
            input.expect_word("to")?;
            input.expect_word("region")?;
            Change::MoveToRegion(state)
        }
        "reset" => Change::Reset(input.name("a state's name")?, reset(input)?),
        _ => Change::Apply(application(parser, may_match_nothing, input)?),
    })
}

fn addition(parser: &mut Parser, input: &mut Cursor) -> Result<Change> {
    let is_beside = input.eat_word("beside").is_some();
    if !is_beside && input.eat_word("to").is_none() {
        return Err(input.expected("`to State { .. }` or `beside State { .. }`"));
    }
    let mut state = State::new(Kind::State, input.name("a state's name")?);
    let braces = input.expect_group(Delimiter::Brace, "what to add, in `{ .. }`")?;
    parser.depth += 1;
    body(parser, &mut Cursor::inside(&braces), &mut state, member);
    parser.depth -= 1;
    Ok(if is_beside { Change::AddBeside(state) } else { Change::Add(state) })
}

fn replacement(parser: &mut Parser, input: &mut Cursor) -> Result<Change> {
    input.eat_word("state");
    let old = input.name("a state's name")?;
    input.expect_word("with")?;
    let (mut holder, span) = (State::new(Kind::State, old.clone()), input.span());
    parser.depth += 1;
    let outcome = item(parser, input, &mut holder, member);
    parser.depth -= 1;
    outcome?;
    let new = holder
        .children
        .pop()
        .ok_or_else(|| Error::new(span, "expected a state, as in `state Name { .. }`"))?;
    Ok(Change::ReplaceState(old, new))
}

fn switch(parser: &mut Parser, input: &mut Cursor) -> Result<Change> {
    let name = input.name("a name for the switch, as in `maybe forgetful: ..`")?;
    if let Some(braces) = input.eat_group(Delimiter::Brace) {
        return Ok(Change::Maybe(name, edit_list(parser, &mut Cursor::inside(&braces))));
    }
    input.expect_symbol(":")?;
    if input.is_word("maybe") {
        return Err(Error::new(
            input.span(),
            "put a switch inside another in braces: `maybe outer { maybe inner: .. }`",
        ));
    }
    Ok(Change::Maybe(name, edit(parser, Attributes::default(), input)?.map_or(Vec::new(), |edit| vec![edit])))
}

fn application(parser: &mut Parser, may_match_nothing: bool, input: &mut Cursor) -> Result<Application> {
    let span = input.span();
    let path = input.take_until(|next| {
        let is_next_word = next.peek_word().is_some()
            && matches!(next.previous(), Some(proc_macro2::TokenTree::Ident(word)) if word != "apply");
        is_next_word || next.is_group(Delimiter::Parenthesis) || next.is_symbol(";")
    });
    let rule = parser.base(&mut Cursor::new(path, span))?;
    let named = |list: &mut Cursor| {
        let name = list.name("a parameter's name")?;
        list.expect_symbol(":")?;
        Ok((name, argument(list)?))
    };
    let list = input.eat_group(Delimiter::Parenthesis);
    let arguments = list.map(|list| Cursor::inside(&list).list(named)).transpose()?.unwrap_or_default();
    let scope = input.eat_word("in").map(|_| input.name("a state's name")).transpose()?;
    Ok(Application { rule, arguments, scope, mode: mode(input)?, may_match_nothing })
}

fn mode(input: &mut Cursor) -> Result<Mode> {
    if input.eat_word("once").is_some() {
        return Ok(Mode::First);
    }
    if input.eat_word("as").is_some() {
        return input.expect_word("switches").map(|_| Mode::Switches);
    }
    if input.eat_word("repeatedly").is_none() {
        return Ok(Mode::Every);
    }
    let (default, most) = REPEATS;
    let Some(bound) = input.eat_group(Delimiter::Parenthesis) else { return Ok(Mode::Repeatedly(default)) };
    let bound: LitInt = Cursor::inside(&bound).parse("a number")?;
    let count = bound.base10_parse().ok().filter(|count| (1..=most).contains(count));
    count
        .map(Mode::Repeatedly)
        .ok_or_else(|| Error::new(bound.span(), format!("the bound must be from 1 to {most}")))
}

fn reset(input: &mut Cursor) -> Result<Transition> {
    let (span, word) = (input.span(), input.peek_word().unwrap_or_default());
    if !["on", "every", "after"].contains(&word.as_str()) {
        return Err(input.expected("`every DURATION`, `after DURATION` or `on EVENT`"));
    }
    input.bump();
    let mut reset = Transition::new(span, trigger(&word, input)?);
    reset.guard = input.eat_word("if").map(|_| expression(input, "a condition", &|_| false)).transpose()?;
    Ok(reset)
}
