//! Stops and restarts an NPC's components, and swaps the components of a running NPC.

use super::components::{Started, Visit};
use super::ending::Lead;
use super::mailbox::Mailbox;
use super::round::{Call, round, round_of};
use super::routing::deliver;
use crate::host::detail::{self, Detail};
use crate::{Host, StepError};

/// Stops the component in `slot`, lets `refill` change the slot, and starts the slot's new component.
///
/// No event is delivered in between, so an error cannot leave the change half made.
pub fn change<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    slot: usize,
    refill: impl FnOnce(&mut N),
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    #[cfg(all(feature = "hot", debug_assertions))]
    super::reload::note_reload(npc, context);
    let (mailbox, is_started) = (&mut Mailbox::<_, QUEUE>::new(), npc.is_started());
    round(npc, context, mailbox, Call::Stop { slot }, host);
    refill(npc);
    if npc.has_ended() && !Lead::of(npc).is_finished() {
        // The finished component that ended the NPC has been taken out, so the NPC runs again.
        *npc.started() = Started::Yes;
        round(npc, context, mailbox, Call::Start, host);
    } else if is_started {
        round(npc, context, mailbox, Call::Join { slot }, host);
    } else if !mailbox.is_quiet() {
        // A load can leave an NPC partly started, and all must start before any event is delivered.
        *npc.started() = Started::Yes;
        round(npc, context, mailbox, Call::Start, host);
    }
    deliver(npc, context, mailbox, host)
}

/// [`Step::stop_with`](crate::Step::stop_with) of an NPC: one that has ended stays finished, as a chart does.
pub fn stop<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    #[cfg(all(feature = "hot", debug_assertions))]
    super::reload::carry_over(npc, context);
    if npc.has_ended() {
        return Ok(());
    }
    let outcome = stop_slots::<QUEUE, N, C>(npc, context, None, host);
    *npc.started() = Started::No;
    outcome
}

/// Stops every component but the one in the slot `spared`, the last first.
///
/// Their events go only to the host, since an event would start a stopped component again.
pub(super) fn stop_slots<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    spared: Option<usize>,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    let mailbox = &mut Mailbox::<_, QUEUE>::new();
    for slot in (0..N::SLOT_NAMES.len()).rev().filter(|&slot| Some(slot) != spared) {
        round(npc, context, mailbox, Call::Stop { slot }, host);
        while let Some(letter) = mailbox.take() {
            detail::tell(host, Detail::Delivering);
            host.deliver(letter.event);
        }
    }
    mailbox.outcome(npc).map_err(|error| detail::failed(host, error))
}

/// [`Step::rerun_with`](crate::Step::rerun_with) of an NPC. It starts again even if its stop has failed.
pub fn rerun<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    let stopped = stop::<QUEUE, N, C>(npc, context, host);
    stopped.and(restart::<QUEUE, N, C>(npc, context, host))
}

/// Starts every component of a stopped NPC, finished or not, before any event is delivered.
pub fn restart<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    *npc.started() = Started::Yes;
    let mailbox = &mut Mailbox::new();
    round_of::<true, QUEUE, N, C, _>(npc, context, mailbox, Call::Restart, host);
    deliver(npc, context, mailbox, host)
}
