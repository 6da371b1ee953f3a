//! What a machine tells a host that watches it.

use crate::AnyState;

/// Something that a machine is doing.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note<'a, E> {
    /// A state is being entered. Its entry action comes next.
    Entered(AnyState),
    /// A state is being exited. Its exit action comes next.
    Exited(AnyState),
    /// An event is being emitted. Whatever it causes in other components comes later.
    #[non_exhaustive]
    Emitted {
        /// The event, after any mapping.
        event: &'a E,
        /// The NPC's slot that it comes from, or `None` in a chart on its own.
        slot: Option<&'static str>,
    },
}

impl<E> Note<'_, E> {
    /// What a chart on its own emits, for a host in another crate.
    #[doc(hidden)]
    pub fn __emitted(event: &E) -> Note<'_, E> {
        Note::Emitted { event, slot: None }
    }

    /// A component's note as its NPC passes it on, if it does.
    pub(crate) fn in_component<'a, Outer>(self, slot: &'static str) -> Option<Note<'a, Outer>> {
        match self {
            Self::Entered(state) => Some(Note::Entered(state.in_component(slot))),
            Self::Exited(state) => Some(Note::Exited(state.in_component(slot))),
            Self::Emitted { .. } => None,
        }
    }
}

impl<E> Clone for Note<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Note<'_, E> {}
