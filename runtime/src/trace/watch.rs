//! A host that shows its notes to a closure.

use core::fmt;

use crate::host::detail::Detail;
use crate::host::{Host, Note};

/// A [`Host`] that shows a closure what the machine does, and passes emitted events on to another.
///
/// It sees states that are left within the step that entered them. Calls that are given any other
/// host pay nothing for this.
///
/// ```
/// use walkon::prelude::*;
/// use walkon::trace::{Note, Watch};
///
/// statechart! {
///     chart Match { state Struck { always => Burning; } state Burning {} }
/// }
///
/// let mut entered = Vec::new();
/// Match::new().start_with(&mut (), &mut Watch::new(&mut (), |note| {
///     if let Note::Entered(state) = note {
///         entered.push(state.name());
///     }
/// }))?;
/// assert_eq!(entered, ["Struck", "Burning"]);
/// # Ok::<(), walkon::StepError>(())
/// ```
pub struct Watch<'a, H, F> {
    host: &'a mut H,
    watcher: F,
}

impl<'a, H, F> Watch<'a, H, F> {
    /// Gives notes to `watcher` and emitted events to `host`, which may be watching too.
    pub fn new<E>(host: &'a mut H, watcher: F) -> Self
    where
        H: Host<E>,
        F: FnMut(Note<'_, E>),
    {
        Self { host, watcher }
    }
}

impl<E, H: Host<E>, F: FnMut(Note<'_, E>)> Host<E> for Watch<'_, H, F> {
    const IS_WATCHING: bool = true;
    const IS_RECORDING: bool = H::IS_RECORDING;

    fn emit(&mut self, event: E) {
        (self.watcher)(Note::Emitted { event: &event, slot: None });
        self.host.emit(event);
    }

    fn deliver(&mut self, event: E) {
        self.host.deliver(event);
    }

    fn detail(&mut self, slot: Option<&'static str>, detail: Detail<'_, E>) {
        self.host.detail(slot, detail);
    }

    fn note(&mut self, note: Note<'_, E>) {
        (self.watcher)(note);
        self.host.note(note);
    }
}

impl<H, F> fmt::Debug for Watch<'_, H, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}
