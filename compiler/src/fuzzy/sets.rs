//! Parses the range and the fuzzy sets of an input or output variable.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use super::model::{Boundary, Heading, Set, Shape, Variable};
use super::names::{ITEMS, named, refuse_repeat};
use crate::syntax::Expansion;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::{Cursor, is_keyword};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::editor::fragment_delimiter;
use crate::syntax::lists::List;
use crate::syntax::numbers::number;
use crate::syntax::tokens::is_punct;

const SHAPES: [(&str, &[&str]); 5] = [
    ("triangle", &["start", "peak", "end"]),
    ("trapezoid", &["start", "top_start", "top_end", "end"]),
    ("rising", &["start", "top"]),
    ("falling", &["top", "end"]),
    ("singleton", &["value"]),
];

/// Parses `[in LOW..=HIGH] { SETS }`. Returns a variable even after an error, so that rules can still name it.
pub fn variable(
    input: &mut Cursor,
    heading: Heading,
    is_output: bool,
    expansion: &mut Expansion,
) -> Variable {
    let (name, earlier_errors) = (&heading.name, expansion.diagnostics.error_count());
    let range = input.eat_word("in").and_then(|_| expansion.diagnostics.ok(range(input)));
    let mut sets = Vec::new();
    if !input.is_group(Delimiter::Brace) && expansion.diagnostics.error_count() == earlier_errors {
        expansion.diagnostics.push(input.expected("`in LOW..=HIGH` or `{ .. }`"));
    }
    input.take_until(|next| at_sets(next) || ITEMS.iter().any(|word| next.is_word(word)));
    if let Some(body) = input.eat_group(Delimiter::Brace) {
        let mut body = Cursor::inside(&body);
        while !body.is_empty() {
            let errors_before = expansion.diagnostics.error_count();
            let read = set(&mut body, &mut sets, expansion);
            expansion.diagnostics.ok(read);
            if body.is_empty() || body.eat_symbol(",") {
                continue;
            }
            if expansion.diagnostics.error_count() == errors_before {
                expansion.diagnostics.push(body.expected("`,`"));
            }
            body.take_until(|next| next.is_symbol(",") || at_set(next));
            body.eat_symbol(",");
        }
    }
    let diagnostics = &mut expansion.diagnostics;
    if diagnostics.error_count() == earlier_errors {
        if sets.is_empty() {
            diagnostics.error(name.span(), format!("`{name}` needs a set, such as `low: falling(0, 5)`"));
        } else if is_output && range.is_none() {
            diagnostics
                .error(name.span(), format!("an output needs a range: `output {name} in 0..=1 {{ .. }}`"));
        } else if is_output {
            refuse_mixture(&sets, diagnostics);
        }
    }
    Variable { heading, range, sets }
}

/// Whether `name:` is next, as after a missing comma.
fn at_set(input: &Cursor) -> bool {
    input.peek_word().is_some_and(|word| !is_keyword(&word)) && is_punct(input.peek_at(1), ':')
}

fn at_sets(input: &Cursor) -> bool {
    input.is_group(Delimiter::Brace) || input.is_symbol(";")
}

fn range(input: &mut Cursor) -> Result<Vec<Boundary>> {
    let mut text = Cursor::new(input.take_until(at_sets), input.previous_span());
    // A whole range can be one fragment of a user's macro.
    if text.remaining() == 1
        && let Some(fragment) = text.eat_group(fragment_delimiter())
    {
        text = Cursor::inside(&fragment);
    }
    let mut low = Cursor::new(text.take_until(|next| next.is_symbol("..")), text.span());
    if !text.eat_symbol("..=") {
        return Err(Error::new(text.span(), "expected a range with both its ends, such as `0..=100`"));
    }
    let ends = vec![boundary(&mut low)?, boundary(&mut text)?];
    low.expect_end("`..=`")?;
    text.expect_end("`{ .. }`")?;
    in_order(ends)
}

fn set(input: &mut Cursor, sets: &mut Vec<Set>, expansion: &mut Expansion) -> Result<()> {
    let attributes = Attributes::parse_or_report(input, expansion);
    let heading = named(input, attributes, "a set", &mut expansion.diagnostics)?;
    let arguments = match input.peek_at(2) {
        Some(TokenTree::Group(list)) => list.stream(),
        _ => TokenStream::new(),
    };
    let shape = shape(input);
    if !heading.attributes.disabled {
        refuse_repeat(&heading.name, &sets.mapped(&|set| &set.heading))?;
        sets.push(Set { heading, shape: expansion.diagnostics.ok(shape), arguments });
    }
    Ok(())
}

fn shape(input: &mut Cursor) -> Result<Shape> {
    input.expect_symbol(":")?;
    let name = input.name("a shape, such as `triangle(0, 5, 10)`")?;
    let Some((_, parameters)) = SHAPES.iter().find(|(known, _)| name == known) else {
        let hint = did_you_mean(&name.to_string(), &SHAPES.mapped(&|(known, _)| *known));
        return Err(Error::new(name.span(), format!("no shape is called `{name}`{hint}")));
    };
    let usage = format!("`{name}({})`", parameters.join(", "));
    let list = input.expect_group(Delimiter::Parenthesis, &format!("the boundaries, as in {usage}"))?;
    let boundaries = Cursor::inside(&list).list(boundary)?;
    if boundaries.len() != parameters.len() {
        return Err(Error::new(list.span(), format!("wrong number of boundaries: write {usage}")));
    }
    Ok(Shape { name, boundaries: in_order(boundaries)? })
}

fn boundary(input: &mut Cursor) -> Result<Boundary> {
    let span = input.span();
    // Half-typed Rust is left to rustc, so that an editor can complete it.
    let value = input.parse::<syn::Expr>("a boundary").map(ToTokens::into_token_stream).or_else(|error| {
        Some(input.take_until(|next| next.is_symbol(","))).filter(|text| !text.is_empty()).ok_or(error)
    })?;
    Ok(Boundary { value, span })
}

/// Checks that the literal boundaries ascend. Other expressions are checked when the rules run.
fn in_order(boundaries: Vec<Boundary>) -> Result<Vec<Boundary>> {
    let mut highest = f64::NEG_INFINITY;
    for Boundary { value, span } in &boundaries {
        let Some(value) = number(value) else { continue };
        if value < highest {
            let message = format!("boundaries go from low to high, but {value} comes after {highest}");
            return Err(Error::new(*span, message));
        }
        highest = value;
    }
    Ok(boundaries)
}

fn refuse_mixture(sets: &[Set], diagnostics: &mut Diagnostics) {
    let (mut point, mut has_area) = (None, false);
    for set in sets {
        match &set.shape {
            Some(shape) if shape.name == "singleton" => point = point.or(Some(shape)),
            shape => has_area |= shape.is_some(),
        }
    }
    if let (Some(point), true) = (point, has_area) {
        let message = "a singleton has no area, so beside other shapes it would not move the centroid: \
            make it a narrow triangle, or make every set of this output a singleton";
        diagnostics.error(point.name.span(), message);
    }
}
