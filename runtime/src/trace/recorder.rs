//! The host that keeps a trace.

use alloc::boxed::Box;
use core::fmt::{self, Debug};
use core::time::Duration;

use super::builder::TraceBuilder;
use super::{Entry, Note, Trace};
use crate::Host;
use crate::host::detail::Detail;

/// A [`Host`] that keeps the latest things that one chart or NPC did, each with its cause.
///
/// Pass it to every `_with` call of that machine from then on: it cannot know what the others did.
///
/// ```
/// use walkon::prelude::*;
/// use walkon::trace::Recorder;
///
/// statechart! {
///     chart Door {
///         context keys: u8;
///         events Event { Push }
///         state Shut { on Push if *keys > 0 => Open; }
///         state Open {}
///     }
/// }
///
/// let mut recorder = Recorder::new(1000);
/// Door::new().dispatch_with(&mut 0, &Event::Push, &mut recorder)?;
/// recorder.trace().assert_is(&[
///     "start Door",
///     "enter Shut",
///     "event Push",
///     "guard `*keys > 0` refused Shut on Push => Open",
/// ]);
/// # Ok::<(), walkon::StepError>(())
/// ```
pub struct Recorder {
    pub(super) builder: TraceBuilder,
}

impl Recorder {
    /// Keeps the latest `capacity` entries, and at least one. Memory is taken as they come.
    #[must_use]
    #[inline]
    pub fn new(capacity: usize) -> Self {
        Self { builder: TraceBuilder::new(capacity.max(1)) }
    }

    /// The same recorder, which also shows `listener` each new entry: the way to feed a log.
    ///
    /// A refusal, hold or choice that only adds to the count of an earlier one is not new.
    #[must_use]
    pub fn with_listener(mut self, listener: impl FnMut(&Entry) + Send + Sync + 'static) -> Self {
        self.builder.listener = Some(Box::new(listener));
        self
    }

    /// A host that records, and passes emitted events on to `host`.
    pub fn in_front_of<'a, H>(&'a mut self, host: &'a mut H) -> Recording<'a, H> {
        Recording { recorder: self, host }
    }

    /// Sets the game time, which starts at zero and advances with each tick that is recorded.
    ///
    /// A crowd or the Bevy plugin gives a sleeping machine no turns. There, set it before each turn,
    /// to the time at which the tick began.
    #[inline]
    pub fn set_time(&mut self, now: Duration) {
        self.builder.clock.set(now);
    }

    /// What it has kept so far.
    #[must_use]
    #[inline]
    pub fn trace(&self) -> &Trace {
        &self.builder.trace
    }

    /// Drops every entry. The trace then starts from the states that are active now.
    #[inline]
    pub fn clear(&mut self) {
        let TraceBuilder { trace, clock, .. } = &mut self.builder;
        (0..trace.entries.len()).for_each(|_| trace.drop_oldest());
        trace.start = clock.now();
    }
}

impl<E: Debug> Host<E> for Recorder {
    const IS_WATCHING: bool = true;
    const IS_RECORDING: bool = true;

    fn emit(&mut self, event: E) {
        self.note(Note::Emitted { event: &event, slot: None });
    }

    fn deliver(&mut self, _: E) {}

    fn note(&mut self, note: Note<'_, E>) {
        self.builder.note(note);
    }

    fn detail(&mut self, slot: Option<&'static str>, detail: Detail<'_, E>) {
        self.builder.detail(slot, &detail);
    }
}

impl Debug for Recorder {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("trace", self.trace()).finish_non_exhaustive()
    }
}

/// A [`Recorder`] in front of the game's own host: see [`Recorder::in_front_of`].
#[derive(Debug)]
pub struct Recording<'a, H> {
    recorder: &'a mut Recorder,
    host: &'a mut H,
}

impl<E: Debug, H: Host<E>> Host<E> for Recording<'_, H> {
    const IS_WATCHING: bool = true;
    const IS_RECORDING: bool = true;

    fn emit(&mut self, event: E) {
        self.recorder.note(Note::Emitted { event: &event, slot: None });
        self.host.emit(event);
    }

    fn deliver(&mut self, event: E) {
        self.host.deliver(event);
    }

    fn note(&mut self, note: Note<'_, E>) {
        self.recorder.note(note);
        self.host.note(note);
    }

    fn detail(&mut self, slot: Option<&'static str>, detail: Detail<'_, E>) {
        self.recorder.builder.detail(slot, &detail);
        self.host.detail(slot, detail);
    }
}
