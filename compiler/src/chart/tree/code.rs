//! The user's Rust in a chart.

use proc_macro2::{Span, TokenStream};

/// Rust, as the user wrote it.
#[derive(Clone)]
pub struct Code {
    pub tokens: TokenStream,
    pub span: Span,
    /// The `#[allow(..)]`s written on it.
    pub allows: TokenStream,
}

impl Code {
    pub fn new(tokens: TokenStream, span: Span) -> Self {
        let allows = TokenStream::new();
        Self { tokens, span, allows }
    }
}

/// How the chart's own macro called `name` is used, if there is one.
pub(crate) fn macro_usage(name: &str) -> Option<&'static str> {
    Some(match name {
        "is_in" => "is_in!(State)",
        "chance" => "chance!(probability)",
        "random" => "random!(low..high)",
        "raise" => "raise!(Event)",
        "emit" => "emit!(Event)",
        "send" => "send!(Event)",
        "cancel" => "cancel!(Event)",
        _ => return None,
    })
}
