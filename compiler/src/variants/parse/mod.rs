//! Reads `npc NAME { .. }`, going on after a mistake so that the rest is still declared.

mod formula;
mod groups;
mod mapping;
mod params;
mod parser;
mod slots;
mod variant;

use proc_macro2::{Delimiter, Ident};
use syn::{Error, Result};

use super::declaration::{Declaration, Header, Recovery, Use};
use super::formula::Choice;
use crate::syntax::attributes::Attributes;
use crate::syntax::context::ContextType;
use crate::syntax::cursor::Cursor;
use crate::syntax::limits::{self, Limits};
use crate::syntax::{Expansion, heading};
use parser::{Parser, SECTIONS, at_label, keyword};

pub fn declarations(input: &mut Cursor, expansion: &mut Expansion) -> Vec<(Declaration, Recovery)> {
    let mut parser = Parser::new(expansion);
    let mut declarations = Vec::new();
    parser.items(input, &[], &mut |parser, input, attributes| {
        declarations.push(npc(parser, input, attributes)?);
        Ok(())
    });
    declarations
}

fn npc(parser: &mut Parser, input: &mut Cursor, attributes: Attributes) -> Result<(Declaration, Recovery)> {
    let errors_before = parser.expansion.diagnostics.error_count();
    let start = input.remaining();
    let visibility = heading::visibility(input, &["npc"], &mut parser.expansion.diagnostics)?;
    input.expect_word("npc")?;
    let name = input.name("the NPC's name")?;
    attributes.refuse_was(
        "an NPC",
        "saves and draws do not depend on its name, so remove it",
        &mut parser.expansion.diagnostics,
    );
    let braces = "`{ .. }` after the NPC's name";
    if !input.is_group(Delimiter::Brace) {
        heading::skip_to_body(input, input.expected(braces), &["npc"], &mut parser.expansion.diagnostics)?;
    }
    let body = input.expect_group(Delimiter::Brace, braces)?;

    let mut npc = Declaration {
        variants: Choice { site: parser.site(), span: name.span(), alternatives: Vec::new() },
        header: Header {
            attributes,
            visibility,
            name,
            context: ContextType::any(),
            events: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            mappings: Vec::new(),
            limits: Limits::default(),
            has_given: false,
            ends_with: None,
            tokens: input.read_since(start),
        },
        params: Vec::new(),
        requirements: Vec::new(),
        layers: Vec::new(),
        skipped_words: Vec::new(),
        has_errors: false,
    };
    let mut given = Vec::new();
    parser.items(&mut Cursor::inside(&body), &SECTIONS, &mut |parser, input, attributes| {
        let word = keyword(input, &SECTIONS, "an NPC")?;
        if ["context", "events", "limits", "ends"].iter().any(|once| word == once) && given.contains(&word) {
            return Err(Error::new(word.span(), format!("`{word}` is given twice: keep one")));
        }
        given.push(word.clone());
        section(parser, &word, input, attributes, &mut npc)
    });
    npc.skipped_words = std::mem::take(&mut parser.skipped_words);
    let errors = parser.expansion.diagnostics.retract(errors_before);
    npc.has_errors = !errors.is_empty();
    Ok((npc, Recovery { errors, ..std::mem::take(&mut parser.recovery) }))
}

fn section(
    parser: &mut Parser,
    section: &Ident,
    input: &mut Cursor,
    attributes: Attributes,
    npc: &mut Declaration,
) -> Result<()> {
    if section == "variant" {
        npc.variants.alternatives.push(variant::variant(parser, input, attributes)?);
        return Ok(());
    }
    parser.refuse_attributes(&attributes, &format!("`{section}`"));
    match section.to_string().as_str() {
        "context" => {
            if at_label(input) {
                let message = "an NPC has no code that uses its context: write only the type";
                parser.report(Error::new(input.span(), message));
                input.bump();
                input.bump();
            }
            npc.header.context = ContextType::parse(input, "the NPC", &mut parser.expansion.diagnostics)?;
            input.expect_symbol(";")?;
        }
        "events" => {
            npc.header.events = Some(input.parse("the enum of events")?);
            input.expect_symbol(";")?;
        }
        "inputs" => npc.header.inputs.append(&mut mapping::event_names(input)?),
        "outputs" => npc.header.outputs.append(&mut mapping::event_names(input)?),
        "mapping" => npc.header.mappings.push(mapping::mapping(parser, input)?),
        "limits" => npc.header.limits = limits::parse(input, &["steps", "queue"])?,
        "params" => npc.params.append(&mut params::params(parser, input)?),
        "given" => {
            npc.header.has_given = true;
            npc.params.append(&mut groups::given(parser, input)?);
        }
        "ends" => npc.header.ends_with = Some(groups::ends_with(parser, input)?),
        "require" => npc.requirements.push(params::requirement(parser, input)?),
        "layer" => {
            let name = parser.name(input, Use::Declaration, "the layer's name")?;
            npc.layers.push(slots::layer(parser, Some(name), input)?);
        }
        _ => npc.layers.push(slots::layer(parser, None, input)?),
    }
    Ok(())
}
