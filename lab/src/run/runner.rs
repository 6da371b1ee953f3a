//! How work is run, as opposed to what the work is.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::{Checkpoint, Panic, Progress, RunError, catch};

/// How a run uses the machine. Nothing here changes a result.
///
/// It works on rayon's current pool: all cores, unless `RAYON_NUM_THREADS` says otherwise.
///
/// ```
/// use walkon_lab::run::Runner;
///
/// let shares = Runner::new().map(3, |index| 6 / index);
/// assert!(shares[0].as_ref().unwrap_err().to_string().ends_with("attempt to divide by zero"));
/// assert_eq!(shares[1..], [Ok(6), Ok(3)]);
/// ```
#[derive(Clone, Debug)]
pub struct Runner {
    checkpoint: Option<PathBuf>,
    interval: Duration,
    is_quiet: bool,
}

impl Default for Runner {
    fn default() -> Self {
        Self { checkpoint: None, interval: Duration::from_secs(10), is_quiet: false }
    }
}

impl Runner {
    /// Shows progress if standard error is a terminal, and keeps no checkpoint.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Saves the run in `path` as it goes, and resumes from there if the file exists.
    #[must_use]
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// The time between checkpoints: 10 s unless set. It stretches to keep saving under a tenth of the run.
    #[must_use]
    pub fn checkpoint_every(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Shows no progress, even on a terminal.
    #[must_use]
    pub fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Calls `job` for each of `0..count` in parallel. Each result, or panic, comes back in that order.
    pub fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<Result<T, Panic>> {
        (0..count).into_par_iter().map(|index| catch(|| job(index))).collect()
    }

    /// A bar that stands at `done` steps of `total`.
    #[must_use]
    pub fn progress(&self, label: &str, done: u64, total: u64) -> Progress {
        Progress::new(label, done, total, self.is_quiet)
    }

    /// Opens the checkpoint of a run of some `kind`, and gives the state that it holds, if any.
    ///
    /// `settings` is all that decides the run's result. Both it and the state are stored as JSON, which
    /// has no NaN or infinity. A runner without a checkpoint gives one that saves nothing.
    ///
    /// # Errors
    /// If the file cannot be read, is not a checkpoint, or has another kind or other settings.
    pub fn resume<S: DeserializeOwned>(
        &self,
        kind: &str,
        settings: &impl Serialize,
    ) -> Result<(Checkpoint, Option<S>), RunError> {
        Checkpoint::open(self.checkpoint.as_deref(), self.interval, kind, settings)
    }

    /// Runs jobs `from..to` in parallel, and hands their results to `take` in order, a batch at a time.
    pub(crate) fn in_batches<T: Send>(
        &self,
        jobs: std::ops::Range<usize>,
        job: impl Fn(usize) -> T + Sync,
        mut take: impl FnMut(Vec<T>) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        const LARGEST: usize = 4096;
        // Cores idle at the end of a batch, so batches grow as far as checkpoints allow.
        let long_enough = self.interval.min(Duration::from_secs(2)) / 2;
        let mut size = 4 * rayon::current_num_threads();
        let mut next = jobs.start;
        while next < jobs.end {
            let (end, began) = (jobs.end.min(next + size), Instant::now());
            let batch = (next..end).into_par_iter().with_max_len(1).map(&job).collect();
            if began.elapsed() < long_enough && size < LARGEST {
                size *= 2;
            }
            take(batch)?;
            next = end;
        }
        Ok(())
    }
}
