//! `chart Door from scxml "charts/door.scxml"`: imports an SCXML file as the same tree that a written chart gives.
//!
//! [`mod@include`] loads the files, and [`guard`] checks that each is safe to parse. [`outline`] and [`events`] then
//! collect the names of states and events, which may be used before they are declared. [`states`] builds the tree,
//! translating executable content into Rust. Scripts cannot be translated, so the chart's [`body`] binds them to Rust.

mod bindings;
mod body;
mod condition;
mod content;
mod data;
mod document;
mod events;
mod file;
mod guard;
mod identifiers;
mod importer;
mod include;
mod invoke;
mod outline;
mod report;
mod send;
mod sent;
mod states;
mod stub;
mod targets;
mod text;

use std::path::{Path, PathBuf};

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::LitStr;

use super::parser::Parser;
use crate::chart::tree::{Header, Kind, State};
use crate::syntax::cursor::Cursor;
use crate::syntax::expansion::{Expansion, Files};
use crate::syntax::tokens::generated_at;
use bindings::{Bindings, Needs};
use document::{Documents, Element, Fault};
use events::{Events, declare_events};
use importer::{Importer, Moment};
use outline::Outline;
use report::{LINTS, Report};
use stub::Section;

/// Fills `root` from the file at `path`. `body` is empty where the chart ends in `;`.
pub fn read(parser: &mut Parser, path: &LitStr, body: &mut Cursor, root: &mut State) {
    parser.header.is_scxml = true;
    let mut bindings = body::read_body(parser, body, root);
    let folder = match parser.expansion.files.clone() {
        Files::OfCrate => std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default(),
        Files::In(folder) => folder,
        Files::Unread => return,
    };
    let (mut report, mut files, span) = (Report::new(path.value()), Vec::new(), generated_at(path.span()));
    let outcome = include::load(&folder, &path.value(), &mut files).and_then(|()| {
        let documents = Documents::new(&files)?;
        import(parser, documents.root()?, span, &mut bindings, &mut report, root)?
            .report(&mut bindings, &mut report);
        // An element with an error may hold a binding's only use, so do not report that binding as unused.
        let may_be_used =
            |name: &str| !report.is_empty() && files.iter().any(|file| file.text.contains(name));
        bindings.refuse_unused(&path.value(), may_be_used, &mut parser.expansion.diagnostics);
        Ok(())
    });
    if let Err(fault) = outcome {
        report.fault(fault);
        declare_events(parser, &Events::none(&parser.header.name, span));
    }
    // `include_bytes!` makes cargo rebuild the crate when one of the files changes.
    for full_path in files.iter().map(|file| &file.full_path) {
        parser.header.companions.extend(quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#full_path);
        ));
    }
    report.errors().into_iter().for_each(|message| parser.error(path.span(), message));
    let allowed = LINTS.map(|lint| parser.header.attributes.take_allow(lint).then_some(lint));
    for (lint, message) in report.warnings().into_iter().filter(|(lint, _)| !allowed.contains(&Some(lint))) {
        parser.header.file_warnings.push((path.span(), lint, message));
    }
}

/// Imports the file, and returns what the chart's body lacks. Fails only if the file is wholly unusable.
fn import<'a>(
    parser: &mut Parser,
    scxml: Element<'a>,
    span: Span,
    bindings: &mut Bindings,
    report: &mut Report,
    root: &mut State,
) -> Result<Needs<'a>, Fault> {
    let outline = Outline::new(scxml, span, report)?;
    let events = Events::new(&outline, bindings, &parser.header.name, span)?;
    events.check_lines(bindings, &mut parser.expansion.diagnostics);
    declare_events(parser, &events);
    let (outline, events, needs) = (&outline, &events, Needs::default());
    let mut importer = Importer {
        outline,
        events,
        bindings,
        needs,
        report,
        span,
        moment: Moment::Later,
        keeps_event: false,
    };
    data::require_all(&mut importer);
    states::chart(&mut importer, root);
    Ok(importer.needs)
}

/// The name and the stub body of a chart for an SCXML file, as `cargo walkon import` prints them.
pub struct Outfit {
    /// The chart's name, made from the `name` of `<scxml>` or else from the file's name.
    pub name: String,
    /// The body's items, grouped by kind.
    pub groups: Vec<Vec<String>>,
}

/// The body for the file at `path` in `folder`, with a stub for each binding.
///
/// # Errors
///
/// The faults in the file that no body could fix.
pub fn outfit(folder: &Path, path: &str) -> Result<Outfit, Vec<String>> {
    let (span, mut report, mut files) = (Span::call_site(), Report::new(path.to_owned()), Vec::new());
    let (name, expansion) = (Ident::new("Chart", span), &mut Expansion::new(quote!(walkon), quote!()));
    let (parser, root) =
        (&mut Parser::new(Header::new(name.clone()), expansion), &mut State::new(Kind::State, name));
    let outcome = include::load(folder, path, &mut files).and_then(|()| {
        let documents = Documents::new(&files)?;
        let scxml = documents.root()?;
        let mut needs = import(parser, scxml, span, &mut Bindings::default(), &mut report, root)?.all;
        needs.sort_by_key(|need| need.stub.section);
        let groups = needs.chunk_by(|a, b| a.stub.section == b.stub.section).map(|needs| {
            match needs[0].stub.section {
                Section::Output => vec![format!(
                    "outputs {};",
                    Vec::from_iter(needs.iter().map(|need| need.stub.name())).join(", ")
                )],
                Section::Unit => vec![needs[0].stub.line()],
                _ => needs.iter().map(|need| need.stub.lines()).collect(),
            }
        });
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        let name = identifiers::assign(&[scxml.attribute("name").unwrap_or(&stem)], "Chart", span).remove(0);
        Ok(Outfit { name: name.to_string(), groups: groups.collect() })
    });
    match outcome {
        Ok(outfit) if report.is_empty() => Ok(outfit),
        _ => {
            outcome.err().into_iter().for_each(|fault| report.fault(fault));
            Err(report.errors())
        }
    }
}
