//! Parses the `events` line: a path to the user's enum, or a declaration.

use proc_macro2::{Delimiter, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Path, PathArguments, Result};

use super::parser::Parser;
use crate::chart::tree::{EventEnum, EventVariant, Events};
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::{Cursor, ran_out};
use crate::syntax::tokens::{Append, plain, regroup};

pub fn events(parser: &mut Parser, mut attributes: Attributes, input: &mut Cursor) -> Result<()> {
    let mut path: Path = input.parse("the name of the event enum")?;
    let ty = path.to_token_stream();
    let name = path.get_ident().cloned();
    if let Some(last) = path.segments.last_mut() {
        last.arguments = PathArguments::None;
    }
    let path = path.into_token_stream();
    let mut events =
        Events { ty, path, alias: None, declaration: None, is_inherited: false, inherited: None };

    let Some(braces) = input.eat_group(Delimiter::Brace) else {
        let place = "an event enum that is declared elsewhere";
        attributes.refuse_others(place, &mut parser.expansion.diagnostics);
        if let Some(alias) = parser.header.event_alias(input.previous_span()) {
            events.path = alias.to_token_stream();
            events.alias = Some(alias);
        }
        parser.header.events = Some(events);
        return parser.end_of_line(input);
    };
    let name = name.ok_or_else(|| {
        Error::new_spanned(&events.ty, "an event enum that is declared here has a plain name")
    })?;
    attributes.refuse_was("an event enum", "remove it", &mut parser.expansion.diagnostics);
    parser.events_may_be_unused |= attributes.take_allow("unused_event");
    let mut variants = Vec::new();
    let mut list = Cursor::inside(&braces);
    while !list.is_empty() {
        if let Err(error) = event_variant(parser, &mut list, &mut variants) {
            parser.expansion.diagnostics.push(error);
            list.take_until(|next| next.is_symbol(","));
        }
        if !list.eat_symbol(",") && !list.is_empty() {
            parser.error(list.previous_span(), "expected `,` after this");
        }
    }
    events.declaration = Some(EventEnum { attributes, name, variants });
    parser.header.events = Some(events);
    Ok(())
}

fn event_variant(parser: &mut Parser, input: &mut Cursor, variants: &mut Vec<EventVariant>) -> Result<()> {
    let mut attributes = Attributes::parse(input, &mut parser.expansion.conditions)?;
    let name = input.name("the name of an event")?;
    let advice = "serde saves events, so write `#[serde(alias = \"..\")]`";
    attributes.refuse_was("an event", advice, &mut parser.expansion.diagnostics);
    let payload = input.eat_group(Delimiter::Parenthesis);
    let payload = payload.or_else(|| input.eat_group(Delimiter::Brace));
    let mut rest = payload.to_token_stream();
    if input.is_symbol("=") {
        rest.add(input.take_until(|next| next.is_symbol(",")));
    }
    // If a half-typed variant were passed on, rustc would reject the whole enum.
    if let Err(error) = syn::parse2::<syn::Variant>(quote!(#name #rest)) {
        let cut_short = || Error::new(input.previous_span(), format!("`{name}` is cut short here"));
        parser.expansion.diagnostics.push(if ran_out(&error) { cut_short() } else { error });
        let emptied = payload.as_ref().map(|payload| regroup(payload, TokenStream::new()));
        rest = emptied.to_token_stream();
    }
    let is_twin = |other: &EventVariant| !other.attributes.disabled && plain(&other.name) == plain(&name);
    if !attributes.disabled && variants.iter().any(is_twin) {
        let message = format!("there is already an event called `{name}`: rename or remove one");
        return Err(Error::new(name.span(), message));
    }
    variants.push(EventVariant {
        may_be_unused: attributes.take_allow("unused_event") || parser.events_may_be_unused,
        attributes,
        name,
        rest,
        has_payload: payload.is_some(),
    });
    Ok(())
}
