//! `statechart!`: parse to a [`tree`], resolve to a [`model`], check, generate.
//!
//! No stage stops at an error. Each reports it, leaves the faulty part out and hands on something
//! valid, so that the chart's types always exist and one mistake gives one message.

mod check;
mod entry_path;
mod generate;
mod model;
mod names;
mod parse;
mod resolve;
mod tree;

use proc_macro2::TokenStream;

use crate::syntax::Expansion;
use crate::syntax::cursor::Cursor;

pub fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let trees = parse::charts(input, expansion);
    let resolve = |tree| resolve::chart(tree, expansion);
    let charts: Vec<_> = trees.into_iter().map(resolve).collect();
    check::charts(&charts, &mut expansion.diagnostics);
    let generate = |chart| generate::chart(chart, &expansion.walkon);
    charts.iter().map(generate).collect()
}
