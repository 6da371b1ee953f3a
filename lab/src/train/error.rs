//! What can go wrong between a CSV and a network file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::quote::quoted;

/// The cause of a [`TrainError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TrainErrorKind {
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// There is no table with the columns and rows needed.
    Table,
    /// A value is missing or unusable.
    Cell,
    /// The file can be read in two ways, and an option must say which.
    Ambiguous,
    /// A stated limit was passed.
    TooLarge,
    /// A setting is outside its range.
    Setting,
}

/// Decisions could not be read, learnt or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainError {
    kind: TrainErrorKind,
    message: String,
    path: Option<PathBuf>,
    cell: Option<(usize, usize)>,
}

impl TrainError {
    /// The cause, for code to act on.
    #[must_use]
    pub fn kind(&self) -> TrainErrorKind {
        self.kind
    }

    /// The row and column at fault, counted from 1 as a spreadsheet shows them.
    #[must_use]
    pub fn cell(&self) -> Option<(usize, usize)> {
        self.cell
    }

    /// `column` counts from 0.
    pub(super) fn at(self, row: usize, column: usize) -> Self {
        Self { cell: Some((row, column + 1)), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub(super) fn io(action: &str, error: &io::Error) -> Self {
        TrainErrorKind::Io(error.kind()).because(format!("cannot {action} it: {error}"))
    }
}

impl TrainErrorKind {
    pub(super) fn because(self, message: impl Into<String>) -> TrainError {
        TrainError { kind: self, message: message.into(), path: None, cell: None }
    }
}

impl fmt::Display for TrainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((row, column)) = self.cell {
            write!(f, "row {row}, column {}: ", letters(column))?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for TrainError {}

/// A spreadsheet's name for a column: 1 is A, and 27 is AA.
fn letters(column: usize) -> String {
    let Some(index) = column.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(index / 26), char::from(b'A' + (index % 26) as u8))
}

pub(super) fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ")
}
