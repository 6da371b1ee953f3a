//! Why a run could not start, go on or be merged.

use std::path::PathBuf;
use std::{error::Error, fmt, io};

use super::Shard;

/// Why a run could not start, go on or be merged. A trial that fails is recorded, and is not one of these.
#[derive(Debug)]
#[non_exhaustive]
pub enum RunError {
    /// A setting is out of range.
    #[non_exhaustive]
    Setting {
        /// Which one, and what it may be.
        problem: String,
    },
    /// A file could not be read or written.
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file is of another kind, of a newer version, or damaged.
    #[non_exhaustive]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// A checkpoint belongs to a run with other settings. It has not been touched.
    #[non_exhaustive]
    OtherCheckpoint {
        /// The checkpoint.
        path: PathBuf,
        /// The first setting that differs.
        difference: String,
    },
    /// Two shards belong to different runs.
    #[non_exhaustive]
    MismatchedShards {
        /// The odd one, and the one that it was compared with.
        paths: [PathBuf; 2],
        /// The first setting that differs.
        difference: String,
    },
    /// Two files hold the same shard.
    #[non_exhaustive]
    DuplicateShard {
        /// The files.
        paths: [PathBuf; 2],
        /// What both hold.
        shard: Shard,
    },
    /// No file holds some of the shards.
    #[non_exhaustive]
    MissingShards {
        /// In rising order.
        shards: Vec<Shard>,
    },
    /// A search could score no candidate.
    #[non_exhaustive]
    NothingFound {
        /// How its trials went wrong.
        problem: String,
    },
    /// An elite has no win rate to be rated by.
    #[non_exhaustive]
    NoWinRate {
        /// The elite's label.
        elite: String,
    },
}

impl RunError {
    pub(crate) fn setting(problem: String) -> Self {
        Self::Setting { problem }
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 20;
        match self {
            Self::Setting { problem } => f.write_str(problem),
            Self::NothingFound { problem } => write!(f, "the search found nothing: {problem}"),
            Self::NoWinRate { elite } => write!(
                f,
                "{elite} has no measure `win` from 0 to 1 to be rated by: give the trial one, or rate \
                 `unrated_roster()` with a `Rater`"
            ),
            Self::Io { path, source } => write!(f, "{}: {source}", path.display()),
            Self::Format { path, problem } => write!(f, "{}: {problem}", path.display()),
            Self::OtherCheckpoint { path, difference } => write!(
                f,
                "{} is the checkpoint of another run: {difference}. Use its settings, or another file",
                path.display()
            ),
            Self::MismatchedShards { paths: [odd, first], difference } => {
                write!(f, "{} is not of the same run as {}: {difference}", odd.display(), first.display())
            }
            Self::DuplicateShard { paths: [one, other], shard } => {
                write!(f, "{} and {} both hold shard {shard}", one.display(), other.display())
            }
            Self::MissingShards { shards } => {
                let names: Vec<_> = shards.iter().take(LISTED).map(Shard::to_string).collect();
                write!(f, "missing shard{} {}", if shards.len() == 1 { "" } else { "s" }, names.join(", "))?;
                if shards.len() > LISTED { write!(f, " and {} more", shards.len() - LISTED) } else { Ok(()) }
            }
        }
    }
}

impl Error for RunError {}
