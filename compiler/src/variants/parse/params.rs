//! `params { .. }`, ranges and `require`.

use proc_macro2::{Delimiter, TokenTree};
use syn::{Error, Result};

use super::formula::formula;
use super::groups::{at_unique, elements};
use super::parser::{Parser, at_next_item, at_section};
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::fragment_delimiter;
use crate::variants::declaration::{Param, Requirement};
use crate::variants::formula::{Distribution, Formula, Range, Value};

pub fn params(parser: &mut Parser, input: &mut Cursor) -> Result<Vec<Param>> {
    let body = input.expect_group(Delimiter::Brace, "`{ .. }` after `params`")?;
    let mut params = Vec::new();
    parser.items(&mut Cursor::inside(&body), &[], &mut |parser, input, attributes| {
        let heading = parser.heading(input, &attributes, "a parameter")?;
        input.expect_symbol(":")?;
        let ty = input.parse("the parameter's type")?;
        let value = assignment(parser, input);
        params.push(Param { heading, ty, value });
        Ok(())
    });
    Ok(params)
}

/// `in RANGE;`, `from LIST;` or `= FORMULA;`. A faulty one is reported and left empty, so that the
/// parameter still exists for whatever uses it.
pub fn assignment(parser: &mut Parser, input: &mut Cursor) -> Value {
    let mut rest = input.clone();
    rest.take_until(|next| next.is_symbol(";") || at_unique(next) || at_next_item(next));
    let value = if input.eat_word("from").is_some() {
        elements(parser, input).map(Value::List)
    } else if rest.is_word("unique") {
        Err(Error::new(rest.span(), "only an element of a list can be unique: write `from LIST unique`"))
    } else if input.eat_word("in").is_some() {
        range(parser, input).map(Value::Range)
    } else if input.eat_symbol("=") {
        formula(parser, input, "a value", &at_next_item).map(Value::Formula)
    } else {
        Err(input.expected("`in LOW..=HIGH`, `from LIST` or `= VALUE`"))
    };
    match value {
        Ok(value) => {
            parser.end_item(input);
            value
        }
        Err(error) => {
            parser.report(error);
            let span = input.span();
            input.take_until(|next| next.is_symbol(";"));
            Value::Formula(Formula { pieces: Vec::new(), span })
        }
    }
}

/// What follows `in`.
pub fn range(parser: &mut Parser, input: &mut Cursor) -> Result<Range> {
    // A whole range can be one fragment of a user's macro.
    let ends_here = input
        .peek_at(1)
        .is_none_or(|next| matches!(next, TokenTree::Punct(punct) if "~;,".contains(punct.as_char())));
    let wrapped = ends_here.then(|| input.eat_group(fragment_delimiter())).flatten();
    let (low, inclusive, high) = match wrapped {
        Some(fragment) => bounds(parser, &mut Cursor::inside(&fragment))?,
        None => bounds(parser, input)?,
    };
    let distribution =
        if input.eat_symbol("~") { distribution(parser, input)? } else { Distribution::Uniform };
    Ok(Range { site: parser.site(), low, high, inclusive, distribution })
}

fn bounds(parser: &mut Parser, input: &mut Cursor) -> Result<(Formula, bool, Formula)> {
    let ends = |next: &Cursor| next.is_symbol("..") || next.is_symbol("~") || at_next_item(next);
    let low = formula(parser, input, "the low end of the range", &ends)?;
    let inclusive = input.eat_symbol("..=");
    if !inclusive && !input.eat_symbol("..") {
        return Err(Error::new(low.span, "`in` takes a range, such as `1..=6`; for one value, write `=`"));
    }
    Ok((low, inclusive, formula(parser, input, "the high end of the range", &ends)?))
}

fn distribution(parser: &mut Parser, input: &mut Cursor) -> Result<Distribution> {
    let span = input.span();
    let name = input.peek_word().unwrap_or_default();
    let usage = match name.as_str() {
        "uniform" | "log_uniform" => name.as_str(),
        "normal" => "normal(mean, sd)",
        "triangular" => "triangular(mode)",
        _ => {
            return formula(parser, input, "a distribution", &at_next_item).map(Distribution::Custom);
        }
    };
    input.bump();
    let arguments = match input.eat_group(Delimiter::Parenthesis) {
        Some(list) => Cursor::inside(&list).list(|list| formula(parser, list, "a number", &|_| false))?,
        None => Vec::new(),
    };
    let mut arguments = arguments.into_iter();
    match (name.as_str(), arguments.next(), arguments.next(), arguments.next()) {
        ("uniform", None, ..) => Ok(Distribution::Uniform),
        ("log_uniform", None, ..) => Ok(Distribution::LogUniform),
        ("normal", Some(mean), Some(sd), None) => Ok(Distribution::Normal { mean, sd }),
        ("triangular", Some(mode), None, _) => Ok(Distribution::Triangular { mode }),
        _ => Err(Error::new(span, format!("wrong number of arguments: write `{usage}`"))),
    }
}

/// What follows `require`.
pub fn requirement(parser: &mut Parser, input: &mut Cursor) -> Result<Requirement> {
    let text = input.clone().take_until(|next| next.is_symbol(";")).to_string();
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        words.push(word);
    }
    let condition = formula(parser, input, "a condition", &at_section)?;
    parser.end_item(input);
    Ok(Requirement { condition, text: words.join(" ") })
}
