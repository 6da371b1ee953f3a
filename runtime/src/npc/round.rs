//! A *round*: one pass that makes the same call on each of an NPC's components.

use core::borrow::Borrow;
use core::cell::Cell;
use core::marker::PhantomData;
use core::time::Duration;

use super::components::{Fits, Visit, Visitor};
use super::mailbox::{Fault, Mailbox};
use super::mapping::{Direct, Mapping, Port};
use super::post::{Post, Present, Watcher};
use crate::host::detail::{self, Detail, Repertoire};
use crate::machine::{announce, poll::Found};
use crate::{Host, Step};

/// The call that a round makes on the components.
pub(super) enum Call<'a, E> {
    Start,
    /// Starts the components of an NPC that has been stopped, also those that have finished.
    Restart,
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
    /// An event from the game, noting whether any component takes it.
    Offer {
        event: &'a E,
        is_taken: &'a Cell<bool>,
    },
    Fire {
        slot: usize,
    },
    Advance(Duration),
    /// Updates the slots from `first` on, until one of them emits or fails.
    Update {
        dt: Duration,
        first: usize,
        found: Found,
    },
}

/// Makes `call` on each component. Always inlined, so that only the `match` arm for that call remains.
///
/// An error does not cut a start or a broadcast short, so no component misses an event that another received.
#[inline(always)]
pub(super) fn round<const QUEUE: usize, N: Visit<C>, C: ?Sized, H: Host<N::Event>>(
    npc: &mut N,
    context: &mut C,
    mailbox: &mut Mailbox<N::Event, QUEUE>,
    call: Call<'_, N::Event>,
    host: &mut H,
) {
    round_of::<false, QUEUE, N, C, H>(npc, context, mailbox, call, host);
}

/// Like `round`. `Offer` and `Restart` work only with `IS_RARE`, so a game that makes neither call does not compile
/// them.
#[inline(always)]
pub(super) fn round_of<const IS_RARE: bool, const QUEUE: usize, N: Visit<C>, C: ?Sized, H: Host<N::Event>>(
    npc: &mut N,
    context: &mut C,
    mailbox: &mut Mailbox<N::Event, QUEUE>,
    call: Call<'_, N::Event>,
    host: &mut H,
) {
    // A step would start the stopped components again.
    if npc.has_ended() {
        return;
    }
    let (lead, guards) = (N::ENDS_WITH, N::FIRST_GUARDS);
    if H::IS_RECORDING {
        announce::call(host, npc);
        host.detail(
            None,
            Detail::Npc(const { &Repertoire { outlines: N::OUTLINES, composition: N::COMPOSITION } }),
        );
        let detail = match call {
            Call::Hear { sender: Some(_), .. } => Detail::Delivering,
            Call::Hear { event, sender: None } | Call::Offer { event, .. } => {
                Detail::Round(core::slice::from_ref(event))
            }
            Call::HearAll(events) => Detail::Round(events),
            _ => Detail::Round(&[]),
        };
        host.detail(None, detail);
        let watcher = Present::<_, true> { listener: host, slots: N::SLOT_NAMES };
        npc.visit(&mut Round::<_, _, _, QUEUE, IS_RARE> { context, mailbox, call, lead, guards, watcher });
    } else if H::IS_WATCHING {
        let watcher = Present::<_, false> { listener: host, slots: N::SLOT_NAMES };
        npc.visit(&mut Round::<_, _, _, QUEUE, IS_RARE> { context, mailbox, call, lead, guards, watcher });
    } else {
        npc.visit(&mut Round::<_, _, _, QUEUE, IS_RARE> {
            context,
            mailbox,
            call,
            lead,
            guards,
            watcher: (),
        });
    }
}

struct Round<'a, C: ?Sized, E, W, const QUEUE: usize, const IS_RARE: bool> {
    context: &'a mut C,
    mailbox: &'a mut Mailbox<E, QUEUE>,
    call: Call<'a, E>,
    /// The slot that the NPC ends with.
    lead: Option<usize>,
    /// The number of each slot's first polled guard.
    guards: &'static [u32],
    watcher: W,
}

impl<C: ?Sized, E, W: Watcher<E>, const QUEUE: usize, const IS_RARE: bool> Visitor<C, E>
    for Round<'_, C, E, W, QUEUE, IS_RARE>
{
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

impl<C: ?Sized, E, W: Watcher<E>, const QUEUE: usize, const IS_RARE: bool>
    Round<'_, C, E, W, QUEUE, IS_RARE>
{
    #[inline(always)]
    fn step<M: Step<C>>(&mut self, slot: usize, component: &mut M, port: impl Port<E, M::Event>) {
        let quiet = self.mailbox.is_quiet();
        let mut post = Post { slot, port: &port, mailbox: self.mailbox, watcher: self.watcher.reborrow() };
        detail::tell::<M::Event, _>(&mut post, Detail::Turn);
        let outcome = match self.call {
            Call::Start => component.start_with(self.context, &mut post),
            Call::Restart if IS_RARE => component.__restart_with(self.context, &mut post),
            Call::Join { slot: new } if slot == new => component.start_with(self.context, &mut post),
            Call::Stop { slot: old } if slot == old => component.stop_with(self.context, &mut post),
            Call::Hear { event, sender } if sender != Some(slot) => match port.inward(event) {
                Some(event) if M::may_react(event.borrow()) => {
                    component.dispatch_with(self.context, event.borrow(), &mut post)
                }
                _ => return,
            },
            Call::Offer { event, is_taken } if IS_RARE => match port.inward(event) {
                Some(event) if M::may_react(event.borrow()) => component
                    .offer_with(self.context, event.borrow(), &mut post)
                    .map(|takes| is_taken.set(is_taken.get() || takes)),
                _ => return,
            },
            Call::HearAll(events) => port.dispatch_all(component, self.context, events, &mut post),
            Call::Fire { slot: due } if slot == due => component.fire_with(self.context, &mut post),
            Call::Advance(dt) if component.is_advancing() => {
                component.advance_with(self.context, dt, &mut post)
            }
            Call::Update { dt, first, found } if slot >= first && quiet => {
                component.__update_with(self.context, dt, found.in_part(self.guards[slot]), &mut post)
            }
            Call::Restart
            | Call::Offer { .. }
            | Call::Join { .. }
            | Call::Stop { .. }
            | Call::Hear { .. }
            | Call::Fire { .. }
            | Call::Advance(_)
            | Call::Update { .. } => return,
        };
        if self.lead == Some(slot)
            && let Call::Update { first, .. } = &mut self.call
            && component.is_finished()
        {
            *first = usize::MAX;
        }
        if let Err(error) = outcome {
            self.mailbox.fail(slot, Fault::Component(error));
        }
    }
}
