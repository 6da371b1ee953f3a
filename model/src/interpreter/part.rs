//! Runs one phase of a call at a time, for reloaded charts, whose loop and queues stay in the runtime.

use core::time::Duration;

use super::machine::Machine;
use super::memory::{Memory, Stimulus};
use super::world::World;
use super::{scxml, statemate};
use crate::chart::{Chart, Semantics};
use crate::code::ROOT;
use crate::route::Exit;
use crate::transition::TransitionId;

pub enum Part<'a, E> {
    /// Enters the initial states or, after the chart has changed, whatever is missing.
    Enter,
    /// One step. Without a stimulus it takes the `when`s, and only STATEMATE senses several.
    Step(&'a [Stimulus<E>]),
    /// Stops or restarts the timer of this transition, which is due.
    Ring(TransitionId),
    During(Duration),
    Advance(Duration),
    /// Exits every state.
    Exit,
}

/// Runs `part`, and returns whether it was a step that took a transition. The [`World`] is told of every event and
/// signal.
pub fn perform<W: World>(
    chart: &Chart,
    memory: &mut Memory<W::Event>,
    world: &mut W,
    part: Part<W::Event>,
) -> bool {
    let at_step_start = (chart.semantics != Semantics::Scxml).then(|| memory.is_active.clone());
    let machine = &mut Machine { chart, memory, world, at_step_start, overrun: None };
    match part {
        Part::Enter if machine.is_active(ROOT) => machine.fill_gaps(),
        Part::Enter => machine.start(),
        Part::Step(sensed) if chart.semantics != Semantics::Scxml => return statemate::step(machine, sensed),
        Part::Step([]) => return scxml::take_eventless(machine),
        Part::Step([stimulus, ..]) => return scxml::step(machine, Some(stimulus)),
        Part::Ring(id) => machine.ring(&chart[id]),
        Part::During(dt) => machine.run_during_blocks(dt),
        Part::Advance(dt) => machine.run_advance_blocks(dt),
        Part::Exit => machine.exit(Exit::Whole(ROOT)),
    }
    false
}
