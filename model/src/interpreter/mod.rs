//! Interprets a chart's model directly, without generating code.
//!
//! This is the reference for what generated code must do, and tests check that the two give the same traces. It is
//! written for clarity, not speed. All of it is generic, so a game that does not use it generates no machine code for
//! it.
//!
//! This file has the public calls. `scxml` and `statemate` each implement one step, from `choose`, `take`, `enter`,
//! `timers` and `code`, which all work on the state in `machine`. Tasks add `marks`, `endings`, `decisions` and
//! `claims`. A reloaded chart keeps the runtime's loop, which calls `part` for each phase of a call.

mod choose;
mod claims;
mod code;
mod decisions;
mod endings;
mod enter;
mod gaps;
mod machine;
mod marks;
mod memory;
mod part;
mod scxml;
mod statemate;
mod take;
mod timers;
mod world;

use alloc::vec::Vec;
use core::time::Duration;

use crate::chart::{Chart, Semantics};
use crate::code::{ROOT, StateId};
use crate::mark::Life;
use crate::route::Exit;
use crate::task::Ending;
use crate::transition::TransitionId;
use machine::Machine;
pub use memory::{Addressed, Memory, Stimulus, UNSTARTED};
pub use part::{Part, perform};
pub use world::{Data, Deed, Detail, Effect, Lack, Note, Occasion, Overrun, Request, World};

const SYNCHRONOUS: Semantics = Semantics::Statemate { is_synchronous: true };
const ASYNCHRONOUS: Semantics = Semantics::Statemate { is_synchronous: false };

/// One running machine of a chart, with events of type `E`. A clone is a snapshot.
#[derive(Clone)]
pub struct Interpreter<'a, E> {
    chart: &'a Chart,
    memory: Memory<E>,
}

impl<'a, E: Clone> Interpreter<'a, E> {
    /// `chart` must be [expanded](Chart::expanded).
    pub fn new(chart: &'a Chart) -> Self {
        Self { chart, memory: Memory::new(chart) }
    }

    /// The active states in document order, without the chart itself.
    pub fn active(&self) -> Vec<StateId> {
        self.chart.descendants(ROOT).filter(|state| self.memory.is_active[state.0]).collect()
    }

    pub fn is_finished(&self) -> bool {
        self.ending().is_some()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.memory.ending(self.chart)
    }

    /// The time until the next timer or sent event is due.
    pub fn time_left(&self) -> Option<Duration> {
        self.memory.time_left()
    }

    /// The time left on the timer of `transition`, while that runs.
    pub fn timer(&self, transition: TransitionId) -> Option<Duration> {
        self.memory.timers[transition.0]
    }

    /// As [`time_left`](Self::time_left), except that it is zero while anything waits for the next tick.
    pub fn next_deadline(&self) -> Option<Duration> {
        let Memory { queue, sent, deferred, .. } = &self.memory;
        let awaits_tick = !queue.is_empty()
            || sent.iter().any(|(_, left)| left.is_none())
            || deferred.iter().any(|(_, holder)| holder.is_none());
        if awaits_tick { Some(Duration::ZERO) } else { self.time_left() }
    }

    /// Enters the initial states, unless that has been done.
    pub fn start(&mut self, world: &mut impl World<Event = E>) -> Result<(), Overrun> {
        if self.memory.is_active[ROOT.0] {
            return Ok(());
        }
        self.call(world, |machine| match machine.chart.semantics {
            Semantics::Scxml => {
                machine.start();
                scxml::run_to_completion(machine, 0)
            }
            ASYNCHRONOUS => {
                machine.start();
                statemate::end_step(machine);
                statemate::stabilise(machine, 0)
            }
            SYNCHRONOUS => statemate::keep_for_next_step(machine, |machine| machine.start()),
        })
    }

    /// Handles `events`: in one step under STATEMATE, and else one by one.
    pub fn dispatch(&mut self, world: &mut impl World<Event = E>, events: &[E]) -> Result<(), Overrun> {
        self.start(world)?;
        let stimuli: Vec<_> = events.iter().cloned().map(Stimulus::outside).collect();
        self.call(world, |machine| match machine.chart.semantics {
            Semantics::Scxml => stimuli.iter().try_for_each(|stimulus| {
                machine.clear_all(Life::Call);
                let steps = scxml::step(machine, Some(stimulus)).into();
                scxml::run_to_completion(machine, steps)
            }),
            ASYNCHRONOUS => {
                if statemate::step(machine, &stimuli) {
                    statemate::stabilise(machine, 1)
                } else {
                    Ok(())
                }
            }
            SYNCHRONOUS => stimuli.into_iter().try_for_each(|stimulus| {
                statemate::keep_for_next_step(machine, |machine| machine.enqueue(stimulus))
            }),
        })
    }

    /// Advances time by `dt`, stopping at each timer so that it fires at its own instant. `advance` blocks run after
    /// each stretch between stops. At the end, the `when`s are tried and the `during` blocks run.
    pub fn tick(&mut self, world: &mut impl World<Event = E>, dt: Duration) -> Result<(), Overrun> {
        self.start(world)?;
        for (_, left) in &mut self.memory.sent {
            left.get_or_insert(Duration::ZERO);
        }
        let (mut rest, mut fired_at_this_instant) = (dt, 0);
        while !rest.is_zero() || self.time_left() == Some(Duration::ZERO) {
            let stretch = self.time_left().map_or(rest, |wait| wait.min(rest));
            if !stretch.is_zero() {
                self.memory.elapse(stretch);
                (rest, fired_at_this_instant) = (rest - stretch, 0);
                self.call(world, |machine| advance(machine, stretch))?;
                continue;
            }
            fired_at_this_instant += 1;
            if fired_at_this_instant > self.chart.limits.steps {
                return Err(Overrun::Steps);
            }
            self.call(world, fire)?;
        }
        self.call(world, |machine| update(machine, dt))
    }

    /// Exits every state, so that the next call starts anew. What the exits raise is dropped.
    pub fn stop(&mut self, world: &mut impl World<Event = E>) {
        if !self.is_finished() {
            self.call(world, |machine| machine.exit(Exit::Whole(ROOT)));
            self.memory = Memory::new(self.chart);
        }
    }

    fn call<W: World<Event = E>, T>(&mut self, world: &mut W, run: impl FnOnce(&mut Machine<W>) -> T) -> T {
        let Self { chart, memory } = self;
        let at_step_start = (chart.semantics != Semantics::Scxml).then(|| memory.is_active.clone());
        let machine = &mut Machine { chart, memory, world, at_step_start, overrun: None };
        machine.clear_all(Life::Call);
        let outcome = run(machine);
        if !self.chart.is_synchronous() || self.is_finished() {
            // Anything that is left here has been cut off by an error, or by the chart's end.
            self.memory.queue.clear();
        }
        outcome
    }
}

/// Fires one due timer or sent event. Under asynchronous STATEMATE, one step senses all that are due together.
fn fire<W: World>(machine: &mut Machine<W>) -> Result<(), Overrun> {
    match machine.chart.semantics {
        Semantics::Scxml => {
            let steps = machine.take_due().is_some_and(|due| scxml::step(machine, Some(&due))).into();
            scxml::run_to_completion(machine, steps)
        }
        ASYNCHRONOUS => {
            while machine.memory.queue.len() < machine.chart.limits.queue
                && let Some(due) = machine.take_due()
            {
                machine.enqueue(due);
            }
            statemate::stabilise(machine, 0)
        }
        SYNCHRONOUS => statemate::keep_for_next_step(machine, |machine| {
            machine.take_due().into_iter().for_each(|due| machine.enqueue(due));
        }),
    }
}

/// Gives `dt`, which has just passed, to the `advance` blocks, and handles what they raise.
fn advance<W: World>(machine: &mut Machine<W>, dt: Duration) -> Result<(), Overrun> {
    let settle = match machine.chart.semantics {
        Semantics::Scxml => scxml::run_to_completion,
        ASYNCHRONOUS => statemate::stabilise,
        SYNCHRONOUS => {
            return statemate::keep_for_next_step(machine, |machine| machine.run_advance_blocks(dt));
        }
    };
    machine.run_advance_blocks(dt);
    if machine.memory.queue.is_empty() && machine.overrun.is_none() { Ok(()) } else { settle(machine, 0) }
}

/// Ends a tick: tries the `when`s and runs the `during` blocks.
fn update<W: World>(machine: &mut Machine<W>, dt: Duration) -> Result<(), Overrun> {
    let settle = match machine.chart.semantics {
        Semantics::Scxml => scxml::run_to_completion,
        ASYNCHRONOUS => statemate::stabilise,
        SYNCHRONOUS => {
            // One deferred event at a time, since a transition would swallow all but one of several.
            let mut sensed = Vec::from_iter(machine.take_released());
            sensed.append(&mut machine.memory.queue);
            return statemate::keep_for_next_step(machine, |machine| {
                statemate::step(machine, &sensed);
                machine.run_during_blocks(dt);
            });
        }
    };
    settle(machine, 0)?;
    machine.run_during_blocks(dt);
    if machine.memory.queue.is_empty() && machine.overrun.is_none() { Ok(()) } else { settle(machine, 0) }
}
