//! `chart Door from scxml "charts/door.scxml"`: a file to the same tree that a written chart gives.
//!
//! [`mod@include`] loads the files, and [`guard`] vets each for the XML parser. [`outline`] and [`events`] then collect the
//! names that an element may use before they are declared, and [`states`] builds the tree, in which executable content
//! is the Rust that a person would have written. What only a script engine could run comes from the chart's [`body`].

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
        // A refused element may hold the only use of a name.
        let may_be_used =
            |name: &str| !report.is_empty() && files.iter().any(|file| file.text.contains(name));
        bindings.refuse_unused(&path.value(), may_be_used, &mut parser.expansion.diagnostics);
        Ok(())
    });
    if let Err(fault) = outcome {
        report.fault(fault);
        declare_events(parser, &Events::none(&parser.header.name, span));
    }
    // Cargo rebuilds a crate when a file that it includes has changed.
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

/// Gives what the body lacks. It fails only if nothing can be made of the file.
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

/// What a chart's body needs for an SCXML file.
pub struct Outfit {
    /// For the chart: the file's own name for it, or else one from its path.
    pub name: String,
    /// The items, in groups of one kind.
    pub groups: Vec<Vec<String>>,
}

/// The body for the file at `path` in `folder`, with a stub for each binding.
///
/// # Errors
///
/// With all that no body could mend.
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
