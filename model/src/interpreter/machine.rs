//! The interpreter's working state during one call: the active states, the queue and any exceeded limit.

use alloc::vec::Vec;

use super::memory::{Memory, Stimulus};
use super::world::{Detail, Overrun, World};
use crate::chart::Chart;
use crate::code::{Condition, ROOT, StateId};
use crate::state::Kind;
use crate::transition::{Signal, SignalKind, Transition};

pub struct Machine<'a, W: World> {
    pub chart: &'a Chart,
    pub memory: &'a mut Memory<W::Event>,
    pub world: &'a mut W,
    /// What `is_in!` reads under STATEMATE, where it does not change during a step.
    pub at_step_start: Option<Vec<bool>>,
    /// The first limit that has been exceeded. The step still completes, and the call then fails.
    pub overrun: Option<Overrun>,
}

impl<W: World> Machine<'_, W> {
    pub fn is_active(&self, state: StateId) -> bool {
        self.memory.is_active[state.0]
    }

    /// Whether a final state directly inside `state`, or inside each of its regions, is active.
    pub fn is_done(&self, state: StateId) -> bool {
        match self.chart[state].kind {
            _ if state == ROOT => self.memory.ending(self.chart).is_some(),
            Kind::Parallel => self.chart[state].children.iter().all(|&region| self.is_done(region)),
            _ => self.chart.finals_of(state).into_iter().any(|end| self.is_active(end)),
        }
    }

    /// The active states in document order, or none once the chart has finished.
    pub fn running_states(&self) -> Vec<StateId> {
        let is_finished = self.is_done(ROOT);
        self.chart.ids().filter(|&state| self.is_active(state) && !is_finished).collect()
    }

    pub fn is_switched_on(&self, transition: &Transition) -> bool {
        self.hold(&transition.only_if) && transition.arms.iter().any(|arm| self.hold(&arm.only_if))
    }

    pub fn hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| match condition {
            Condition::Switch { store, name } => self.world.is_switched_on(*store, name),
            Condition::Not(inner) => !self.hold(inner),
            Condition::Outside(state) => !self.is_active(*state),
            Condition::Marked(mark) => self.memory.marks.contains(mark),
        })
    }

    /// Takes the oldest deferred event whose state has been exited.
    pub fn take_released(&mut self) -> Option<Stimulus<W::Event>> {
        let place = self.memory.deferred.iter().position(|(_, holder)| holder.is_none())?;
        Some(Stimulus::Returned(self.memory.deferred.remove(place).0, place))
    }

    pub fn enqueue(&mut self, stimulus: Stimulus<W::Event>) {
        if self.memory.queue.len() == self.chart.limits.queue {
            return self.pass(Overrun::Queue);
        }
        self.memory.queue.push(stimulus);
    }

    /// A signal takes room in the queue only if some transition waits for it.
    pub fn signal(&mut self, kind: SignalKind, state: StateId) {
        if self.chart.awaits(Signal { kind, state }) {
            self.world.detail(Detail::Signalled(Signal { kind, state }));
            self.enqueue(Stimulus::Signal(Signal { kind, state }));
        }
    }

    pub fn pass(&mut self, limit: Overrun) {
        self.overrun.get_or_insert(limit);
    }

    /// Fails if a limit has been exceeded, and then drops the deferred events that had been released.
    pub fn check_limits(&mut self, steps: usize) -> Result<(), Overrun> {
        if steps > self.chart.limits.steps {
            self.pass(Overrun::Steps);
        }
        let Some(overrun) = self.overrun.take() else { return Ok(()) };
        self.memory.deferred.retain(|(_, holder)| holder.is_some());
        Err(overrun)
    }
}
