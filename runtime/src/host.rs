//! Where emitted events go.

use crate::trace::Note;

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

    /// Takes one emitted event.
    fn emit(&mut self, event: E);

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
