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
mod outline;
mod send;
mod states;
mod targets;

use proc_macro2::Span;
use quote::quote;
use syn::LitStr;

use super::Parser;
use crate::chart::tree::State;
use crate::syntax::cursor::Cursor;
use crate::syntax::tokens::generated_at;
use bindings::Bindings;
use document::{Element, Fault, Report};
use events::Events;
use outline::Outline;

/// Turns the elements of one file into states.
struct Importer<'a> {
    outline: &'a Outline<'a>,
    events: &'a Events<'a>,
    bindings: &'a mut Bindings,
    report: &'a mut Report,
    /// For every token made from the file, which has no spans of its own.
    span: Span,
}

impl Parser<'_> {
    /// Fills `root` from the file at `path`. `body` is empty where the chart ends in `;`.
    pub(super) fn scxml(&mut self, path: &LitStr, body: &mut Cursor, root: &mut State) {
        self.header.is_scxml = true;
        let mut bindings = self.bindings(body, root);
        let mut report = Report::new(path.value());
        let span = generated_at(path.span());
        if let Err(fault) = self.import(&path.value(), span, &mut bindings, &mut report, root) {
            report.fault(fault);
            self.declare_events(&Events::none(span));
        }
        for message in report.into_messages() {
            self.error(path.span(), message);
        }
    }

    /// Fails only if nothing can be made of the file.
    fn import(
        &mut self,
        path: &str,
        span: Span,
        bindings: &mut Bindings,
        report: &mut Report,
        root: &mut State,
    ) -> Result<(), Fault> {
        let (full_path, text) = file::read(path)?;
        // Cargo rebuilds a crate when a file that it includes has changed.
        self.header.companions.extend(quote! {
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#full_path);
        });
        guard::check(&text)?;
        let document = document::parse(&text)?;
        let scxml = Element::root(&document)?;
        let outline = Outline::new(scxml, span, report)?;
        let events = Events::new(&outline, span)?;
        self.declare_events(&events);
        Importer { outline: &outline, events: &events, bindings, report, span }.fill(outline::ROOT, root);

        // A refused element may hold the only use of a name.
        let may_be_used = |name: &str| !report.is_empty() && text.contains(name);
        bindings.refuse_unused(path, may_be_used, &mut self.expansion.diagnostics);
        Ok(())
    }
}
