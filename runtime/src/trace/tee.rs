//! A host for the `play_with` calls, whose events have two places to go.

use super::Note;
use super::detail::Detail;
use crate::Host;

/// Passes everything to a host, and a copy of each event that reaches it to a closure.
pub struct Tee<'a, H, F> {
    host: &'a mut H,
    copy: F,
}

impl<'a, H, F> Tee<'a, H, F> {
    /// Stands in front of `host`.
    pub fn new<E>(host: &'a mut H, copy: F) -> Self
    where
        H: Host<E>,
        F: FnMut(E),
    {
        Self { host, copy }
    }
}

impl<E: Clone, H: Host<E>, F: FnMut(E)> Host<E> for Tee<'_, H, F> {
    const IS_WATCHING: bool = H::IS_WATCHING;
    const IS_RECORDING: bool = H::IS_RECORDING;

    fn emit(&mut self, event: E) {
        (self.copy)(event.clone());
        self.host.emit(event);
    }

    fn deliver(&mut self, event: E) {
        (self.copy)(event.clone());
        self.host.deliver(event);
    }

    fn note(&mut self, note: Note<'_, E>) {
        self.host.note(note);
    }

    fn detail(&mut self, component: Option<&'static str>, detail: Detail<'_, E>) {
        self.host.detail(component, detail);
    }
}
