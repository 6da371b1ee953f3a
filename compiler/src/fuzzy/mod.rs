//! `fuzzy!`: [`parse`] reads the declarations into a [`model`], [`rule`] reads the rules against
//! them, and [`generate`] writes the model out.

mod generate;
mod model;
mod parse;
mod rule;
mod sets;

use proc_macro2::TokenStream;

use crate::syntax::{Expansion, cursor::Cursor};

pub fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let all = parse::rule_sets(input, expansion);
    all.iter().map(|rules| generate::rule_set(rules, &expansion.walkon)).collect()
}
