//! Indentation, and what a user has typed.

use std::ops::Range;

use crate::Result;
use crate::format::tokens::{self, Token, is_line_comment};

/// That of the line which holds the byte `at`.
pub fn indentation(text: &str, at: usize) -> &str {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One level more than `indentation`.
pub fn deeper(indentation: &str) -> String {
    format!("{indentation}{}", if indentation.contains('\t') { "\t" } else { "    " })
}

/// `piece` with `new` in place of `old` at the start of each line but the first. Strings stay as they are.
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

/// The bytes `range` of `text`, as if their first line were not indented.
pub fn lifted(text: &str, range: Range<usize>) -> String {
    let piece = text[range.clone()].trim_start();
    reindented(piece.trim_end(), indentation(text, range.end - piece.len()), "")
}

/// The tokens in `tokens` and in their brackets, in order.
pub fn leaves(tokens: &[Token]) -> Vec<&Token> {
    let inner =
        tokens.iter().map(|token| token.inside.as_ref().map_or(vec![token], |inside| leaves(&inside.tokens)));
    inner.flatten().collect()
}

/// What a user has typed, which cannot reach beyond its place once it is found whole.
pub struct Typed {
    pub text: String,
    /// Whether it would make a comment of the rest of its line.
    is_open_ended: bool,
    pub ends_in_comment: bool,
    /// Whether it is an item without its `;` or its braces.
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

    /// For the middle of a line that has this `indentation`.
    pub fn within(&self, indentation: &str) -> String {
        let text = reindented(&self.text, "", indentation);
        if self.is_open_ended { format!("{text}\n{indentation}") } else { text }
    }
}
