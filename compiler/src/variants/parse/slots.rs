//! Layers, slots and components.

use proc_macro2::{Delimiter, Ident, Span};
use syn::{Error, Path, Result};

use super::formula::{choice, formula, label};
use super::params::range;
use super::parser::{Parser, at_next_item};
use crate::syntax::{attributes::Attributes, cursor::Cursor, tokens::plain};
use crate::variants::declaration::{Candidates, Component, Field, Filling, Later, Layer, Slot, Use};
use crate::variants::formula::{Formula, Name, Piece, Value};

pub fn layer(parser: &mut Parser, name: Option<Ident>, input: &mut Cursor) -> Result<Layer> {
    let body = input.expect_group(Delimiter::Brace, "`{ .. }` with the components")?;
    let mut slots = Vec::new();
    parser.items(&mut Cursor::inside(&body), &[], &mut |parser, input, attributes| {
        slots.push(slot(parser, input, &attributes)?);
        parser.end_item(input);
        Ok(())
    });
    Ok(Layer { name, slots })
}

/// `NAME: FILLING later KINDS`
pub fn slot(parser: &mut Parser, input: &mut Cursor, attributes: &Attributes) -> Result<Slot> {
    let heading = parser.heading(input, attributes, "a slot")?;
    input.expect_symbol(":")?;
    let none = input.eat_word("none");
    let filling = if none.is_some() { None } else { Some(filling(parser, input)?) };
    let later = if input.eat_word("later").is_some() { later(parser, input)? } else { Later::default() };
    if let Some(span) = none.filter(|_| later.components.is_empty()) {
        return Err(Error::new(span, "this slot could never be filled: write `none later COMPONENT`"));
    }
    Ok(Slot { heading, filling, later })
}

fn later(parser: &mut Parser, input: &mut Cursor) -> Result<Later> {
    let mut later = Later::default();
    loop {
        if input.eat_word("none").is_some() {
            later.may_be_empty = true;
        } else {
            let label = label(input)?;
            let component = component(parser, input, label)?;
            if let Some(field) = component.fields.first() {
                let message = "a component that comes later is made by the game: set its data there";
                parser.report(Error::new(field.ident.span(), message));
            }
            later.components.push(component);
        }
        if !input.eat_symbol("|") {
            return Ok(later);
        }
    }
}

pub fn filling(parser: &mut Parser, input: &mut Cursor) -> Result<Filling> {
    if let Some(span) = input.eat_word("none") {
        return Err(Error::new(span, "to leave a slot empty in a variant, write `remove SLOT;`"));
    }
    let candidates = match input.eat_word("one_of") {
        Some(span) => {
            let body = input.expect_group(Delimiter::Brace, "`{ WEIGHT => COMPONENT, .. }`")?;
            Candidates::OneOf(choice(parser, span, &body, candidate)?)
        }
        None => Candidates::One(component(parser, input, None)?),
    };
    let ends =
        |next: &Cursor| at_next_item(next) || ["to", "later", "via"].iter().any(|word| at_clause(next, word));
    let condition = input.eat_word("if").map(|_| {
        let span = input.span();
        formula(parser, input, "a condition", &ends).unwrap_or_else(|error| {
            parser.report(error);
            Formula { pieces: Vec::new(), span }
        })
    });
    if input.is_word("via") {
        return Err(Error::new(
            input.span(),
            "a mapping belongs to one component: write `via` right after it",
        ));
    }
    Ok(Filling { candidates, condition })
}

fn candidate(
    parser: &mut Parser,
    input: &mut Cursor,
    label: Option<Ident>,
) -> Result<(String, Span, Component)> {
    let component = component(parser, input, label)?;
    Ok((plain(&component.name), component.name.span(), component))
}

fn component(parser: &mut Parser, input: &mut Cursor, label: Option<Ident>) -> Result<Component> {
    let span = input.span();
    let ty: Path = input.parse("the component's type")?;
    let name = label.or_else(|| Some(ty.segments.last()?.ident.clone()));
    let name = name.ok_or_else(|| Error::new(span, "expected the component's type"))?;
    let mut fields = Vec::new();
    for (brackets, is_argument) in [(Delimiter::Parenthesis, true), (Delimiter::Brace, false)] {
        if let Some(body) = input.eat_group(brackets)
            && let Err(error) =
                Cursor::inside(&body).each(&mut |input| field(parser, input, is_argument, &mut fields))
        {
            parser.report(error);
            fields.clear();
        }
    }
    let via = input
        .eat_word("via")
        .map(|_| parser.name(input, Use::Reference, "the name of a mapping"))
        .transpose()?;
    Ok(Component { name, ty, via, fields })
}

/// Adds `NAME`, `NAME: FORMULA` or `NAME in RANGE`, unless `#[cfg]` leaves it out.
fn field(parser: &mut Parser, input: &mut Cursor, is_argument: bool, fields: &mut Vec<Field>) -> Result<()> {
    let (attributes, formulas_before) = (parser.attributes(input)?, parser.recovery.formulas.len());
    attributes.refuse_others_but_was("a field", &mut parser.expansion.diagnostics);
    let is_named = input.peek_at(1).is_none() || {
        let mut after = input.clone();
        after.bump();
        after.is_word("in") || after.is_symbol(",") || (after.is_symbol(":") && !after.is_symbol("::"))
    };
    if is_argument && !(is_named && input.peek_word().is_some()) {
        return Err(Error::new(
            input.span(),
            "here a value follows the name of its parameter: write `name: value`",
        ));
    }
    let ident = input.name("the name of a field")?;
    if let Some(span) = input.eat_word("from") {
        let message = format!(
            "only a parameter is drawn from a list: declare `{ident}: Type from ..;` in `params`, and write only `{ident}` here"
        );
        return Err(Error::new(span, message));
    }
    let value = if input.eat_word("in").is_some() {
        Value::Range(range(parser, input)?)
    } else if input.eat_symbol(":") {
        Value::Formula(formula(parser, input, "a value", &at_next_item)?)
    } else {
        Value::Formula(Formula { pieces: vec![Piece::Variable(ident.clone())], span: ident.span() })
    };
    let name = Name::of(&ident, &attributes.was);
    if attributes.disabled {
        parser.recovery.formulas.truncate(formulas_before);
    } else {
        fields.push(Field { ident, name, value, is_argument });
    }
    Ok(())
}

/// Whether `keyword NAME` comes next. In an expression, `keyword` would be followed by no other word but `as`.
fn at_clause(input: &Cursor, keyword: &str) -> bool {
    input.is_word(keyword)
        && matches!(input.peek_at(1), Some(proc_macro2::TokenTree::Ident(name)) if name != "as")
}
