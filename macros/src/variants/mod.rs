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
    for declaration in parse::declarations(input, expansion) {
        let npc = check::check(declaration, &mut expansion.diagnostics);
        output.extend(generate::npc(&npc, &expansion.walkon));
    }
    output
}
