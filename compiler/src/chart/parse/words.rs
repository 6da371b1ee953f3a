//! The words that start the items of a chart.

pub const EDIT_WORDS: &[&str] =
    &["add", "remove", "replace", "redirect", "guard", "scale", "reset", "move", "maybe", "apply"];
pub const HEADER_WORDS: &[&str] = &["context", "events", "limits", "semantics"];
pub const ITEM_WORDS: &[&str] = &[
    "state", "parallel", "final", "history", "deep", "initial", "let", "entry", "exit", "during", "on",
    "when", "always", "after", "every", "defer", "set",
];
/// These are keywords only where an item begins, so that any of them can still name a state or data.
pub const TASK_WORDS: &[&str] = &[
    "sequence", "select", "failure", "requires", "cooldown", "commit", "retry", "score", "margin", "resume",
    "restart", "advance", "claim",
];

pub fn starts_item(word: &str) -> bool {
    ITEM_WORDS.contains(&word) || HEADER_WORDS.contains(&word)
}
