//! `chart Door from scxml "charts/door.scxml"`: a file to the same tree that a written chart gives.
//!
//! [`mod@file`] reads the text and [`guard`] vets it for the XML parser. [`outline`] and [`events`]
//! then collect the names that an element may use before they are declared, and [`states`] builds
//! the tree, in which executable content is the Rust that a person would have written.

mod bindings;
mod condition;
mod content;
mod document;
mod events;
mod file;
mod guard;
mod identifiers;
mod importer;
mod outline;
mod send;
mod sent;
mod states;
mod targets;

use proc_macro2::Span;
use quote::quote;
use syn::LitStr;

use super::parser::Parser;
use crate::chart::tree::State;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::generated_at;
use bindings::{Bindings, read_bindings};
use document::{Element, Fault, Report};
use events::{Events, declare_events};
use importer::Importer;
use outline::Outline;

/// Fills `root` from the file at `path`. `body` is empty where the chart ends in `;`.
pub fn read(parser: &mut Parser, path: &LitStr, body: &mut Cursor, root: &mut State) {
    parser.header.is_scxml = true;
    let mut bindings = read_bindings(parser, body, root);
    let mut report = Report::new(path.value());
    let span = generated_at(path.span());
    if let Err(fault) = import(parser, &path.value(), span, &mut bindings, &mut report, root) {
        report.fault(fault);
        declare_events(parser, &Events::none(span));
    }
    for message in report.into_messages() {
        parser.error(path.span(), message);
    }
}

/// Fails only if nothing can be made of the file.
fn import(
    parser: &mut Parser,
    path: &str,
    span: Span,
    bindings: &mut Bindings,
    report: &mut Report,
    root: &mut State,
) -> Result<(), Fault> {
    let (full_path, text) = file::read(path)?;
    // Cargo rebuilds a crate when a file that it includes has changed.
    parser.header.companions.extend(quote! {
        const _: &[::core::primitive::u8] = ::core::include_bytes!(#full_path);
    });
    guard::check(&text)?;
    let document = document::parse(&text)?;
    let scxml = Element::root(&document)?;
    let outline = Outline::new(scxml, span, report)?;
    let events = Events::new(&outline, span)?;
    declare_events(parser, &events);
    states::fill(
        &mut Importer { outline: &outline, events: &events, bindings, report, span },
        outline::ROOT,
        root,
    );

    // A refused element may hold the only use of a name.
    let may_be_used = |name: &str| !report.is_empty() && text.contains(name);
    bindings.refuse_unused(path, may_be_used, &mut parser.expansion.diagnostics);
    Ok(())
}
