//! `statechart!`: parse to a [`tree`], resolve to a model, apply edits, check, expand, lower, generate.
//!
//! No stage stops at an error. Each reports it, leaves the faulty part out and hands on something
//! valid, so that the chart's types always exist and one mistake gives one message.

mod carry;
mod check;
mod edit;
mod editor;
mod generate;
mod index;
mod lower;
mod names;
mod parse;
mod resolve;
mod rust;
pub mod tree;

use std::borrow::Cow;

use proc_macro2::TokenStream;
use quote::quote;
use walkon_model::codec::encode;

use crate::syntax::Expansion;
use crate::syntax::cursor::Cursor;
use crate::syntax::editor::without_bodies;
use crate::syntax::host::in_editor;
use crate::syntax::lists::List;
use crate::syntax::tokens::{Append, plain};
pub(crate) use carry::load;
use edit::Blame;
use index::Index;
pub(crate) use parse::{Item, items};
#[cfg(feature = "scxml")]
pub use parse::{Outfit, outfit};
use resolve::Resolver;
pub(crate) use rust::Resolved;
use rust::Rust;

/// Expands `statechart!`. A chart that still lacks the model of a base expands to a call of that base's carrier.
pub(crate) fn compile(input: &mut Cursor, expansion: &mut Expansion) -> TokenStream {
    let (mut output, mut charts, mut are_all) = (TokenStream::new(), Vec::new(), true);
    for item in items(input, expansion) {
        match item {
            Item::Rule(rule) => output.add(carry::rule_carrier(&rule)),
            Item::Chart(tree) => match tree.bases.get(tree.carried.len()) {
                Some(base) => {
                    output.add(carry::request(base, &tree.tokens, &expansion.walkon));
                    are_all = false;
                    if in_editor() && tree.carried.is_empty() {
                        output.add(fallback(*tree, &expansion.walkon));
                    }
                }
                None => {
                    let text = tree.tokens.clone();
                    let chart = analyse(*tree, expansion);
                    if in_editor() {
                        expansion.index.add(editor::index(&chart, &text, &expansion.walkon));
                    }
                    charts.push(chart);
                }
            },
        }
    }
    if are_all {
        check_events(&charts.mapped(&|chart| chart), expansion);
    }
    for chart in &charts {
        output.add(generate(chart, &expansion.walkon));
    }
    output
}

/// The types of `tree` as they would be without its bases.
fn fallback(mut tree: tree::Chart, walkon: &TokenStream) -> TokenStream {
    let visibility =
        std::mem::replace(&mut tree.header.visibility, syn::Visibility::Public(Default::default()));
    // They are in a module of their own, where the user's derives may not be in scope.
    (tree.bases, tree.header.attributes) = Default::default();
    let resolved = analyse(tree, &mut Expansion::new(walkon.clone(), TokenStream::new()));
    let types =
        without_bodies(generate::chart(&resolved, &lower::lower(&resolved.chart.expanded()), "", walkon));
    editor::fallback(types, &plain(&resolved.header.name), &visibility, walkon)
}

/// The checked model of `tree`, which must already hold the encoded model of each of its bases.
pub(crate) fn analyse(mut tree: tree::Chart, expansion: &mut Expansion) -> Resolved {
    tree.errors.drain(..).for_each(|error| expansion.diagnostics.push(error));
    for (span, lint, message) in std::mem::take(&mut tree.header.file_warnings) {
        expansion.diagnostics.warn(span, lint, message);
    }
    let (mut resolved, blames) = resolve(tree, expansion);
    check::limit_size(&mut resolved, &mut expansion.diagnostics);
    // SCXML allows unreachable parts, so an imported file skips these checks.
    if !resolved.header.is_scxml {
        check::structure(&resolved, &blames, &mut expansion.diagnostics);
    }
    resolved
}

fn resolve(tree: tree::Chart, expansion: &mut Expansion) -> (Resolved, Vec<Blame>) {
    let (mut rust, mut bases) = (Rust::new(tree.header.machine_type(), Index::of(&tree.tokens)), Vec::new());
    for (base, load) in tree.bases.iter().zip(&tree.carried) {
        let opened = carry::open(base, load, tree.header.events.as_ref(), &mut rust, &expansion.walkon);
        if let Some(imported) = expansion.diagnostics.ok(opened) {
            bases.push((base.clone(), imported));
        }
    }
    let mut resolver = Resolver::new(tree.header, rust, &bases, expansion);
    let has_body = resolve::body(&mut resolver, tree.root, tree.base.as_ref(), tree.stated);
    let blames = if has_body { edit::apply_all(&mut resolver, tree.edits) } else { Vec::new() };
    (resolve::finish(resolver), blames)
}

/// `charts` are all those of one macro call.
pub(crate) fn check_events(charts: &[&Resolved], expansion: &mut Expansion) {
    for chart in charts {
        if !chart.header.is_scxml {
            check::events(chart, charts, &mut expansion.diagnostics);
        }
    }
}

pub(crate) fn generate(resolved: &Resolved, walkon: &TokenStream) -> TokenStream {
    let encoded = encode(&resolved.chart);
    let expanded = resolved.chart.expanded();
    let outline = if let Cow::Owned(chart) = &expanded { &encode(chart) } else { &encoded };
    let mut code = generate::chart(resolved, &lower::lower(&expanded), outline, walkon);
    if in_editor() {
        let (types, declarers) = (without_bodies(code), editor::declarers(resolved, walkon));
        code = quote!(#types #declarers);
    }
    code.add(carry::carrier(resolved, &encoded, walkon));
    code
}
