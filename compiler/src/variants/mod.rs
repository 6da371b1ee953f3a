//! `variants!`: [`parse`] reads a [`declaration`], [`check`] resolves it into a [`model`], and
//! [`generate`] writes that out. The expressions in both trees are [`formula`]s.

mod check;
mod declaration;
mod formula;
mod generate;
mod mapping;
mod model;
mod parse;

use proc_macro2::TokenStream;

use crate::syntax::{Expansion, cursor::Cursor};

pub fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let mut output = TokenStream::new();
    for (declaration, mut salvage) in parse::declarations(input, expansion) {
        let earlier_errors = expansion.diagnostics.error_count();
        let npc = check::check(declaration, &mut expansion.diagnostics);
        salvage.errors.extend(expansion.diagnostics.retract(earlier_errors));
        output.extend(generate::salvage(&npc, salvage, &expansion.walkon));
        output.extend(generate::npc(&npc, &expansion.walkon));
    }
    output
}
