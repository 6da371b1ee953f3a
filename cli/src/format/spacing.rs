//! Whether two tokens have a space between them, outside the Rust that rustfmt lays out.

use super::tokens::Token;

/// Keywords, after which a bracket or `::` does not start a call, a path or a list of generics.
const KEYWORDS: &[&str] = &[
    "on", "if", "when", "in", "out", "from", "to", "by", "as", "else", "for", "defer", "latest", "initial",
    "reenter", "events", "context", "apply", "later", "private", "mut", "dyn", "where", "and", "or", "not",
    "very", "somewhat", "is", "then",
];

pub fn needs_space(previous: &Token, next: &Token, is_as_written: bool) -> bool {
    let is_name = previous.is_word && !previous.is_any(KEYWORDS) && !previous.text.starts_with('\'');
    let ends_operand = is_name || previous.is(">") || previous.inside.is_some();
    if next.is_any(&[",", ";", ":"]) || previous.is("#") {
        return false;
    }
    if previous.is_any(&[",", ":", "=>"]) || next.is_any(&["=>", "{"]) || (previous.is_word && next.is_word) {
        return true;
    }
    if is_as_written {
        return !next.gap.is_empty();
    }
    match (previous.text.as_str(), next.text.as_str()) {
        ("::" | "." | "<" | "&" | "&&" | "*" | "-" | "!" | "?" | ".." | "..=", _) | (_, "." | ">" | ">=") => {
            false
        }
        (_, "(" | "[" | "::" | "<" | "!" | ".." | "..=") => !ends_operand,
        _ => true,
    }
}
