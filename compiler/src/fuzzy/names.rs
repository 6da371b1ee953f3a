//! The words of the grammar, and the names that a declaration may have.

use proc_macro2::Ident;
use syn::{Error, Result};

use super::model::Heading;
use crate::syntax::attributes::Attributes;
use crate::syntax::cursor::Cursor;
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::{plain, same_name};

pub const ITEMS: [&str; 5] = ["let", "input", "output", "conclusion", "if"];
pub const HEDGES: [&str; 3] = ["not", "very", "somewhat"];

pub fn is_reserved(word: &str) -> bool {
    HEDGES.contains(&word) || ["and", "or", "is", "then"].contains(&word)
}

/// Parses the name of an input, output, set or conclusion. Reports a reserved word or a misplaced attribute.
pub fn named(
    input: &mut Cursor,
    mut attributes: Attributes,
    what: &str,
    diagnostics: &mut Diagnostics,
) -> Result<Heading> {
    refuse_was(&attributes, diagnostics);
    attributes.was.clear();
    attributes.refuse_others(what, diagnostics);
    let name = input.name(&format!("a name for {what}"))?;
    if is_reserved(&plain(&name)) {
        diagnostics.error(name.span(), format!("`{name}` has a meaning in rules, so it cannot name {what}"));
    }
    Ok(Heading { attributes, name })
}

pub fn refuse_repeat(name: &Ident, earlier: &[&Heading]) -> Result<()> {
    if earlier.iter().any(|other| same_name(&other.name, name)) {
        return Err(Error::new(name.span(), format!("`{name}` is declared twice")));
    }
    Ok(())
}

pub fn refuse_was(attributes: &Attributes, diagnostics: &mut Diagnostics) {
    if let Some(former) = attributes.was.first() {
        let message = "`#[was]` cannot be used in `fuzzy!`; a renamed field takes `#[serde(alias = \"..\")]`";
        diagnostics.error(former.span(), message);
    }
}
