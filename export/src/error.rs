//! The errors of the C interface: a status code and a message.

use std::fmt;

/// What each function of the C interface returns. The wrappers have the same numbers, which never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
#[allow(missing_docs, reason = "`walkon.h` describes each")]
pub enum Status {
    Ok = 0,
    BadHandle = 1,
    BadMember = 2,
    BadArgument = 3,
    ShortArray = 4,
    UnknownEvent = 5,
    BadSave = 6,
    BadTuning = 7,
    WrongBuild = 8,
    Panicked = 9,
    SpawnFailed = 10,
    StepFailed = 11,
}

impl Status {
    pub(crate) fn because(self, message: impl fmt::Display) -> Error {
        Error { status: self, message: message.to_string() }
    }
}

/// Why a crowd could not be saved or loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) status: Status,
    pub(crate) message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;
