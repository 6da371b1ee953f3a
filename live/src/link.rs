//! The game's end of the connection.

use std::fmt::{self, Debug};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use walkon::Machine;

use crate::Probe;
use crate::debug_only::DebugOnly;
use crate::group::Group;
use crate::hub::Hub;
use crate::wire::{Wire, usual_files};

/// A game's connection to the workbench. A thread looks for the workbench, and finds it again after a restart.
///
/// The [crate's example](crate) shows it in a game loop.
pub struct Link(DebugOnly<Hub>);

impl Link {
    /// Looks for the workbench in the target folder that this program was built in, or in the file that the
    /// environment variable `WALKON_LIVE` names.
    #[inline]
    #[must_use]
    #[expect(clippy::new_without_default, reason = "it starts a thread")]
    pub fn new() -> Self {
        Self(DebugOnly::new(|| Wire::start(usual_files()).map(Hub::new)))
    }

    /// Reads the workbench's address from `file`. The workbench writes it to `walkon/live.json` in the
    /// project's target folder.
    #[must_use]
    pub fn at(file: impl Into<PathBuf>) -> Self {
        Self(DebugOnly::new(|| Wire::start(vec![file.into()]).map(Hub::new)))
    }

    /// Makes a probe for one crowd, which the workbench lists as `name`.
    #[must_use]
    pub fn probe<T: Machine<Event: Debug> + 'static>(&self, name: &str) -> Probe<T> {
        Probe(DebugOnly::new(|| self.0.get().map(|hub| Group::new(Arc::clone(hub), name))))
    }

    /// Returns whether the game should simulate this frame, of length `dt`: `false` while the workbench has
    /// paused it.
    ///
    /// Call it once in each turn of the game's loop. It never waits. With walkon's feature `hot`, this is also where
    /// saved charts are reloaded.
    #[inline]
    #[must_use = "a paused game must not tick"]
    pub fn frame(&self, dt: Duration) -> bool {
        let Some(hub) = self.0.get() else { return true };
        // A command takes effect in the next frame, when the probes have the breakpoints that came with it.
        let is_playing = hub.is_playing();
        if is_playing {
            let began = hub.clock().now;
            hub.advance(began, began.saturating_add(dt));
        }
        hub.listen();
        is_playing
    }

    /// [`frame`](Self::frame) for an engine that gives each probe the time of its steps.
    #[doc(hidden)]
    #[inline]
    pub fn __listen(&self) -> bool {
        self.0.get().is_none_or(|hub| {
            let is_playing = hub.is_playing();
            hub.listen();
            is_playing
        })
    }
}

impl Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").finish_non_exhaustive()
    }
}
