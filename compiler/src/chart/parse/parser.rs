//! The parser's state while it reads one chart.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Error, Result};

use super::words::{EDIT_WORDS, starts_item};
use crate::chart::tree::{Base, Edit, Header};
use crate::syntax::Expansion;
use crate::syntax::cursor::Cursor;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::Append;

pub struct Parser<'a> {
    pub expansion: &'a mut Expansion,
    pub header: Header,
    pub header_lines: Vec<String>,
    pub bases: Vec<Base>,
    pub edits: Vec<Edit>,
    pub events_may_be_unused: bool,
    /// Whether `#[allow(is_in_after_exit)]` is on a state around what is being read.
    pub may_test_exited: bool,
    /// How many states are open around the cursor.
    pub depth: usize,
    /// How many states have been read.
    pub states: usize,
}

impl<'a> Parser<'a> {
    pub fn new(header: Header, expansion: &'a mut Expansion) -> Self {
        let (header_lines, bases, edits) = Default::default();
        Self {
            expansion,
            header,
            header_lines,
            bases,
            edits,
            events_may_be_unused: false,
            may_test_exited: false,
            depth: 0,
            states: 0,
        }
    }

    pub fn error(&mut self, span: Span, message: impl std::fmt::Display) {
        self.expansion.diagnostics.error(span, message);
    }

    /// Reports a missing `;` and reads on, since what came before it is complete.
    pub fn end_of_line(&mut self, input: &mut Cursor) -> Result<()> {
        let Err(error) = input.expect_symbol(";") else {
            return Ok(());
        };
        let is_edit = input.peek_word().is_some_and(|word| EDIT_WORDS.contains(&word.as_str()));
        if input.is_empty()
            || is_edit
            || input.is_symbol("#")
            || input.peek_word().is_some_and(|word| starts_item(&word))
        {
            self.error(input.previous_span(), "expected `;` after this");
            return Ok(());
        }
        Err(error)
    }

    /// The path of another chart.
    pub fn base(&mut self, input: &mut Cursor) -> Result<Base> {
        let span = input.span();
        if in_editor() {
            let ty = type_being_typed(input);
            self.expansion.index.add(quote!(const _: () = { let _: #ty; };));
        }
        let mut path: syn::Path = input.parse("the name of a chart")?;
        if path.is_ident(&self.header.name) {
            return Err(Error::new(span, "a chart cannot be built from itself"));
        }
        let ty = path.to_token_stream();
        for segment in &mut path.segments {
            segment.arguments = syn::PathArguments::None;
        }
        let base = Base { ty, macro_path: path.into_token_stream(), span };
        if !self.bases.iter().any(|known| known.is(&base)) {
            self.bases.push(base.clone());
        }
        Ok(base)
    }
}

/// The path at `input` or, for an editor to complete, as much as there is of it.
fn type_being_typed(input: &Cursor) -> TokenStream {
    let ends = |next: &Cursor| !next.is_symbol(":") && next.peek_word().is_none();
    let path = input.clone().parse::<syn::Path>("a path");
    path.map_or_else(|_| input.clone().take_until(ends), ToTokens::into_token_stream)
}
