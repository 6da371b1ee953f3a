//! The clock that components share.
//!
//! An NPC stores no time. Its next deadline is its components' earliest, and time passes for all
//! of them at once, so the tick that [`Step`](crate::Step) provides keeps them together.

use super::components::{Components, Inspector, Started, place_of};
use super::ending::Lead;
use crate::{Ending, Machine, Nanos, Place};

/// The earliest deadline, and the first slot that has it.
struct Earliest {
    time_left: Nanos,
    slot: usize,
}

impl Earliest {
    #[inline]
    fn of(npc: &impl Components) -> Self {
        let mut earliest = Self { time_left: Nanos::NEVER, slot: usize::MAX };
        if !npc.has_ended() {
            npc.inspect(&mut earliest);
        }
        earliest
    }
}

impl Inspector for Earliest {
    #[inline]
    fn inspect<M: Machine>(&mut self, slot: usize, component: &M) {
        let time_left = component.time_left();
        if time_left < self.time_left {
            *self = Self { time_left, slot };
        }
    }
}

/// [`Machine::time_left`] of an NPC.
#[inline]
pub fn time_left(npc: &impl Components) -> Nanos {
    Earliest::of(npc).time_left
}

/// [`Machine::__next_due`] of an NPC.
#[inline]
pub fn next_due(npc: &impl Components, started: Started) -> Nanos {
    struct Due(Nanos, Started);

    impl Inspector for Due {
        fn inspect<M: Machine>(&mut self, _: usize, component: &M) {
            let is_waiting = self.1 == Started::Partly && !component.is_started();
            // A component added since the save has no deadline until it is started, so it is due now.
            let due = component.__next_due();
            self.0 = self.0.min(if is_waiting && due == Nanos::NEVER { Nanos::ZERO } else { due });
        }
    }

    #[cfg(all(feature = "hot", debug_assertions))]
    if started == Started::Partly && npc.has_ended() {
        return Nanos::ZERO;
    }
    if npc.has_ended() {
        return Nanos::NEVER;
    }
    // `ends with` was added since the save, and the other components have yet to be stopped.
    if started == Started::Partly && Lead::of(npc).is_finished() {
        return Nanos::ZERO;
    }
    let mut due = Due(Nanos::NEVER, started);
    npc.inspect(&mut due);
    due.0
}

/// The slot whose timer fires next, if one is due now.
#[inline]
pub(super) fn due_slot(npc: &impl Components) -> Option<usize> {
    let Earliest { time_left, slot } = Earliest::of(npc);
    (time_left == Nanos::ZERO).then_some(slot)
}

/// [`Machine::place`] of an NPC. A tick calls this when timers fire endlessly, so it blames the component whose timer
/// is next.
#[cold]
pub fn place(npc: &impl Components) -> Place {
    place_of(npc, Earliest::of(npc).slot)
}

/// [`Machine::is_finished`] of an NPC.
#[inline]
pub fn is_finished(npc: &impl Components) -> bool {
    npc.has_ended() || All::of(npc).finished
}

/// [`Machine::ending`] of an NPC.
#[inline]
pub fn ending(npc: &impl Components) -> Option<Ending> {
    if let Lead::Finished(ending) = Lead::of(npc) {
        return is_finished(npc).then_some(ending);
    }
    let All { finished, has_failure, .. } = All::of(npc);
    finished.then_some(if has_failure { Ending::Failure } else { Ending::Success })
}

/// Sets the start state of a loaded NPC. One that `was_started` is running, or partly started if its components have
/// work left. One that `had_ended` stays ended, unless its `ends with` component is no longer finished.
pub fn resume(npc: &mut impl Components, was_started: bool, had_ended: bool) {
    let is_over = Lead::of(npc).is_finished();
    if is_over && had_ended {
        *npc.started() = Started::Ended;
    } else if was_started {
        *npc.started() = if All::of(npc).started && !is_over { Started::Yes } else { Started::Partly };
    }
}

/// [`Machine::__awaits_tick`] of an NPC.
#[inline]
pub fn awaits_tick(npc: &impl Components) -> bool {
    !npc.has_ended() && !All::of(npc).patient
}

/// [`Machine::__awaits_step`] of an NPC.
#[inline]
pub fn awaits_step(npc: &impl Components) -> bool {
    Any::of(npc).awaits_step
}

/// Whether any component [is polling](Machine::is_polling).
#[inline]
pub fn is_polling(npc: &impl Components) -> bool {
    !npc.has_ended() && !All::of(npc).asleep
}

/// Whether any component [is advancing](Machine::is_advancing).
#[inline]
pub fn is_advancing(npc: &impl Components) -> bool {
    Any::of(npc).is_advancing
}

/// [`Machine::__has_stopwatch`] of an NPC.
#[inline]
pub fn has_stopwatch(npc: &impl Components) -> bool {
    Any::of(npc).has_stopwatch
}

/// Flags that are true if they hold for any component. For most NPCs all are constants.
struct Any {
    is_advancing: bool,
    has_stopwatch: bool,
    awaits_step: bool,
}

impl Inspector for Any {
    #[inline(always)]
    fn inspect<M: Machine>(&mut self, _: usize, component: &M) {
        self.is_advancing |= component.is_advancing();
        self.has_stopwatch |= component.__has_stopwatch();
        self.awaits_step |= component.__awaits_step();
    }
}

impl Any {
    #[inline]
    fn of(npc: &impl Components) -> Self {
        let mut any = Self { is_advancing: false, has_stopwatch: false, awaits_step: false };
        if !npc.has_ended() {
            npc.inspect(&mut any);
        }
        any
    }
}

/// Flags folded over all components. Inlining leaves only the field that the caller reads.
struct All {
    started: bool,
    finished: bool,
    has_failure: bool,
    patient: bool,
    asleep: bool,
}

impl Inspector for All {
    #[inline]
    fn inspect<M: Machine>(&mut self, _: usize, component: &M) {
        self.started &= component.is_started();
        self.finished &= component.is_finished();
        self.has_failure |= component.ending() == Some(Ending::Failure);
        self.asleep &= !component.is_polling();
        self.patient &= !component.__awaits_tick();
    }
}

impl All {
    #[inline]
    fn of(npc: &impl Components) -> Self {
        let mut all = Self { started: true, finished: true, has_failure: false, patient: true, asleep: true };
        npc.inspect(&mut all);
        all
    }
}
