//! Turns an NPC's declaration into its model, and reports the inconsistencies in it.

mod edits;
mod genes;
mod groups;
mod literals;
mod mappings;
mod names;
mod order;
mod slots;

use super::declaration::Declaration;
use super::model::Npc;
use crate::syntax::diagnostics::Diagnostics;

pub fn check(mut declaration: Declaration, diagnostics: &mut Diagnostics) -> Npc {
    let errors_before = diagnostics.error_count();
    names::drop_duplicates(&mut declaration, diagnostics);
    let skipped_words = declaration.skipped_words.clone();
    let mut npc = edits::apply(declaration, diagnostics);
    slots::settle_types(&mut npc, diagnostics);
    groups::check(&mut npc, &skipped_words, diagnostics);
    names::check(&mut npc, diagnostics);
    mappings::check(&mut npc, diagnostics);
    literals::check(&npc, diagnostics);
    npc.plans = order::plans(&npc, diagnostics);
    npc.genes = genes::table(&npc, diagnostics);
    npc.has_errors |= diagnostics.error_count() > errors_before;
    npc
}
