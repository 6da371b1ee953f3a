//! What every part of the grammar shares: the parser's state, and where items begin and end.

use proc_macro2::{Delimiter, Ident, Spacing, TokenTree};
use quote::quote;
use syn::{Error, Result};
use walkon_model::suggest::did_you_mean;

use crate::syntax::Expansion;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::interrupts;
use crate::syntax::reflect::is_reflected;
use crate::syntax::tokens::{collect_words, is_keyword, is_punct};
use crate::variants::declaration::{Heading, Recovery, Use};
use crate::variants::formula::{Name, Site};

pub const SECTIONS: [&str; 13] = [
    "context",
    "events",
    "inputs",
    "outputs",
    "mapping",
    "limits",
    "given",
    "params",
    "require",
    "layer",
    "components",
    "ends",
    "variant",
];
pub const EDITS: [&str; 5] = ["set", "add", "remove", "replace", "require"];

pub struct Parser<'a> {
    pub expansion: &'a mut Expansion,
    sites: usize,
    pub skipped_words: Vec<Ident>,
    pub recovery: Recovery,
}

impl<'a> Parser<'a> {
    pub fn new(expansion: &'a mut Expansion) -> Self {
        Self { expansion, sites: 0, skipped_words: Vec::new(), recovery: Recovery::default() }
    }

    /// Calls `item` for each item of `input` that `#[cfg]` leaves in, and reports its errors.
    pub fn items(
        &mut self,
        input: &mut Cursor,
        keywords: &[&str],
        item: &mut dyn FnMut(&mut Self, &mut Cursor, Attributes) -> Result<()>,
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
                let end = start.bump();
                collect_words(quote!(#head #end), &mut self.skipped_words);
            })
        });
        self.expansion.diagnostics.push_all(unreported);
    }

    pub fn attributes(&mut self, input: &mut Cursor) -> Result<Attributes> {
        Attributes::parse(input, &mut self.expansion.conditions)
    }

    pub fn heading(&mut self, input: &mut Cursor, attributes: &Attributes, what: &str) -> Result<Heading> {
        let ident = input.name(&format!("the name of {what}"))?;
        let mut attributes = attributes.clone();
        let is_reflected = is_reflected(&mut attributes, what)?;
        attributes.refuse_others_but_was(what, &mut self.expansion.diagnostics);
        let name = Name::of(&ident, &attributes.was);
        Ok(Heading { ident, name, docs: attributes.docs, is_reflected })
    }

    /// Reports any attribute other than doc comments and `#[cfg]`.
    pub fn refuse_attributes(&mut self, attributes: &Attributes, place: &str) {
        attributes.refuse_others(place, &mut self.expansion.diagnostics);
    }

    /// Reads a `;`. Without one the item is still complete, so the mistake is only reported.
    pub fn end_item(&mut self, input: &mut Cursor) {
        if let Err(error) = input.expect_symbol(";") {
            self.report(error);
            input.take_until(|next| next.is_symbol(";") || at_next_item(next));
        }
    }

    /// Parses a name, and records its use for the editor's index.
    pub fn name(&mut self, input: &mut Cursor, kind: Use, what: &str) -> Result<Ident> {
        let name = input.name(what)?;
        self.recovery.uses.push((kind, name.clone()));
        Ok(name)
    }

    pub fn report(&mut self, error: Error) {
        self.expansion.diagnostics.push(error);
    }

    pub fn site(&mut self) -> Site {
        self.sites += 1;
        Site(self.sites)
    }
}

/// Reads one of the `keywords` that begin the items of `place`.
pub fn keyword(input: &mut Cursor, keywords: &[&str], place: &str) -> Result<Ident> {
    let word = input.name(&format!("one of `{}`", keywords.join("`, `")))?;
    if keywords.iter().any(|keyword| word == keyword) {
        return Ok(word);
    }
    let hint = did_you_mean(&word.to_string(), keywords);
    Err(Error::new(word.span(), format!("`{word}` cannot begin an item of {place}{hint}")))
}

/// Whether `NAME:` comes next.
pub fn at_label(input: &Cursor) -> bool {
    let is_path = matches!(input.peek_at(1), Some(TokenTree::Punct(colon)) if colon.spacing() == Spacing::Joint)
        && is_punct(input.peek_at(2), ':');
    input.peek_word().is_some() && is_punct(input.peek_at(1), ':') && !is_path
}

/// Whether another parameter, slot or edit begins here, so that a `;` must have been forgotten.
pub fn at_next_item(input: &Cursor) -> bool {
    let is_name = |word: String| !is_keyword(&word) && !["to", "later", "via"].contains(&word.as_str());
    let at_edit = EDITS.iter().any(|verb| input.is_word(verb))
        && matches!(input.peek_at(1), Some(TokenTree::Ident(next)) if is_name(next.to_string()))
        && !is_punct(input.previous(), '.');
    at_edit || at_label(input) || input.is_symbol("#") || at_section(input)
}

/// Whether the keyword of a section or an edit comes next, ending an expression that is half-typed in an editor.
pub fn at_section(input: &Cursor) -> bool {
    // `given` and `ends` are left out because they are common names for parameters.
    let is_section = |word: &str| SECTIONS.contains(&word) && word != "given" && word != "ends";
    interrupts(input, &|word| is_section(word) || EDITS.contains(&word))
}

fn skip_item(input: &mut Cursor) {
    let blocks = ["pub", "npc", "mapping", "limits", "given", "params", "layer", "components", "variant"];
    let is_block = blocks.iter().any(|word| input.is_word(word)) && !at_label(input);
    input.take_until(|next| next.is_symbol(";") || (is_block && next.is_group(Delimiter::Brace)));
    input.bump();
}
