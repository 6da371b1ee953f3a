//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, from [`Runner::progress`](super::Runner::progress). Dropping it clears it.
#[derive(Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    pub(super) fn new(label: &str, done: u64, total: u64, is_quiet: bool) -> Self {
        // indicatif draws nothing where standard error is not a terminal.
        let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::new(total) };
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}, {eta} left {msg}")
            .expect("the template is valid");
        let bar = bar.with_style(style).with_prefix(label.to_owned()).with_position(done);
        bar.reset_eta();
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    /// Counts `steps` more as done. Any thread may call it.
    pub fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    /// Shows `note` beside the bar.
    pub fn note(&self, note: impl Into<String>) {
        self.0.set_message(note.into());
    }
}
