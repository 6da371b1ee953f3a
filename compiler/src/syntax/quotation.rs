//! The user's Rust as text, for diagrams and traces to quote.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

/// Longer code is cut: it would be no use in a label, and every derived chart carries it.
const MAX_LENGTH: usize = 400;

/// Where something was written.
#[derive(Clone, Default)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

impl Location {
    pub fn of(span: Span) -> Self {
        compiler_span(span).map_or_else(Self::default, |span| Self { file: span.file(), line: span.line() })
    }
}

/// `tokens` on one line, with a space wherever the user left any, and without comments.
pub fn quotation(tokens: TokenStream) -> String {
    let mut line = Line::default();
    line.extend(tokens);
    if line.text.len() > MAX_LENGTH {
        line.text.truncate(line.text.floor_char_boundary(MAX_LENGTH));
        line.text.push('…');
    }
    line.text
}

#[derive(Default)]
struct Line {
    text: String,
    /// The line and column at which the last token ended.
    end: Option<(usize, usize)>,
    /// Whether the last token was the first half of an operator.
    is_joint: bool,
}

impl Line {
    fn extend(&mut self, tokens: TokenStream) {
        for token in tokens {
            if self.text.len() > MAX_LENGTH {
                return;
            }
            let TokenTree::Group(group) = &token else {
                let is_joint = matches!(&token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
                // rustc cuts the span of an operator into bytes, even where a generated `::` stands at the
                // user's `θ`. Such a piece has no text, and asking for its line crashes rustc.
                let is_whole = !(is_joint || self.is_joint) || token.span().source_text().is_some();
                self.push(&token.to_string(), is_whole.then(|| token.span()));
                self.is_joint = is_joint;
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::None => ("", ""),
            };
            self.push(open, Some(group.span_open()));
            self.extend(group.stream());
            self.push(close, Some(group.span_close()));
        }
    }

    fn push(&mut self, token: &str, span: Option<Span>) {
        let (start, end) = span
            .and_then(compiler_span)
            .map(|span| ((span.line(), span.column()), (span.end().line(), span.end().column())))
            .unzip();
        let touches = self.is_joint || (start.is_some() && start == self.end);
        // These rules close the gaps of a line break, and of tokens that a macro has moved.
        let clings = token.starts_with([')', ']', ',', ';', '.']) || self.text.ends_with(['(', '[']);
        if !(touches || clings || token.is_empty() || self.text.is_empty()) {
            self.text.push(' ');
        }
        self.text.push_str(token);
        (self.end, self.is_joint) = (end, false);
    }
}

/// `proc_macro2` gives positions only under a feature that would slow its other users down.
fn compiler_span(span: Span) -> Option<proc_macro::Span> {
    proc_macro::is_available().then(|| span.unwrap())
}
