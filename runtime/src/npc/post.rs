//! The host that an NPC gives each of its components.

use super::mailbox::Mailbox;
use super::mapping::Port;
use crate::Host;
use crate::trace::Note;

/// Whoever is watching an NPC. There are only two kinds, so that a game with several types of host
/// still compiles its components once.
pub(super) trait Watcher<E> {
    const IS_THERE: bool;

    fn note(&mut self, note: Note<'_, E>);
}

impl<E> Watcher<E> for () {
    const IS_THERE: bool = false;

    #[inline(always)]
    fn note(&mut self, _: Note<'_, E>) {}
}

impl<E> Watcher<E> for &mut dyn FnMut(Note<'_, E>) {
    const IS_THERE: bool = true;

    fn note(&mut self, note: Note<'_, E>) {
        self(note);
    }
}

/// Puts what a component emits into the mailbox, and signs its notes.
pub(super) struct Post<'a, E, P, W, const QUEUE: usize> {
    pub(super) slot: usize,
    pub(super) slots: &'static [&'static str],
    pub(super) port: &'a P,
    pub(super) mailbox: &'a mut Mailbox<E, QUEUE>,
    pub(super) watcher: &'a mut W,
}

impl<Outer, Inner, P, W, const QUEUE: usize> Host<Inner> for Post<'_, Outer, P, W, QUEUE>
where
    P: Port<Outer, Inner>,
    W: Watcher<Outer>,
{
    const IS_WATCHING: bool = W::IS_THERE;

    #[inline]
    fn emit(&mut self, event: Inner) {
        if let Some(event) = self.port.outward(event) {
            self.mailbox.post(self.slot, event);
        }
    }

    fn note(&mut self, note: Note<'_, Inner>) {
        if let Some(note) = note.in_component(self.slots[self.slot]) {
            self.watcher.note(note);
        }
    }
}
