//! Prints errors and warnings in rustc's style, or in cargo's JSON format.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use proc_macro2::Span;
use serde_json::{Value, json};
use walkon_compiler::{self as compiler, Diagnostic};

use crate::source::Source;

/// A diagnostic, with the file that its span is in.
pub struct Message<'a> {
    pub diagnostic: &'a Diagnostic,
    pub source: &'a Source,
    pub span: Span,
}

impl Message<'_> {
    pub fn is_error(&self) -> bool {
        self.diagnostic.level == compiler::Level::Error
    }

    pub fn show(&self) {
        anstream::eprintln!("{}\n", self.render(&Renderer::styled()));
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        // rustc does not count a byte order mark.
        let text = self.source.text.trim_start_matches('\u{feff}');
        let (mark, range) = (self.source.text.len() - text.len(), self.span.byte_range());
        let place =
            AnnotationKind::Primary.span(range.start.saturating_sub(mark)..range.end.saturating_sub(mark));
        let snippet = Snippet::source(text).path(&self.source.shown).annotation(place);
        renderer.render(&[level.primary_title(&self.diagnostic.message).element(snippet)])
    }

    pub fn to_json(&self) -> Value {
        let (start, end, bytes) = (self.span.start(), self.span.end(), self.span.byte_range());
        let (level, code) = match self.diagnostic.level {
            compiler::Level::Error => ("error", Value::Null),
            compiler::Level::Warning { lint } => ("warning", json!({ "code": lint, "explanation": null })),
        };
        json!({
            "$message_type": "diagnostic", "message": self.diagnostic.message, "code": code, "level": level,
            "spans": [{
                "file_name": self.source.path, "byte_start": bytes.start, "byte_end": bytes.end,
                "line_start": start.line, "line_end": end.line, "column_start": start.column + 1, "column_end": end.column + 1,
                "is_primary": true, "text": [], "label": null, "suggested_replacement": null,
                "suggestion_applicability": null, "expansion": null,
            }],
            "children": [], "rendered": self.render(&Renderer::plain()) + "\n\n",
        })
    }
}

/// `message`, followed by a line with the position of `span` in `file`, as rustc prints it.
pub fn place(message: &str, file: &str, span: Span) -> String {
    format!("{message}\n --> {file}:{}:{}", span.start().line, span.start().column + 1)
}

pub fn error(message: &str) {
    show(Level::ERROR, message);
}

pub fn warning(message: &str) {
    show(Level::WARNING, message);
}

fn show(level: Level, message: &str) {
    let (first, rest) = message.split_once('\n').unwrap_or((message, ""));
    anstream::eprintln!("{}", Renderer::styled().render(&[Group::with_title(level.primary_title(first))]));
    rest.lines().for_each(|line| anstream::eprintln!("{line}"));
}

/// As in "2 errors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
