//! A Rust file as text and tokens, and the calls of walkon's macros in it.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use walkon_compiler::Macro;

use crate::{Result, report};

pub struct Source {
    pub path: PathBuf,
    /// The path for messages: relative to the current folder, if the file is inside that.
    pub shown: String,
    pub text: String,
    pub tokens: TokenStream,
    /// The file name that this source's spans report.
    key: Option<String>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let text =
            fs::read_to_string(path).map_err(|error| format!("cannot read `{}`: {error}", shown(path)))?;
        Self::new(path, text)
    }

    pub fn new(path: &Path, text: String) -> Result<Self> {
        let shown = shown(path);
        let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            report::place("a bracket, quote or comment here is not closed", &shown, error.span())
        })?;
        let key = tokens.clone().into_iter().next().map(|first| first.span().file());
        Ok(Self { path: path.to_owned(), shown, text, tokens, key })
    }

    pub fn holds(&self, span: Span) -> bool {
        self.key.as_ref() == Some(&span.file())
    }
}

pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A range of bytes, and the text that replaces it. The text's lines end in `\n`.
pub type Splice = (Range<usize>, String);

/// Applies `splices`, which must not overlap. Their line ends are converted to those of the text around them.
pub fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    splices.dedup();
    let mut result = text.to_owned();
    for (range, new) in splices.into_iter().rev() {
        let (before, after) = text.split_at(range.start);
        let line = after.split_once('\n').or(before.rsplit_once('\n')).map_or("", |(line, _)| line);
        result.replace_range(range, &new.replace('\n', if line.ends_with('\r') { "\r\n" } else { "\n" }));
    }
    result
}

/// The number of the line that holds the byte `at`.
pub fn line_at(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// Replaces the file's content atomically, so that a crash or a full disk loses nothing.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    // Create a missing file with the usual permissions, and resolve the path so that a symbolic link stays a link.
    fs::OpenOptions::new().append(true).create(true).open(path)?;
    let path = path.canonicalize()?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

/// If `tokens` start with a call of one of walkon's macros, returns that macro and its body.
pub fn macro_call(tokens: &[TokenTree]) -> Option<(Macro, &Group)> {
    let [TokenTree::Ident(name), TokenTree::Punct(bang), TokenTree::Group(body), ..] = tokens else {
        return None;
    };
    let known = [("statechart", Macro::Statechart), ("variants", Macro::Variants), ("fuzzy", Macro::Fuzzy)];
    known
        .into_iter()
        .find(|(known, _)| name == known && bang.as_char() == '!')
        .map(|(_, which)| (which, body))
}

/// Whether the group after `before` belongs to some other macro, or is the body of a `macro_rules!`.
pub fn is_macro_input(before: &[TokenTree]) -> bool {
    match before {
        [.., TokenTree::Ident(word), TokenTree::Punct(bang)] => {
            bang.as_char() == '!' && word != "if" && word != "while"
        }
        [.., TokenTree::Ident(word), TokenTree::Punct(_), TokenTree::Ident(_)] => word == "macro_rules",
        _ => false,
    }
}
