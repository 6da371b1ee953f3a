//! A host for events that have two places to go.

use core::fmt;

use super::Note;
use crate::Host;
use crate::host::detail::Detail;

/// A [`Host`] that passes everything on to another, and gives a closure a copy of each emitted event.
///
/// An engine's plugin can collect events with it, and still let the game bring a host that watches or records.
///
/// ```
/// use walkon::{prelude::*, trace::Tee};
///
/// statechart! {
///     chart Echo {
///         events Sound { Ping, Pong }
///         on Ping => { emit!(Pong); }
///     }
/// }
///
/// let (mut heard, mut count) = (Vec::new(), 0);
/// Echo::new().dispatch_with(&mut (), &Sound::Ping, &mut Tee::new(&mut heard, |_| count += 1))?;
/// assert_eq!((heard, count), (vec![Sound::Pong], 1));
/// # Ok::<(), walkon::StepError>(())
/// ```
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

    fn detail(&mut self, slot: Option<&'static str>, detail: Detail<'_, E>) {
        self.host.detail(slot, detail);
    }
}

impl<H, F> fmt::Debug for Tee<'_, H, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tee").finish_non_exhaustive()
    }
}
