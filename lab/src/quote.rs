//! Users' text in error messages.

/// A user's text, short and safe to print.
pub(crate) fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(40)];
    format!("`{}{}`", shown.escape_debug(), if shown == text { "" } else { ".." })
}
