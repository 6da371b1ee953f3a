//! Reads `npc NAME { .. }`, going on after a mistake so that the rest is still declared.

mod formula;
mod mapping;
mod params;
mod slots;
mod variant;

use proc_macro2::{Delimiter, Ident};
use syn::{Error, Result};

use super::declaration::{Declaration, Header, Heading, Salvage};
use super::formula::{Choice, Name, Site};
use crate::syntax::attributes::Attributes;
use crate::syntax::diagnostics::did_you_mean;
use crate::syntax::tokens::collect_words;
use crate::syntax::{Expansion, context::ContextType, cursor::Cursor, heading, limits::Limits};

const SECTIONS: [&str; 11] = [
    "context",
    "events",
    "inputs",
    "outputs",
    "mapping",
    "limits",
    "params",
    "require",
    "layer",
    "components",
    "variant",
];

struct Parser<'a> {
    expansion: &'a mut Expansion,
    sites: usize,
    skipped_words: Vec<Ident>,
    salvage: Salvage,
}

pub fn declarations(input: &mut Cursor, expansion: &mut Expansion) -> Vec<(Declaration, Salvage)> {
    let mut parser = Parser { expansion, sites: 0, skipped_words: Vec::new(), salvage: Salvage::default() };
    let mut declarations = Vec::new();
    parser.items(input, &[], |parser, input, attributes| {
        declarations.push(parser.npc(input, attributes)?);
        Ok(())
    });
    declarations
}

impl Parser<'_> {
    fn npc(&mut self, input: &mut Cursor, attributes: Attributes) -> Result<(Declaration, Salvage)> {
        let errors_before = self.expansion.diagnostics.error_count();
        let visibility = heading::visibility(input, &["npc"], &mut self.expansion.diagnostics)?;
        input.expect_word("npc")?;
        let name = input.name("the NPC's name")?;
        attributes.refuse_was(
            "an NPC",
            "saves and draws do not depend on its name, so remove it",
            &mut self.expansion.diagnostics,
        );
        let braces = "`{ .. }` after the NPC's name";
        if !input.is_group(Delimiter::Brace) {
            heading::skip_to_body(input, input.expected(braces), &["npc"], &mut self.expansion.diagnostics)?;
        }
        let body = input.expect_group(Delimiter::Brace, braces)?;

        let mut npc = Declaration {
            variants: Choice { site: self.site(), span: name.span(), alternatives: Vec::new() },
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
            },
            params: Vec::new(),
            requirements: Vec::new(),
            layers: Vec::new(),
            skipped_words: Vec::new(),
            has_errors: false,
        };
        let mut given = Vec::new();
        self.items(&mut Cursor::inside(&body), &SECTIONS, |parser, input, attributes| {
            let section = keyword(input, &SECTIONS, "an NPC")?;
            if ["context", "events", "limits"].iter().any(|once| section == once) && given.contains(&section)
            {
                return Err(Error::new(section.span(), format!("`{section}` is given twice: keep one")));
            }
            given.push(section.clone());
            parser.section(&section, input, attributes, &mut npc)
        });
        npc.skipped_words = std::mem::take(&mut self.skipped_words);
        let errors = self.expansion.diagnostics.retract(errors_before);
        npc.has_errors = !errors.is_empty();
        Ok((npc, Salvage { errors, ..std::mem::take(&mut self.salvage) }))
    }

    fn section(
        &mut self,
        section: &Ident,
        input: &mut Cursor,
        attributes: Attributes,
        npc: &mut Declaration,
    ) -> Result<()> {
        if section == "variant" {
            npc.variants.alternatives.push(self.variant(input, attributes)?);
            return Ok(());
        }
        self.refuse_attributes(&attributes, &format!("`{section}`"));
        match section.to_string().as_str() {
            "context" => {
                if formula::at_label(input) {
                    let message = "an NPC has no code that uses its context: write only the type";
                    self.report(Error::new(input.span(), message));
                    input.bump();
                    input.bump();
                }
                npc.header.context = ContextType::parse(input, "the NPC", &mut self.expansion.diagnostics)?;
                input.expect_symbol(";")?;
            }
            "events" => {
                npc.header.events = Some(input.parse("the enum of events")?);
                input.expect_symbol(";")?;
            }
            "inputs" => npc.header.inputs.extend(self.event_names(input)?),
            "outputs" => npc.header.outputs.extend(self.event_names(input)?),
            "mapping" => npc.header.mappings.push(self.mapping(input)?),
            "limits" => npc.header.limits = crate::syntax::limits::parse(input, &["steps", "queue"])?,
            "params" => npc.params.extend(self.params(input)?),
            "require" => npc.requirements.push(self.requirement(input)?),
            "layer" => {
                let name = input.name("the layer's name")?;
                npc.layers.push(self.layer(Some(name), input)?);
            }
            _ => npc.layers.push(self.layer(None, input)?),
        }
        Ok(())
    }

    /// Calls `item` for each item of `input` that `#[cfg]` leaves in, and reports its errors.
    fn items(
        &mut self,
        input: &mut Cursor,
        keywords: &[&str],
        mut item: impl FnMut(&mut Self, &mut Cursor, Attributes) -> Result<()>,
    ) {
        let starts_item = |word: &str| keywords.contains(&word);
        let unreported = input.items(starts_item, |input| {
            let attributes = Attributes::parse_or_report(input, self.expansion);
            if attributes.disabled {
                skip_item(input);
                return Ok(());
            }
            let mut start = input.clone();
            item(self, input, attributes).inspect_err(|_| {
                let head = start.take_until(|next| next.is_symbol(";") || next.is_group(Delimiter::Brace));
                collect_words(head.into_iter().chain(start.bump()).collect(), &mut self.skipped_words);
            })
        });
        unreported.into_iter().for_each(|error| self.report(error));
    }

    fn attributes(&mut self, input: &mut Cursor) -> Result<Attributes> {
        Attributes::parse(input, &mut self.expansion.conditions)
    }

    fn heading(&mut self, input: &mut Cursor, attributes: &Attributes, what: &str) -> Result<Heading> {
        let ident = input.name(&format!("the name of {what}"))?;
        attributes.refuse_others_but_was(what, &mut self.expansion.diagnostics);
        let name = Name::of(&ident, &attributes.was);
        Ok(Heading { ident, name, docs: attributes.docs.clone() })
    }

    /// For places that take only comments and `#[cfg]`.
    fn refuse_attributes(&mut self, attributes: &Attributes, place: &str) {
        attributes.refuse_others(place, &mut self.expansion.diagnostics);
    }

    /// Reads a `;`. Without one the item is still complete, so the mistake is only reported.
    fn end_item(&mut self, input: &mut Cursor) {
        if let Err(error) = input.expect_symbol(";") {
            self.report(error);
            input.take_until(|next| next.is_symbol(";") || formula::at_next_item(next));
        }
    }

    fn report(&mut self, error: Error) {
        self.expansion.diagnostics.push(error);
    }

    fn site(&mut self) -> Site {
        self.sites += 1;
        Site(self.sites)
    }
}

/// Reads one of the `keywords` that begin the items of `place`.
fn keyword(input: &mut Cursor, keywords: &[&str], place: &str) -> Result<Ident> {
    let word = input.name(&format!("one of `{}`", keywords.join("`, `")))?;
    if keywords.iter().any(|keyword| word == keyword) {
        return Ok(word);
    }
    let hint = did_you_mean(&word.to_string(), keywords);
    Err(Error::new(word.span(), format!("`{word}` cannot begin an item of {place}{hint}")))
}

fn skip_item(input: &mut Cursor) {
    let blocks = ["pub", "npc", "mapping", "limits", "params", "layer", "components", "variant"];
    let is_block = blocks.iter().any(|word| input.is_word(word)) && !formula::at_label(input);
    input.take_until(|next| next.is_symbol(";") || (is_block && next.is_group(Delimiter::Brace)));
    input.bump();
}
