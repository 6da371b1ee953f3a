//! One step as Appendix D of W3C SCXML 1.0 defines it: one stimulus at a time, and inner transitions first.

use alloc::vec::Vec;

use super::machine::Machine;
use super::memory::Stimulus;
use super::world::{Detail, Overrun, World};
use crate::code::{ROOT, StateId};
use crate::route::{Entry, Rivalry, Route};
use crate::task::Verb;
use crate::transition::{Signal, SignalKind};

/// Takes `when`s, raised events and deferred ones, in that order, until nothing is left.
pub fn run_to_completion<W: World>(machine: &mut Machine<W>, mut steps: usize) -> Result<(), Overrun> {
    while !machine.is_done(ROOT) {
        machine.check_limits(steps)?;
        if take_eventless(machine) {
            steps += 1;
            continue;
        }
        let raised = (!machine.memory.queue.is_empty()).then(|| machine.memory.queue.remove(0));
        let Some(stimulus) = raised.or_else(|| machine.take_released()) else { break };
        steps += usize::from(step(machine, Some(&stimulus)));
    }
    Ok(())
}

/// Takes the `when`s that are enabled, and says whether there were any.
pub fn take_eventless<W: World>(machine: &mut Machine<W>) -> bool {
    machine.forget_promises();
    let is_taken = step(machine, None);
    if !is_taken {
        machine.leave_idle_lines();
    }
    is_taken
}

/// Takes the transitions that `stimulus` enables, and says whether there were any.
pub fn step<W: World>(machine: &mut Machine<W>, stimulus: Option<&Stimulus<W::Event>>) -> bool {
    if let Some(&Stimulus::Signal(Signal { kind: SignalKind::Done, state })) = stimulus
        && machine.chart[state].is_tracked
        && !machine.takes_done(state)
    {
        return false;
    }
    let found = select(machine, stimulus);
    let chosen = without_conflicts(machine, found);
    let (deferrals, routes): (Vec<Route>, Vec<Route>) =
        chosen.iter().partition(|route| route.transition.defers);
    for route in routes.iter().rev() {
        machine.world.detail(Detail::Begun(*route));
        machine.exit(route.exit());
    }
    let go_on_with = |machine: &mut Machine<W>, route: Route, has_work: bool| {
        if routes.len() > 1 && has_work {
            machine.world.detail(Detail::Resumed(route.transition.id));
        }
    };
    for &route in &routes {
        go_on_with(machine, route, has_effect(route));
        machine.act(route, stimulus);
    }
    for &route in &routes {
        let enters =
            !matches!(machine.chart.entry_of(route), Entry::Children(arrivals) if arrivals.is_empty());
        go_on_with(machine, route, enters);
        machine.enter_targets(route);
    }
    // An event is deferred once, and only if no region has handled it.
    if let (Some(&deferral), Some(stimulus), []) = (deferrals.first(), stimulus, &routes[..]) {
        machine.defer(deferral, stimulus);
    }
    !chosen.is_empty()
}

/// Whether `route` does anything between its exits and its entries.
fn has_effect(route: Route) -> bool {
    let arm = route.arm();
    route.transition.action.is_some()
        || !(arm.sets.is_empty() && arm.clears.is_empty())
        || matches!(arm.verb, Some(Verb::Complete(_)))
        || arm.targets.iter().any(|target| target.arguments.is_some())
}

/// Each active leaf finds the first enabled transition on its way up to the chart. They are given
/// in the order of the leaves.
fn select<'a, W: World>(
    machine: &mut Machine<'a, W>,
    stimulus: Option<&Stimulus<W::Event>>,
) -> Vec<Route<'a>> {
    let chart = machine.chart;
    let is_single = |machine: &Machine<W>| {
        let mut candidates = chart.transitions();
        candidates.retain(|transition| machine.triggers(stimulus, transition));
        chart.rivalry(&candidates) == Rivalry::Single
    };

    // A guard may draw random numbers, so each state is tried at most once, after all its descendants.
    let mut states = machine.running_states();
    let is_leaf = |&state: &StateId| !chart[state].children.iter().any(|&child| machine.is_active(child));
    let mut searching: Vec<StateId> = states.iter().copied().filter(is_leaf).collect();
    states.sort_by_key(|&state| (chart[state].end, core::cmp::Reverse(state)));
    let mut found = Vec::new();
    for state in states {
        let Some(&leaf) = searching.iter().find(|&&leaf| chart.contains(state, leaf)) else { continue };
        if let Some(route) =
            chart[state].transitions.iter().find_map(|own| machine.try_transition(own, stimulus))
        {
            found.push((leaf, route));
            searching.retain(|&leaf| !chart.contains(state, leaf));
            if !searching.is_empty() && is_single(machine) {
                break;
            }
        }
    }
    found.sort_by_key(|&(leaf, _)| leaf);
    found.into_iter().map(|(_, route)| route).collect()
}

/// Drops conflicting routes. A later route wins only if its source lies inside the source of each earlier rival.
fn without_conflicts<'a, W: World>(machine: &Machine<W>, found: Vec<Route<'a>>) -> Vec<Route<'a>> {
    let chart = machine.chart;
    let is_inside = |inner: Route, outer: Route| {
        chart.ancestors(inner.transition.source).any(|state| state == outer.transition.source)
    };
    let conflict = |a: Route, b: Route| match (a.arm().domain, b.arm().domain) {
        // A `defer` keeps its event from the states around it.
        _ if a.transition.defers || b.transition.defers => is_inside(a, b) || is_inside(b, a),
        (Some(a), Some(b)) => chart.contains(a, b) || chart.contains(b, a),
        _ => false,
    };
    let mut kept: Vec<Route> = Vec::new();
    for route in found {
        if kept.iter().all(|&earlier| !conflict(route, earlier) || is_inside(route, earlier)) {
            kept.retain(|&earlier| !conflict(route, earlier));
            kept.push(route);
        }
    }
    kept
}
