//! Helpers for indentation, and for checking and placing text that a user has typed.

use std::ops::Range;

use crate::Result;
use crate::format::tokens::{self, Token, is_line_comment};

/// The indentation of the line that holds the byte `at`.
pub fn indentation(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One level more than `indentation`.
pub fn deeper(indentation: &str) -> String {
    format!("{indentation}{}", if indentation.contains('\t') { "\t" } else { "    " })
}

/// Replaces the indentation `old` with `new` on each line of `piece` but the first. Multi-line strings are unchanged.
pub fn reindented(piece: &str, old: &str, new: &str) -> String {
    let piece = piece.replace("\r\n", "\n");
    let tokens = tokens::read(&piece).unwrap_or_default();
    let strings = Vec::from_iter(leaves(&tokens).into_iter().filter(|token| token.text.contains('\n')));
    let (mut result, mut at) = (String::new(), 0);
    for line in piece.split_inclusive('\n') {
        if at == 0 || line == "\n" || strings.iter().any(|string| string.range.contains(&at)) {
            result += line;
        } else {
            result += new;
            result += line.strip_prefix(old).unwrap_or(line.trim_start_matches([' ', '\t']));
        }
        at += line.len();
    }
    result
}

/// The text in `range`, trimmed, with the indentation of its first line removed from every line.
pub fn lifted(text: &str, range: Range<usize>) -> String {
    let piece = text[range.clone()].trim_start();
    reindented(piece.trim_end(), indentation(text, range.end - piece.len()), "")
}

/// Flattens `tokens`, replacing each pair of brackets with the tokens inside it.
pub fn leaves(tokens: &[Token]) -> Vec<&Token> {
    let inner =
        tokens.iter().map(|token| token.inside.as_ref().map_or(vec![token], |inside| leaves(&inside.tokens)));
    inner.flatten().collect()
}

/// Text that a user has typed, checked to be complete so that it cannot affect the source around it.
pub struct Typed {
    pub text: String,
    /// Whether the text ends in a line comment, which would swallow the rest of its line.
    is_open_ended: bool,
    pub ends_in_comment: bool,
    /// Whether the text is an item that lacks its closing `;` or braces.
    pub lacks_end: bool,
}

impl Typed {
    pub fn new(text: &str) -> Result<Self> {
        let text = text.trim().replace("\r\n", "\n");
        let tokens =
            tokens::read(&format!("{text}\n;")).ok_or("a bracket, quote or comment is not closed")?;
        let last = tokens.last().and_then(|end| end.gap.comments.last());
        Ok(Self {
            is_open_ended: last.is_some_and(|(_, comment)| is_line_comment(comment)),
            ends_in_comment: last.is_some(),
            lacks_end: last.is_none() && !text.is_empty() && !text.ends_with([';', '}']),
            text,
        })
    }

    pub fn fits_a_line(&self) -> bool {
        !self.is_open_ended && !self.text.contains('\n')
    }

    /// The text, ready to insert in the middle of a line that has this `indentation`.
    pub fn within(&self, indentation: &str) -> String {
        let text = reindented(&self.text, "", indentation);
        if self.is_open_ended { format!("{text}\n{indentation}") } else { text }
    }
}
