//! The host that an NPC gives each of its components.

use super::mailbox::Mailbox;
use super::mapping::Port;
use crate::Host;
use crate::host::Note;
use crate::host::detail::Detail;

/// Whoever is following an NPC. There are only three kinds, so that a game with several types of
/// host still compiles its components once.
pub(super) trait Watcher<E> {
    const IS_THERE: bool;
    const IS_RECORDING: bool;

    fn listener(&mut self) -> &mut dyn Listener<E>;
}

/// The part of a [`Host`] that follows a machine, as a trait that can be `dyn`.
pub(super) trait Listener<E> {
    fn hear(&mut self, note: Note<'_, E>);
    fn hear_detail(&mut self, component: &'static str, detail: Detail<'_, E>);
}

impl<E, H: Host<E>> Listener<E> for H {
    fn hear(&mut self, note: Note<'_, E>) {
        self.note(note);
    }

    fn hear_detail(&mut self, component: &'static str, detail: Detail<'_, E>) {
        self.detail(Some(component), detail);
    }
}

impl<E> Watcher<E> for () {
    const IS_THERE: bool = false;
    const IS_RECORDING: bool = false;

    fn listener(&mut self) -> &mut dyn Listener<E> {
        self
    }
}

pub(super) struct Present<'a, E, const IS_RECORDING: bool>(pub(super) &'a mut dyn Listener<E>);

impl<E, const IS_RECORDING: bool> Watcher<E> for Present<'_, E, IS_RECORDING> {
    const IS_THERE: bool = true;
    const IS_RECORDING: bool = IS_RECORDING;

    fn listener(&mut self) -> &mut dyn Listener<E> {
        self.0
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
    const IS_RECORDING: bool = W::IS_RECORDING;

    #[inline]
    fn emit(&mut self, event: Inner) {
        if let Some(event) = self.port.outward(event) {
            if W::IS_THERE {
                self.watcher
                    .listener()
                    .hear(Note::Emitted { event: &event, slot: Some(self.slots[self.slot]) });
            }
            self.mailbox.post(self.slot, event);
        }
    }

    fn note(&mut self, note: Note<'_, Inner>) {
        if let Some(note) = note.in_component(self.slots[self.slot]) {
            self.watcher.listener().hear(note);
        }
    }

    fn detail(&mut self, _: Option<&'static str>, detail: Detail<'_, Inner>) {
        if let Some(detail) = detail.in_component(|event| self.port.show(event)) {
            self.watcher.listener().hear_detail(self.slots[self.slot], detail);
        }
    }
}
