//! The file that a killed run resumes from.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::RunError;
use super::stored;
use crate::format::Format;

const FORMAT: Format = Format { name: "walkon-checkpoint", version: 1 };

/// Saves a run's state, from [`Runner::resume`](super::Runner::resume).
///
/// ```
/// use walkon_lab::run::Runner;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("sum.json");
/// let runner = Runner::new().checkpoint(path);
/// let (mut checkpoint, state) = runner.resume("sum", &100)?;
/// let (next, mut sum): (u32, u32) = state.unwrap_or((1, 0));
/// for term in next..=100 {
///     sum += term;
///     checkpoint.save_if_due(&(term + 1, sum))?;
/// }
/// checkpoint.save(&(101, sum))?;
///
/// assert_eq!(runner.resume("sum", &100)?.1, Some((101, 5050)));
/// assert!(runner.resume::<(u32, u32)>("sum", &200).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    path: Option<PathBuf>,
    kind: String,
    settings: Value,
    interval: Duration,
    /// When the last save ended, and how long it took.
    last: Option<(Instant, Duration)>,
}

#[derive(Serialize, Deserialize)]
struct Contents<V, S> {
    kind: String,
    settings: V,
    state: S,
}

impl Checkpoint {
    pub(super) fn open<S: DeserializeOwned>(
        path: Option<&Path>,
        interval: Duration,
        kind: &str,
        settings: &impl Serialize,
    ) -> Result<(Self, Option<S>), RunError> {
        let settings = if path.is_some() { stored::as_stored(settings)? } else { Value::Null };
        let checkpoint =
            Self { path: path.map(Into::into), kind: kind.into(), settings, interval, last: None };
        let state = path.map(|path| checkpoint.load(path)).transpose()?.flatten();
        Ok((checkpoint, state))
    }

    fn load<S: DeserializeOwned>(&self, path: &Path) -> Result<Option<S>, RunError> {
        let bytes = match stored::read(path) {
            Err(RunError::Io { source, .. }) if source.kind() == ErrorKind::NotFound => return Ok(None),
            // `mktemp` makes an empty file, which holds nothing to lose.
            Ok(bytes) if bytes.is_empty() => return Ok(None),
            read => read?,
        };
        // Another run's state may have another shape, so the settings are compared first.
        let found: Contents<Value, IgnoredAny> = FORMAT.parse(path, &bytes)?;
        let difference = if found.kind == self.kind {
            stored::difference(&found.settings, &self.settings)
        } else {
            Some(format!("its kind is {:?}, not {:?}", found.kind, self.kind))
        };
        match difference {
            Some(difference) => Err(RunError::OtherCheckpoint { path: path.into(), difference }),
            None => Ok(Some(FORMAT.parse::<Contents<IgnoredAny, S>>(path, &bytes)?.state)),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Saves `state` if the interval has passed. The first call always saves, to find a bad path early.
    ///
    /// # Errors
    /// As for [`save`](Self::save).
    pub fn save_if_due(&mut self, state: &impl Serialize) -> Result<(), RunError> {
        let is_due = self.last.is_none_or(|(ended, took)| ended.elapsed() >= self.interval.max(10 * took));
        if is_due { self.save(state) } else { Ok(()) }
    }

    /// Saves `state`. A crash leaves this state or the one before, never a part.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&mut self, state: &impl Serialize) -> Result<(), RunError> {
        let Some(path) = &self.path else { return Ok(()) };
        let began = Instant::now();
        FORMAT.write(path, &Contents { kind: self.kind.clone(), settings: &self.settings, state })?;
        self.last = Some((Instant::now(), began.elapsed()));
        Ok(())
    }
}
