//! Recognises a guard or an action that uses only the chart's own macros. Each reader gives `None`
//! for any other Rust.

use proc_macro2::{Delimiter, Span, TokenStream};
use walkon_model::{Script, Statement, Test};

use crate::chart::parse::eat_modifier;
use crate::syntax::cursor::Cursor;
use crate::syntax::duration;
use crate::syntax::tokens::plain;

/// For each `is_in!` that is still to be read, the place of its state among those that are tested.
type Mentions<'a> = std::slice::Iter<'a, usize>;

pub fn guard(code: TokenStream, mentions: &[usize]) -> Option<Script> {
    whole_test(&mut Cursor::new(code, Span::call_site()), &mut mentions.iter()).map(Script::Guard)
}

pub fn action(code: TokenStream, mentions: &[usize]) -> Option<Script> {
    statements(&mut Cursor::new(code, Span::call_site()), &mut mentions.iter()).map(Script::Action)
}

fn statements(input: &mut Cursor, mentions: &mut Mentions) -> Option<Vec<Statement>> {
    let mut statements = Vec::new();
    while !input.is_empty() {
        if input.is_word("if") {
            statements.push(branches(input, mentions)?);
        } else if !input.eat_symbol(";") {
            statements.push(macro_call(input)?);
        }
    }
    Some(statements)
}

fn branches(input: &mut Cursor, mentions: &mut Mentions) -> Option<Statement> {
    input.eat_word("if")?;
    let (test, then) = (test(input, mentions)?, block(input, mentions)?);
    let otherwise = match input.eat_word("else") {
        None => Vec::new(),
        Some(_) if input.is_word("if") => vec![branches(input, mentions)?],
        Some(_) => block(input, mentions)?,
    };
    Some(Statement::If { test, then, otherwise })
}

fn block(input: &mut Cursor, mentions: &mut Mentions) -> Option<Vec<Statement>> {
    statements(&mut Cursor::inside(&input.eat_group(Delimiter::Brace)?), mentions)
}

fn macro_call(input: &mut Cursor) -> Option<Statement> {
    let (name, mut arguments) = macro_head(input)?;
    let is_deferred = name == "cancel" && eat_modifier(&mut arguments, "deferred");
    let event = plain(&arguments.name("an event").ok()?);
    if !event.starts_with(char::is_uppercase) {
        return None;
    }
    let statement = match name.as_str() {
        "raise" => Statement::Raise(event.into()),
        "emit" => Statement::Emit(event.into()),
        "cancel" if is_deferred => Statement::CancelDeferred(event.into()),
        "cancel" => Statement::Cancel(event.into()),
        "send" if arguments.eat_symbol(",") => {
            // The delays of an SCXML file are expressions already.
            let delay = arguments.take_rest();
            Statement::Send(
                event.into(),
                Some(duration::constant(&delay).or_else(|| duration::of_expression(&delay))?),
            )
        }
        "send" => Statement::Send(event.into(), None),
        _ => return None,
    };
    arguments.is_empty().then_some(statement)
}

/// `name!(arguments)`.
fn macro_head(input: &mut Cursor) -> Option<(String, Cursor)> {
    let name = input.peek_word()?;
    input.bump();
    let arguments =
        if input.eat_symbol("!") { input.eat_group(Delimiter::Parenthesis)? } else { return None };
    Some((name, Cursor::inside(&arguments)))
}

fn whole_test(input: &mut Cursor, mentions: &mut Mentions) -> Option<Test> {
    let test = test(input, mentions)?;
    input.is_empty().then_some(test)
}

fn test(input: &mut Cursor, mentions: &mut Mentions) -> Option<Test> {
    let joined = |mut parts: Vec<Test>, join: fn(Vec<Test>) -> Test| {
        if parts.len() == 1 { parts.remove(0) } else { join(parts) }
    };
    let mut any = Vec::new();
    while any.is_empty() || input.eat_symbol("||") {
        let mut all = Vec::new();
        while all.is_empty() || input.eat_symbol("&&") {
            all.push(operand(input, mentions)?);
        }
        any.push(joined(all, Test::All));
    }
    Some(joined(any, Test::Any))
}

fn operand(input: &mut Cursor, mentions: &mut Mentions) -> Option<Test> {
    if input.eat_symbol("!") {
        return Some(Test::Not(Box::new(operand(input, mentions)?)));
    }
    if let Some(inner) = input.eat_group(Delimiter::Parenthesis) {
        return whole_test(&mut Cursor::inside(&inner), mentions);
    }
    for (word, value) in [("true", true), ("false", false)] {
        if input.eat_word(word).is_some() {
            return Some(Test::Constant(value));
        }
    }
    if macro_head(input)?.0 == "is_in" { Some(Test::IsIn(*mentions.next()?)) } else { None }
}
