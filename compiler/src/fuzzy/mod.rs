//! `fuzzy!`: [`parse`] reads the declarations into a [`model`], [`rule`] reads the rules against
//! them, and [`generate`] writes the model out.

mod editor;
mod generate;
mod model;
mod names;
mod parse;
mod rule;
mod sets;

use proc_macro2::TokenStream;

use crate::syntax::Expansion;
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::without_bodies;
use crate::syntax::host::in_editor;
use crate::syntax::lists::List;
use crate::syntax::tokens::join;

pub fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let all = parse::rule_sets(input, expansion);
    let items = join(&all.mapped(&|rules| generate::rule_set(rules, &expansion.walkon)));
    if !in_editor() {
        return items;
    }
    expansion.index = join(&all.mapped(&|rules| editor::index(rules, &expansion.walkon)));
    without_bodies(items)
}
