//! The steps of an NPC: who runs when, and who hears what.
//!
//! Each is a round of calls to the components, followed by the delivery of what they emitted.

use core::borrow::Borrow;
use core::marker::PhantomData;
use core::time::Duration;

use super::clock::due_slot;
use super::components::{Fits, Visit, Visitor};
use super::mailbox::{Fault, Letter, Mailbox};
use super::mapping::{Direct, Mapping, Port};
use crate::{Host, Step, StepError, StepErrorKind};

/// [`Step::start_with`] of an NPC: every component starts before any event is delivered.
#[inline]
pub fn start<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    if npc.is_started() { Ok(()) } else { start_components::<QUEUE, N, C>(npc, context, host) }
}

#[cold]
#[inline(never)]
fn start_components<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    *npc.started() = true;
    run::<QUEUE, N, C>(npc, context, Call::Start, host)
}

/// [`Step::dispatch_with`] of an NPC.
#[inline]
pub fn dispatch<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    event: &N::Event,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    start::<QUEUE, N, C>(npc, context, host).map_err(|error| error.dropping_events(1))?;
    run::<QUEUE, N, C>(npc, context, Call::Hear { event, sender: None }, host)
}

/// [`Step::dispatch_all_with`] of an NPC: each component gets them all before any emission.
pub fn dispatch_all<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    events: &[N::Event],
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    start::<QUEUE, N, C>(npc, context, host).map_err(|error| error.dropping_events(events.len()))?;
    run::<QUEUE, N, C>(npc, context, Call::HearAll(events), host)
}

/// [`Step::fire_with`] of an NPC: of the components with a timer due, the first fires one.
#[inline]
pub fn fire<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    match due_slot(npc) {
        Some(slot) => run::<QUEUE, N, C>(npc, context, Call::Fire { slot }, host),
        None => Ok(()),
    }
}

/// [`Step::update_with`] of an NPC: what one component emits is delivered before the next runs.
#[inline(always)]
pub fn update<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    let mut mailbox = Mailbox::<_, QUEUE>::new();
    npc.visit(&mut Round { context, mailbox: &mut mailbox, call: Call::Update { dt, first: 0 } });
    if mailbox.is_quiet() { Ok(()) } else { resume_update(npc, context, dt, &mut mailbox, host) }
}

/// Delivers what interrupted an update, and goes on with the next component.
#[inline(never)]
fn resume_update<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    dt: Duration,
    mailbox: &mut Mailbox<N::Event, QUEUE>,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    loop {
        let interrupter = mailbox.next_sender();
        deliver(npc, context, mailbox, host)?;
        let Some(slot) = interrupter else { return Ok(()) };
        npc.visit(&mut Round { context, mailbox, call: Call::Update { dt, first: slot + 1 } });
    }
}

/// What a round asks of the components.
pub(super) enum Call<'a, E> {
    Start,
    /// Starts a component that is new to a running NPC.
    Join {
        slot: usize,
    },
    Stop {
        slot: usize,
    },
    Hear {
        event: &'a E,
        sender: Option<usize>,
    },
    HearAll(&'a [E]),
    Fire {
        slot: usize,
    },
    /// Updates the slots from `first` on, until one of them emits or fails.
    Update {
        dt: Duration,
        first: usize,
    },
}

/// One pass over the components. It is always inlined, which leaves only the arm of its call.
///
/// A fault does not cut a start or a broadcast short, so no component misses what another got.
pub(super) struct Round<'a, C: ?Sized, E, const QUEUE: usize> {
    pub(super) context: &'a mut C,
    pub(super) mailbox: &'a mut Mailbox<E, QUEUE>,
    pub(super) call: Call<'a, E>,
}

impl<C: ?Sized, E, const QUEUE: usize> Visitor<C, E> for Round<'_, C, E, QUEUE> {
    #[inline(always)]
    fn visit<How, M>(&mut self, slot: usize, component: &mut M)
    where
        M: Step<C>,
        M::Event: Fits<E, How>,
    {
        self.step(slot, component, Direct(PhantomData));
    }

    #[inline(always)]
    fn visit_mapped<M: Step<C>>(&mut self, slot: usize, component: &mut M, mapping: Mapping<E, M::Event>) {
        self.step(slot, component, mapping);
    }
}

impl<C: ?Sized, E, const QUEUE: usize> Round<'_, C, E, QUEUE> {
    #[inline(always)]
    fn step<M: Step<C>>(&mut self, slot: usize, component: &mut M, port: impl Port<E, M::Event>) {
        let quiet = self.mailbox.is_quiet();
        let mut post = |event: M::Event| {
            if let Some(event) = Port::outward(&port, event) {
                self.mailbox.post(slot, event);
            }
        };
        let outcome = match self.call {
            Call::Start => component.start_with(self.context, &mut post),
            Call::Join { slot: new } if slot == new => component.start_with(self.context, &mut post),
            Call::Stop { slot: old } if slot == old => component.stop_with(self.context, &mut post),
            Call::Hear { event, sender } if sender != Some(slot) => match port.inward(event) {
                Some(event) if M::may_react(event.borrow()) => {
                    component.dispatch_with(self.context, event.borrow(), &mut post)
                }
                _ => return,
            },
            Call::HearAll(events) => port.dispatch_all(component, self.context, events, &mut post),
            Call::Fire { slot: due } if slot == due => component.fire_with(self.context, &mut post),
            Call::Update { dt, first } if slot >= first && quiet => {
                component.update_with(self.context, dt, &mut post)
            }
            Call::Join { .. }
            | Call::Stop { .. }
            | Call::Hear { .. }
            | Call::Fire { .. }
            | Call::Update { .. } => return,
        };
        if let Err(error) = outcome {
            self.mailbox.fail(slot, Fault::Component(error));
        }
    }
}

#[inline(always)]
fn run<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    call: Call<'_, N::Event>,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    let mut mailbox = Mailbox::<_, QUEUE>::new();
    npc.visit(&mut Round { context, mailbox: &mut mailbox, call });
    deliver(npc, context, &mut mailbox, host)
}

/// Takes each waiting event to every component but its sender, and then to the host.
#[inline]
pub(super) fn deliver<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    mailbox: &mut Mailbox<N::Event, QUEUE>,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    if mailbox.is_quiet() { Ok(()) } else { drain(npc, context, mailbox, host) }
}

#[inline(never)]
fn drain<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    mailbox: &mut Mailbox<N::Event, QUEUE>,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    for _ in 0..N::STEP_LIMIT {
        let Some(Letter { sender, event }) = mailbox.take() else {
            break;
        };
        let call = Call::Hear { event: &event, sender: Some(sender) };
        npc.visit(&mut Round { context, mailbox, call });
        host.emit(event);
    }
    if let Some(sender) = mailbox.next_sender() {
        mailbox.fail(sender, Fault::Limit(StepErrorKind::EndlessLoop, N::STEP_LIMIT));
    }
    mailbox.outcome(npc)
}
