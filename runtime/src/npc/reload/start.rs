//! After its chart is reloaded, a component needs starting again, as after loading an older save. So does its NPC.

use crate::npc::components::{Components, Fits, Inspector, Started, Visit, Visitor};
use crate::npc::ending::Lead;
use crate::npc::mailbox::Mailbox;
use crate::npc::mapping::Mapping;
use crate::npc::round::{Call, round};
use crate::npc::routing::deliver;
use crate::reload::generation;
use crate::{Host, Machine, Step, StepError};

/// Returns `started`, the value that `npc` stores, or `Partly` if a reload has since left work for its next step.
pub fn started_since_reload<N: Components>(npc: &N, started: Started) -> Started {
    /// Looks for an unstarted component, in one slot or in all.
    struct Waiting(Option<usize>, bool);

    impl Inspector for Waiting {
        fn inspect<M: Machine>(&mut self, slot: usize, component: &M) {
            self.1 |= self.0.is_none_or(|only| only == slot) && !component.is_started();
        }
    }

    if started < Started::Yes || generation() == 0 {
        return started;
    }
    // In an NPC that has ended, the components other than the `ends with` one were stopped on purpose.
    let mut waiting = Waiting(N::ENDS_WITH.filter(|_| started == Started::Ended), false);
    npc.inspect(&mut waiting);
    if waiting.1 { Started::Partly } else { started }
}

/// Records that a reload has left a running NPC work to do, before the reloaded component can be removed.
pub fn note_reload<N: Visit<C>, C: ?Sized>(npc: &mut N, context: &mut C) {
    carry_over(npc, context);
    if *npc.started() == Started::Yes {
        *npc.started() = started_since_reload(npc, Started::Yes);
    }
}

/// [`Step::__carry_over`] of an NPC. The result is the same as saving the NPC and loading it into the new charts.
pub fn carry_over<N: Visit<C>, C: ?Sized>(npc: &mut N, context: &mut C) {
    struct Each<'a, C: ?Sized>(&'a mut C);

    impl<C: ?Sized, E> Visitor<C, E> for Each<'_, C> {
        fn visit<How, M: Step<C, Event: Fits<E, How>>>(&mut self, _: usize, component: &mut M) {
            component.__carry_over(self.0);
        }

        fn visit_mapped<M: Step<C>>(&mut self, _: usize, component: &mut M, _: Mapping<E, M::Event>) {
            component.__carry_over(self.0);
        }
    }

    if npc.is_started() {
        return;
    }
    npc.visit(&mut Each(context));
    // The reload may have finished the component that the NPC ends with, or taken its ending away.
    if *npc.started() >= Started::Yes && npc.has_ended() != Lead::of(npc).is_finished() {
        *npc.started() = Started::Partly;
    }
}

/// In an ended NPC, starts what a reload has added to the `ends with` component. If that is then unfinished, the NPC
/// resumes.
pub fn reopen<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    let (mailbox, Some(slot)) = (&mut Mailbox::<_, QUEUE>::new(), N::ENDS_WITH) else { return Ok(()) };
    *npc.started() = Started::Yes;
    round(npc, context, mailbox, Call::Join { slot }, host);
    if Lead::of(npc).is_finished() {
        *npc.started() = Started::Ended;
    } else {
        round(npc, context, mailbox, Call::Start, host);
    }
    deliver(npc, context, mailbox, host)
}
