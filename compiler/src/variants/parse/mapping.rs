//! `mapping Kennel for DogEvent { in Sighted => Scent; out Bark => Alarm; }`

use proc_macro2::{Delimiter, Ident};
use syn::Result;

use super::parser::Parser;
use crate::syntax::cursor::Cursor;
use crate::variants::declaration::Use;
use crate::variants::mapping::{Event, Mapping, Translation};

pub fn mapping(parser: &mut Parser, input: &mut Cursor) -> Result<Mapping> {
    let name = parser.name(input, Use::Declaration, "the mapping's name")?;
    let events = input.eat_word("for").map(|_| input.parse("the component's enum of events")).transpose()?;
    let body = input.expect_group(Delimiter::Brace, "`for EVENTS`, or `{ .. }` with the rules")?;
    let mut mapping = Mapping { name, events, inward: Vec::new(), outward: Vec::new() };
    parser.items(&mut Cursor::inside(&body), &["in", "out"], &mut |parser, input, attributes| {
        parser.refuse_attributes(&attributes, "a rule");
        let rules = if input.eat_word("in").is_some() {
            &mut mapping.inward
        } else if input.eat_word("out").is_some() {
            &mut mapping.outward
        } else {
            return Err(input.expected("`in` for what the component hears, or `out` for what it emits"));
        };
        rules.push(translation(input)?);
        input.expect_symbol(";")
    });
    Ok(mapping)
}

/// The names after `inputs` or `outputs`.
pub fn event_names(input: &mut Cursor) -> Result<Vec<Ident>> {
    let mut names = vec![input.name("an event's name")?];
    while input.eat_symbol(",") && !input.is_symbol(";") {
        names.push(input.name("an event's name")?);
    }
    input.expect_symbol(";").map(|()| names)
}

fn translation(input: &mut Cursor) -> Result<Translation> {
    let mut cases = vec![event(input)?];
    while input.eat_symbol("|") {
        cases.push(event(input)?);
    }
    let guard =
        input.eat_word("if").map(|_| input.take_until(|next| next.is_symbol("=>") || next.is_symbol(";")));
    if guard.as_ref().is_some_and(|guard| guard.is_empty()) {
        return Err(input.expected("a condition"));
    }
    input.expect_symbol("=>")?;
    Ok(Translation { cases, guard, result: event(input)? })
}

fn event(input: &mut Cursor) -> Result<Option<Event>> {
    if input.eat_word("_").is_some() {
        return Ok(None);
    }
    let mut name = input.name("an event's name or `_`")?;
    // Accept a path such as `Event::Hit`, but keep only the variant: `in` or `out` already determines the enum.
    while input.eat_symbol("::") {
        name = input.name("an event's name")?;
    }
    let payload = input.eat_group(Delimiter::Parenthesis).or_else(|| input.eat_group(Delimiter::Brace));
    Ok(Some(Event { name, payload }))
}
