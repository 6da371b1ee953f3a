//! The user's Rust as text, for diagrams and traces to quote.

extern crate proc_macro;

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use walkon_model::Location;

/// Longer code is cut: it would be no use in a label, and every derived chart carries it.
const MAX_LENGTH: usize = 400;

/// Where `span` starts.
pub fn location(span: Span) -> Location {
    if proc_macro::is_available() {
        return Location { file: span.unwrap().file().into(), line: span.unwrap().line() };
    }
    Location { file: "".into(), line: ends(span).map_or(0, |((line, _), _)| line) }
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
        let (start, end) = span.and_then(ends).unzip();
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

/// The line and column at which `span` starts, and those at which it ends.
pub fn ends(span: Span) -> Option<((usize, usize), (usize, usize))> {
    // `proc_macro2` gives positions only under a feature that would slow its other users down.
    if proc_macro::is_available() {
        let (start, end) = (span.unwrap(), span.unwrap().end());
        return Some(((start.line(), start.column()), (end.line(), end.column())));
    }
    #[cfg(any(test, feature = "source"))]
    return Some(((span.start().line, span.start().column), (span.end().line, span.end().column)));
    #[cfg(not(any(test, feature = "source")))]
    None
}
