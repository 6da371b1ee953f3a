//! `variants!`: [`parse`] reads a [`declaration`], [`check`] resolves it into a [`model`], and
//! [`generate`] writes that out. The expressions in both trees are [`formula`]s.

mod check;
mod declaration;
mod formula;
mod generate;
mod mapping;
mod model;
pub mod outline;
mod parse;
mod source;
mod tunables;

use proc_macro2::TokenStream;

use crate::syntax::Expansion;
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::without_bodies;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::Append;

pub fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let mut output = TokenStream::new();
    for (declaration, mut recovery) in parse::declarations(input, expansion) {
        let earlier_errors = expansion.diagnostics.error_count();
        let npc = check::check(declaration, &mut expansion.diagnostics);
        recovery.errors.append(&mut expansion.diagnostics.retract(earlier_errors));
        let source = (expansion.is_hot && !npc.has_errors).then(|| source::rows(npc.header.tokens.clone()));
        let items = generate::npc(&npc, source.as_deref(), &expansion.walkon);
        if in_editor() {
            expansion.index.add(generate::index(&npc, &recovery, &expansion.walkon));
            expansion.diagnostics.push_all(recovery.errors);
            output.add(without_bodies(items));
        } else {
            output.add(generate::recovery(&npc, recovery, &expansion.walkon));
            output.add(items);
        }
    }
    output
}

/// Checks each NPC, and generates nothing.
#[cfg(feature = "source")]
pub fn outlines(input: &mut Cursor, expansion: &mut Expansion) -> Vec<outline::NpcOutline> {
    let declarations = parse::declarations(input, expansion).into_iter();
    let outlines = declarations.map(|(declaration, recovery)| {
        let (earlier_errors, mut errors) = (expansion.diagnostics.error_count(), recovery.errors);
        let npc = check::check(declaration, &mut expansion.diagnostics);
        errors.append(&mut expansion.diagnostics.retract(earlier_errors));
        let outline = outline::NpcOutline::of(&npc, errors.first());
        expansion.diagnostics.push_all(errors);
        outline
    });
    outlines.collect()
}

#[cfg(feature = "source")]
pub fn check_syntax(input: &mut Cursor, expansion: &mut Expansion) {
    for (_, recovery) in parse::declarations(input, expansion) {
        expansion.diagnostics.push_all(recovery.errors);
    }
}
