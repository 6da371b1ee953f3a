//! Collects errors and warnings, so that one run reports them all.

use std::fmt::Display;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::host::in_editor;
use super::lists::List;
use super::tokens::{Append, call_site_hash, generated_at};

/// An error or a warning, for a tool to show.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub level: Level,
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    /// `#[allow(lint)]` silences it.
    Warning {
        lint: &'static str,
    },
}

impl Diagnostic {
    pub(crate) fn error(error: &syn::Error) -> Self {
        Self { level: Level::Error, message: error.to_string(), span: error.span() }
    }

    /// Stable Rust gives a macro no warnings, so this uses a deprecated function named `lint`.
    fn as_deprecation(&self, lint: &str) -> TokenStream {
        let (note, function, used) =
            (&self.message, Ident::new(lint, Span::call_site()), Ident::new(lint, self.span));
        let call = quote_spanned!(self.span=> #used());
        quote! {
            const _: () = {
                #[deprecated(note = #note)]
                const fn #function() {}
                #call
            };
        }
    }
}

#[derive(Default)]
pub struct Diagnostics {
    errors: Vec<syn::Error>,
    warnings: Vec<Diagnostic>,
    /// The name of [`Self::unknown_type`], once it has been asked for.
    unknown_type: Option<Ident>,
}

impl Diagnostics {
    pub fn error(&mut self, span: Span, message: impl Display) {
        self.push(syn::Error::new(span, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        // syn chains errors, and one message is one mistake.
        for error in error {
            self.errors.push(error);
        }
    }

    pub fn push_all(&mut self, errors: Vec<syn::Error>) {
        for error in errors {
            self.push(error);
        }
    }

    /// The value of `result`, or `None` after noting its error.
    pub fn ok<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    /// Notes `error`, and gives a type that fits everywhere, of which rustc will say nothing.
    pub fn unknown_type(&mut self, error: syn::Error) -> TokenStream {
        self.push(error);
        let name = self.unknown_type.get_or_insert_with(|| format_ident!("__Unknown{}", call_site_hash("")));
        quote!(#name)
    }

    /// Notes `error`, and gives an expression that fits every type, of which rustc will say nothing.
    pub fn unknown_value(&mut self, error: syn::Error) -> TokenStream {
        let (span, unknown) = (generated_at(error.span()), self.unknown_type(error));
        quote_spanned!(span=> (*#unknown::VALUE))
    }

    /// Takes back the errors after the first `count`.
    pub fn retract(&mut self, count: usize) -> Vec<syn::Error> {
        self.errors.split_off(count)
    }

    /// How many errors there are so far.
    pub fn error_count(&self) -> usize {
        self.errors.len()
    }

    pub fn warn(&mut self, span: Span, lint: &'static str, message: String) {
        let message = format!("{message}, or add `#[allow({lint})]`");
        self.warnings.push(Diagnostic { level: Level::Warning { lint }, message, span });
    }

    /// The errors or, if there are none, the warnings: an error often causes false warnings.
    pub fn values(self) -> Vec<Diagnostic> {
        if self.errors.is_empty() { self.warnings } else { self.errors.mapped(&Diagnostic::error) }
    }

    /// The errors, or else the warnings, as tokens that make rustc show them.
    pub fn into_tokens(mut self) -> TokenStream {
        let mut tokens = TokenStream::new();
        for error in &self.errors {
            let error = error.to_compile_error();
            tokens.add(match self.unknown_type.take() {
                // `compile_error!` in type position would stand for `()`, but as an array's length it gives rustc's
                // error type.
                Some(name) => quote!(type #name = <[(); #error] as ::core::iter::IntoIterator>::Item;),
                None => error,
            });
        }
        for warning in &self.warnings {
            if let (Level::Warning { lint }, true) = (warning.level, self.errors.is_empty() && !in_editor()) {
                tokens.add(warning.as_deprecation(lint));
            }
        }
        tokens
    }
}
