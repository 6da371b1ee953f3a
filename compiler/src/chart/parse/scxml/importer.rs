//! What the elements of one file are read against.

use proc_macro2::Span;

use super::bindings::Bindings;
use super::document::Report;
use super::events::Events;
use super::outline::Outline;

/// Turns the elements of one file into states.
pub struct Importer<'a> {
    pub outline: &'a Outline<'a>,
    pub events: &'a Events<'a>,
    pub bindings: &'a mut Bindings,
    pub report: &'a mut Report,
    /// For every token made from the file, which has no spans of its own.
    pub span: Span,
}
