//! One step under Harel and Naamad's STATEMATE semantics: all pending stimuli are sensed together, and outer
//! transitions have priority.

use alloc::vec::Vec;
use core::mem::take;

use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Detail, Overrun, World};
use crate::code::ROOT;
use crate::route::{Exit, Route};

/// Takes steps, each sensing what the one before has raised, until nothing is enabled.
pub fn stabilise<W: World>(machine: &mut Machine<W>, mut steps: usize) -> Result<(), Overrun> {
    while !machine.is_done(ROOT) {
        machine.check_limits(steps)?;
        let sensed = take(&mut machine.memory.queue);
        if step(machine, &sensed) {
            steps += 1;
            continue;
        }
        let Some(returned) = machine.take_released() else { break };
        steps += usize::from(step(machine, &[returned]));
    }
    Ok(())
}

/// Takes one step, and says whether anything was enabled.
pub fn step<W: World>(machine: &mut Machine<W>, sensed: &[Stimulus<W::Event>]) -> bool {
    let chart = machine.chart;
    // Each enabled route, with the index of what has enabled it.
    let mut routes: Vec<(Route, Option<usize>)> = Vec::new();
    let mut deferrals: Vec<(Route, usize)> = Vec::new();
    for transition in machine.running_states().into_iter().flat_map(|state| &chart[state].transitions) {
        routes.extend(machine.try_transition(transition, None).map(|route| (route, None)));
        for (index, stimulus) in sensed.iter().enumerate() {
            attend(machine, stimulus);
            match machine.try_transition(transition, Some(stimulus)) {
                // A transition is taken once, but every event that matches is deferred.
                Some(route) if transition.defers => deferrals.push((route, index)),
                Some(route) => {
                    routes.push((route, Some(index)));
                    break;
                }
                // A signal is sensed once, however often it has come.
                None if stimulus.event().is_none() && machine.triggers(Some(stimulus), transition) => break,
                None => {}
            }
        }
    }

    // A route loses to one of a higher scope that exits its state, or to an earlier one of the same.
    routes.sort_by_key(|(route, _)| route.rank());
    let mut exited = Vec::new();
    routes.retain(|(route, _)| {
        let is_kept = !exited.iter().any(|&scope| chart.contains(scope, route.scope()));
        exited.extend(route.arm().domain.filter(|_| is_kept));
        is_kept
    });

    for (index, stimulus) in sensed.iter().enumerate() {
        let is_handled = routes.iter().any(|&(_, cause)| cause == Some(index));
        if let Some(&(deferral, _)) = deferrals.iter().find(|&&(_, cause)| cause == index && !is_handled) {
            attend(machine, stimulus);
            machine.defer(deferral, stimulus);
        }
    }
    // Reactions run first, while their states are active. Then each transition runs whole.
    routes.sort_by_key(|(route, _)| route.exit() != Exit::Nothing);
    for &(route, cause) in &routes {
        cause.into_iter().for_each(|index| attend(machine, &sensed[index]));
        machine.world.detail(Detail::Begun(route));
        machine.exit(route.exit());
        machine.act(route, cause.map(|index| &sensed[index]));
        machine.enter_targets(route);
    }
    end_step(machine);
    !routes.is_empty() || !deferrals.is_empty()
}

fn attend<W: World>(machine: &mut Machine<W>, stimulus: &Stimulus<W::Event>) {
    stimulus.event().into_iter().for_each(|event| machine.world.detail(Detail::Attending(event)));
}

/// Lets `is_in!` see what the step has done.
pub fn end_step<W: World>(machine: &mut Machine<W>) {
    machine.at_step_start = Some(machine.memory.is_active.clone());
}

/// Runs `call`, and queues what it raises behind the stimuli that a synchronous chart has yet to sense.
pub fn keep_for_next_step<W: World>(
    machine: &mut Machine<W>,
    call: impl FnOnce(&mut Machine<W>),
) -> Result<(), Overrun> {
    let earlier = take(&mut machine.memory.queue);
    call(machine);
    if machine.is_done(ROOT) {
        return Ok(());
    }
    for stimulus in core::mem::replace(&mut machine.memory.queue, earlier) {
        let is_repeat = |kept: &Stimulus<W::Event>| match (kept, &stimulus) {
            (Stimulus::Signal(a), Stimulus::Signal(b)) => a == b,
            (Stimulus::Timeout(a), Stimulus::Timeout(b)) => a == b,
            _ => false,
        };
        if !machine.memory.queue.iter().any(is_repeat) {
            machine.enqueue(stimulus);
        }
    }
    machine.check_limits(0)
}
