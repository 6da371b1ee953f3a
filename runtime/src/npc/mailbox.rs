//! The queue of events that an NPC's components have emitted and the other components have yet to receive.

use heapless::Deque;

use super::components::{Components, place_of, slot_of};
use crate::{StepError, StepErrorKind};

/// Lives on the stack for one call, and holds at most `QUEUE` events.
pub(super) struct Mailbox<E, const QUEUE: usize> {
    waiting: Deque<Letter<E>, QUEUE>,
    /// The first error, and the slot that it happened in.
    fault: Option<(usize, Fault)>,
    /// How many events were lost because the queue was full, or were dropped by a second failing component.
    lost: usize,
}

pub(super) struct Letter<E> {
    pub(super) sender: usize,
    pub(super) event: E,
}

pub(super) enum Fault {
    /// One of the NPC's own limits.
    Limit(StepErrorKind, usize),
    Component(StepError),
}

impl<E, const QUEUE: usize> Mailbox<E, QUEUE> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { waiting: Deque::new(), fault: None, lost: 0 }
    }

    /// Whether there is nothing to deliver and nothing to report.
    #[inline]
    pub(super) fn is_quiet(&self) -> bool {
        self.waiting.is_empty() && self.fault.is_none()
    }

    #[inline]
    pub(super) fn post(&mut self, sender: usize, event: E) {
        if self.waiting.push_back(Letter { sender, event }).is_err() {
            self.lost = self.lost.saturating_add(1);
            self.fail(sender, Fault::Limit(StepErrorKind::QueueFull, QUEUE));
        }
    }

    /// The slot that sent the oldest queued event.
    pub(super) fn next_sender(&self) -> Option<usize> {
        self.waiting.front().map(|letter| letter.sender)
    }

    /// Pops the oldest event. Returns `None` after an error, since nothing more is delivered.
    #[inline]
    pub(super) fn take(&mut self) -> Option<Letter<E>> {
        if self.fault.is_some() { None } else { self.waiting.pop_front() }
    }

    #[cold]
    pub(super) fn fail(&mut self, slot: usize, fault: Fault) {
        match (&self.fault, fault) {
            (None, fault) => self.fault = Some((slot, fault)),
            (Some(_), Fault::Component(error)) => {
                self.lost = self.lost.saturating_add(error.dropped_events())
            }
            (Some(_), Fault::Limit(..)) => {}
        }
    }

    /// Returns the first error, if any, with a count of all the events that will now not be delivered.
    pub(super) fn outcome<N: Components>(&mut self, npc: &N) -> Result<(), StepError> {
        let Some((slot, fault)) = self.fault.take() else {
            return Ok(());
        };
        let error = match fault {
            Fault::Limit(kind, limit) => StepError::new(kind, limit, place_of(npc, slot)),
            Fault::Component(error) => error,
        };
        let dropped = self.lost.saturating_add(self.waiting.len());
        Err(error.in_slot(slot_of::<N>(slot)).dropping_events(dropped))
    }
}
