//! What can go wrong with a library or a query.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::quote::quoted;

/// The cause of a [`CaseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaseErrorKind {
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// The text is not a case library, is of a newer version, or is damaged.
    Format,
    /// Two cases have one name.
    Duplicate,
    /// A descriptor is unknown, or its value is unusable.
    Descriptor,
    /// The query asks for nothing, or has an unusable weight.
    Query,
    /// The text of a [`Structure`](super::Structure) cannot be read.
    Syntax,
    /// The case has no genes, or they do not make the NPC asked for.
    Genes,
    /// A stated limit was passed.
    TooLarge,
}

/// A case could not be stored, or a query answered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaseError {
    kind: CaseErrorKind,
    message: String,
    path: Option<PathBuf>,
}

impl CaseError {
    /// The cause, for code to act on.
    #[must_use]
    pub fn kind(&self) -> CaseErrorKind {
        self.kind
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub(super) fn in_case(self, name: &str) -> Self {
        Self { message: format!("case {}: {}", quoted(name), self.message), ..self }
    }

    pub(super) fn io(action: &str, error: &io::Error) -> Self {
        CaseErrorKind::Io(error.kind()).because(format!("cannot {action} it: {error}"))
    }
}

impl CaseErrorKind {
    pub(super) fn because(self, message: impl Into<String>) -> CaseError {
        CaseError { kind: self, message: message.into(), path: None }
    }
}

impl fmt::Display for CaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for CaseError {}
