//! Implements `ends with SLOT;`: the NPC finishes when the component in that slot, its *lead*, finishes.
//!
//! An NPC without that line has a constant `None` for the slot, so none of this is left in its code.

use super::change::stop_slots;
use super::components::{Components, Inspector, Started, Visit};
use crate::{Ending, Host, Machine, StepError};

/// The status of the component that the NPC `ends with`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lead {
    /// The slot is empty, or the NPC names none.
    Absent,
    Running,
    Finished(Ending),
}

impl Lead {
    #[inline]
    pub(super) fn of<N: Components>(npc: &N) -> Self {
        struct Find(usize, Lead);

        impl Inspector for Find {
            #[inline]
            fn inspect<M: Machine>(&mut self, slot: usize, component: &M) {
                if slot == self.0 {
                    self.1 = component.ending().map_or(Lead::Running, Lead::Finished);
                }
            }
        }

        let Some(slot) = N::ENDS_WITH else { return Self::Absent };
        let mut find = Find(slot, Self::Absent);
        npc.inspect(&mut find);
        find.1
    }

    #[inline]
    pub(super) fn is_finished(self) -> bool {
        matches!(self, Self::Finished(_))
    }
}

/// Runs after events are delivered. If the lead has just finished, stops the other components, even if `outcome` is an
/// error.
#[inline(always)]
pub(super) fn conclude<const QUEUE: usize, N: Visit<C>, C: ?Sized>(
    npc: &mut N,
    context: &mut C,
    outcome: Result<(), StepError>,
    host: &mut impl Host<N::Event>,
) -> Result<(), StepError> {
    if const { N::ENDS_WITH.is_none() } || npc.has_ended() || !Lead::of(npc).is_finished() {
        return outcome;
    }
    let stopped = stop_slots::<QUEUE, N, C>(npc, context, N::ENDS_WITH, host);
    *npc.started() = Started::Ended;
    outcome.and(stopped)
}
