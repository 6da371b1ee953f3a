//! `#[weight(2)] variant Scout { .. }`

use proc_macro2::{Delimiter, Literal};
use syn::Result;

use super::formula::formula;
use super::groups;
use super::params::{assignment, requirement};
use super::parser::{EDITS, Parser, keyword};
use super::slots::{filling, slot};
use crate::syntax::{attributes::Attributes, cursor::Cursor};
use crate::variants::declaration::{Edit, Use, Variant};
use crate::variants::formula::{Alternative, Formula, Piece};

pub fn variant(
    parser: &mut Parser,
    input: &mut Cursor,
    mut attributes: Attributes,
) -> Result<Alternative<Variant>> {
    let weight = attributes.take("weight").and_then(|list| {
        let weight = list.and_then(|list| {
            let mut list = Cursor::inside(&list);
            let weight = formula(parser, &mut list, "a weight", &|_| false)?;
            list.expect_end("`)`").map(|()| weight)
        });
        parser.expansion.diagnostics.ok(weight)
    });
    let count = attributes.take("count").and_then(|list| {
        let count = list.and_then(|list| groups::count(parser, &list));
        parser.expansion.diagnostics.ok(count)
    });
    let heading = parser.heading(input, &attributes, "a variant")?;
    if !heading.is_reflected {
        let message = "a variant holds no value: put `#[reflect(ignore)]` on a parameter or a slot";
        parser.expansion.diagnostics.error(heading.ident.span(), message);
    }
    let weight = weight.unwrap_or_else(|| Formula {
        pieces: vec![Piece::Token(Literal::u8_unsuffixed(count.is_none().into()).into())],
        span: heading.ident.span(),
    });

    let body = input.expect_group(Delimiter::Brace, "`{ .. }` after the variant's name")?;
    let mut edits = Vec::new();
    parser.items(&mut Cursor::inside(&body), &EDITS, &mut |parser, input, attributes| {
        edit(parser, input, &attributes, &mut edits)
    });
    let name = heading.name.clone();
    Ok(Alternative { site: parser.site(), name, weight, outcome: Variant { heading, count, edits } })
}

fn edit(
    parser: &mut Parser,
    input: &mut Cursor,
    attributes: &Attributes,
    edits: &mut Vec<Edit>,
) -> Result<()> {
    let verb = keyword(input, &EDITS, "a variant")?;
    if verb != "add" {
        parser.refuse_attributes(attributes, &format!("`{verb}`"));
    }
    match verb.to_string().as_str() {
        "set" => {
            let param = parser.name(input, Use::Setting, "the name of a parameter")?;
            edits.push(Edit::Set { param, value: assignment(parser, input) });
            return Ok(());
        }
        "require" => {
            edits.push(Edit::Require(requirement(parser, input)?));
            return Ok(());
        }
        "add" => {
            let slot = slot(parser, input, attributes)?;
            parser.recovery.uses.push((Use::Slot, slot.heading.ident.clone()));
            let layer = input
                .eat_word("to")
                .map(|_| parser.name(input, Use::Reference, "the name of a layer"))
                .transpose()?;
            edits.push(Edit::Add { slot, layer });
        }
        "remove" => edits.push(Edit::Remove { slot: parser.name(input, Use::Slot, "the name of a slot")? }),
        _ => {
            let slot = parser.name(input, Use::Slot, "the name of a slot")?;
            input.expect_symbol(":")?;
            edits.push(Edit::Replace { slot, filling: filling(parser, input)? });
        }
    }
    input.expect_symbol(";")
}
