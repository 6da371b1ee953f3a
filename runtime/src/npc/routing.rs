//! Implements `Step` for an NPC: the order in which its components run, and which events each receives.
//!
//! Each step is a round of calls to the components, followed by the delivery of the events that they emitted.

use core::cell::Cell;
use core::time::Duration;

use super::clock::due_slot;
use super::components::{Started, Visit};
use super::ending::conclude;
use super::mailbox::{Fault, Letter, Mailbox};
use super::round::{Call, round, round_of};
use crate::host::detail;
use crate::machine::poll::Found;
use crate::{Host, StepError, StepErrorKind};

/// [`Step::start_with`](crate::Step::start_with) of an NPC: every component starts before any event is delivered.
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
    #[cfg(all(feature = "hot", debug_assertions))]
    {
        super::reload::carry_over(npc, context);
        if npc.is_started() {
            return Ok(());
        } else if npc.has_ended() {
            return super::reload::reopen::<QUEUE, N, C>(npc, context, host);
        }
    }
    *npc.started() = Started::Yes;
    run::<QUEUE, N, C>(npc, context, Call::Start, host)
}

/// [`Step::dispatch_with`](crate::Step::dispatch_with) of an NPC.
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

/// [`Step::offer_with`](crate::Step::offer_with) of an NPC. What the components then emit to each other does not count.
pub fn offer<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    event: &N::Event,
    host: &mut impl Host<N::Event>,
) -> Result<bool, StepError> {
    start::<QUEUE, N, C>(npc, context, host).map_err(|error| error.dropping_events(1))?;
    let (mailbox, is_taken) = (&mut Mailbox::new(), &Cell::new(false));
    round_of::<true, QUEUE, N, C, _>(npc, context, mailbox, Call::Offer { event, is_taken }, host);
    deliver(npc, context, mailbox, host).map(|()| is_taken.get())
}

/// [`Step::dispatch_all_with`](crate::Step::dispatch_all_with) of an NPC: each component gets them all before any emission.
pub fn dispatch_all<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    events: &[N::Event],
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    start::<QUEUE, N, C>(npc, context, host).map_err(|error| error.dropping_events(events.len()))?;
    run::<QUEUE, N, C>(npc, context, Call::HearAll(events), host)
}

/// [`Step::fire_with`](crate::Step::fire_with) of an NPC: of the components with a timer due, the first fires one.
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

/// [`Step::advance_with`](crate::Step::advance_with) of an NPC: every component gets its time before any event is delivered.
#[inline]
pub fn advance<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    run::<QUEUE, N, C>(npc, context, Call::Advance(dt), host)
}

/// [`Step::update_with`](crate::Step::update_with) of an NPC: what one component emits is delivered before the next runs.
#[inline(always)]
pub fn update<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    dt: Duration,
    found: Found,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    let mut mailbox = Mailbox::<_, QUEUE>::new();
    round(npc, context, &mut mailbox, Call::Update { dt, first: 0, found }, host);
    if mailbox.is_quiet() {
        conclude::<QUEUE, N, C>(npc, context, Ok(()), host)
    } else {
        resume_update(npc, context, dt, &mut mailbox, host)
    }
}

/// Delivers the events that interrupted an update, and continues the update with the next component.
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
        round(npc, context, mailbox, Call::Update { dt, first: slot + 1, found: Found::UNASKED }, host);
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
    round(npc, context, &mut mailbox, call, host);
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
    let outcome = if mailbox.is_quiet() { Ok(()) } else { drain(npc, context, mailbox, host) };
    conclude::<QUEUE, N, C>(npc, context, outcome, host)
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
        round(npc, context, mailbox, call, host);
        host.deliver(event);
    }
    if let Some(sender) = mailbox.next_sender() {
        mailbox.fail(sender, Fault::Limit(StepErrorKind::EndlessLoop, N::STEP_LIMIT));
    }
    mailbox.outcome(npc).map_err(|error| detail::failed(host, error))
}
