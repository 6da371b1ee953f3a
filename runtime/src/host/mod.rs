//! Where emitted events go.

pub mod detail;
mod note;

use detail::Detail;
pub use note::Note;

/// Receives what a machine emits: the last argument of the `_with` calls.
///
/// `()` discards the events, a `Vec` collects them, and a closure is called with each.
///
/// ```
/// use walkon::prelude::*;
///
/// statechart! {
///     chart Echo {
///         events Sound { Ping, Pong }
///         on Ping => { emit!(Pong); }
///     }
/// }
///
/// let mut heard = Vec::new();
/// Echo::new().dispatch_with(&mut (), &Sound::Ping, &mut heard)?;
/// assert_eq!(heard, [Sound::Pong]);
/// # Ok::<(), walkon::StepError>(())
/// ```
pub trait Host<E> {
    /// While this is false, no note is made, and the code that would make one is not compiled.
    #[doc(hidden)]
    const IS_WATCHING: bool = false;

    /// The same for the details that only a recorder wants. It implies `IS_WATCHING`.
    #[doc(hidden)]
    const IS_RECORDING: bool = false;

    /// Takes one emitted event.
    fn emit(&mut self, event: E);

    /// Takes an event that an NPC has already noted, when its component emitted it.
    #[doc(hidden)]
    #[inline(always)]
    fn deliver(&mut self, event: E) {
        self.emit(event);
    }

    #[doc(hidden)]
    #[inline]
    fn detail(&mut self, slot: Option<&'static str>, detail: Detail<'_, E>) {
        let _ = (slot, detail);
    }

    #[doc(hidden)]
    #[inline]
    fn note(&mut self, note: Note<'_, E>) {
        let _ = note;
    }
}

impl<E> Host<E> for () {
    #[inline]
    fn emit(&mut self, _: E) {}
}

#[cfg(feature = "alloc")]
impl<E> Host<E> for alloc::vec::Vec<E> {
    #[inline]
    fn emit(&mut self, event: E) {
        self.push(event);
    }
}

impl<E, F: FnMut(E)> Host<E> for F {
    #[inline]
    fn emit(&mut self, event: E) {
        self(event);
    }
}
