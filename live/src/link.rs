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

    /// Looks for the workbench in `file`, which is `walkon/live.json` in the project's target folder.
    #[must_use]
    pub fn at(file: impl Into<PathBuf>) -> Self {
        Self(DebugOnly::new(|| Wire::start(vec![file.into()]).map(Hub::new)))
    }

    /// A probe for one crowd, which the page lists as `name`.
    #[must_use]
    pub fn probe<T: Machine<Event: Debug> + 'static>(&self, name: &str) -> Probe<T> {
        Probe(DebugOnly::new(|| self.0.get().map(|hub| Group::new(Arc::clone(hub), name))))
    }

    /// Says whether to play this frame, of length `dt`. It is false while the page has paused the game.
    ///
    /// Call it once in each turn of the game's loop. It never waits.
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
