//! `statechart!`: parse to a [`tree`], resolve to a [`model`], check, generate.
//!
//! No stage stops at an error. Each reports it, leaves the faulty part out and hands on something
//! valid, so that the chart's types always exist and one mistake gives one message.

mod carry;
mod check;
mod generate;
mod model;
mod parse;
mod resolve;
mod tree;

use proc_macro2::TokenStream;

use crate::syntax::Expansion;
use crate::syntax::cursor::Cursor;
use parse::Item;

pub fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let mut output = TokenStream::new();
    let mut charts = Vec::new();
    let mut are_all = true;
    for item in parse::items(input, expansion) {
        let tree = match item {
            Item::Chart(tree) => *tree,
            Item::Rule(rule) => {
                output.extend(carry::rule_carrier(&rule));
                continue;
            }
        };
        if let Some(base) = tree.bases.get(tree.carried.len()) {
            output.extend(carry::request(base, &tree.tokens, &expansion.walkon));
            are_all = false;
            continue;
        }
        let opened = tree.bases.iter().zip(&tree.carried).filter_map(|(base, text)| {
            let model = expansion.diagnostics.ok(carry::open(
                base,
                text,
                tree.header.events.as_ref(),
                &expansion.walkon,
            ))?;
            Some((base.clone(), model))
        });
        let bases: Vec<_> = opened.collect();
        let chart = resolve::chart(tree, &bases, check::structure, expansion);
        charts.push(check::size::limit(chart, &mut expansion.diagnostics));
    }
    check::charts(&charts, are_all, &mut expansion.diagnostics);
    for chart in &charts {
        output.extend([generate::chart(chart, &expansion.walkon), carry::carrier(chart, &expansion.walkon)]);
    }
    output
}
