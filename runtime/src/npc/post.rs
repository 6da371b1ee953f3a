//! The host that an NPC gives each of its components.

use super::mailbox::Mailbox;
use super::mapping::Port;
use crate::Host;
use crate::host::Note;
use crate::host::detail::Detail;

/// The type-erased host that observes an NPC. There are only three implementations, so that a game with several types
/// of host still compiles its components once.
pub(super) trait Watcher<E> {
    const IS_THERE: bool;
    const IS_RECORDING: bool;

    /// Makes a watcher for one component's call. Passing a reference to `self` would force the whole round into memory,
    /// where the optimiser no longer sees which call it is: polling then takes twice as long.
    fn reborrow(&mut self) -> impl Watcher<E>;

    /// The listener, if there is one, and the name of `slot`.
    fn listener(&mut self, slot: usize) -> Option<(&mut dyn Listener<E>, &'static str)>;
}

/// The observing methods of a [`Host`], as a trait that can be `dyn`.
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

    fn reborrow(&mut self) -> impl Watcher<E> {}

    fn listener(&mut self, _: usize) -> Option<(&mut dyn Listener<E>, &'static str)> {
        None
    }
}

pub(super) struct Present<'a, E, const IS_RECORDING: bool> {
    pub(super) listener: &'a mut dyn Listener<E>,
    pub(super) slots: &'static [&'static str],
}

impl<E, const IS_RECORDING: bool> Watcher<E> for Present<'_, E, IS_RECORDING> {
    const IS_THERE: bool = true;
    const IS_RECORDING: bool = IS_RECORDING;

    fn reborrow(&mut self) -> impl Watcher<E> {
        Present::<E, IS_RECORDING> { listener: self.listener, slots: self.slots }
    }

    fn listener(&mut self, slot: usize) -> Option<(&mut dyn Listener<E>, &'static str)> {
        Some((self.listener, self.slots[slot]))
    }
}

/// A component's host: queues the events that it emits in the mailbox, and labels its notes with its slot.
pub(super) struct Post<'a, E, P, W, const QUEUE: usize> {
    pub(super) slot: usize,
    pub(super) port: &'a P,
    pub(super) mailbox: &'a mut Mailbox<E, QUEUE>,
    pub(super) watcher: W,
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
            if let Some((listener, slot)) = self.watcher.listener(self.slot) {
                listener.hear(Note::Emitted { event: &event, slot: Some(slot) });
            }
            self.mailbox.post(self.slot, event);
        }
    }

    fn note(&mut self, note: Note<'_, Inner>) {
        if let Some((listener, slot)) = self.watcher.listener(self.slot)
            && let Some(note) = note.in_component(slot)
        {
            listener.hear(note);
        }
    }

    fn detail(&mut self, _: Option<&'static str>, detail: Detail<'_, Inner>) {
        if let Some((listener, slot)) = self.watcher.listener(self.slot)
            && let Some(detail) = detail.in_component(|event| self.port.show(event))
        {
            listener.hear_detail(slot, detail);
        }
    }
}
