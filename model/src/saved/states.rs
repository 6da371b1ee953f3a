//! Facts about what must happen in a state. A load uses them so that a save from an older chart does not get stuck.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Arm, Chart, Delay, Entry, Layout, Semantics, Signal, SignalKind, StateId, Transition, Verb};

/// Whether the state of `transition` is always left when its timer fires.
pub fn always_leaves(transition: &Transition) -> bool {
    let leaves = |arm: &Arm| arm.domain.is_some_and(|domain| domain < transition.source);
    let moves_on = |arm: &Arm| leaves(arm) || matches!(arm.verb, Some(Verb::End { .. }));
    let is_sure = transition.is_certain() || (transition.waits && transition.is_sure_way_on());
    transition.timer().is_some_and(|timer| !timer.repeats) && is_sure && transition.arms.iter().all(moves_on)
}

/// Whether the timer of `transition` always leaves its state, and also runs whenever that state is active.
pub fn always_runs(chart: &Chart, layout: &Layout, transition: &Transition) -> bool {
    // A computed delay may be endless, and under STATEMATE a timer can lose to another transition.
    let is_literal = transition
        .timer()
        .is_some_and(|timer| !matches!(timer.delay, Delay::Computed(_)) && timer.scales.is_empty());
    let can_be_spent = transition.waits
        || layout.kept_slot(transition).is_some()
        || transition.arms.iter().any(|arm| arm.verb.is_some());
    always_leaves(transition) && is_literal && !can_be_spent && chart.semantics == Semantics::Scxml
}

/// Whether the `done` of `state` always leads to another state.
pub fn done_always_moves_on(chart: &Chart, state: StateId) -> bool {
    let mut waiting = chart.transitions();
    waiting.retain(|each| each.signal() == Some(Signal { kind: SignalKind::Done, state }));
    waiting.iter().all(|each| each.arms.iter().all(|arm| !arm.targets.is_empty()))
        && waiting.iter().any(|each| each.is_certain() && chart.contains(each.source, state))
}

/// The ids of the states whose default entry, or that of their children, would lack some state's arguments.
pub fn states_needing_arguments(chart: &Chart) -> Vec<usize> {
    let (mut is_needy, mut nodes) = (vec![false; chart.states.len()], Vec::new());
    for state in chart.ids().rev() {
        let is_region_with_arguments = chart.is_region(state) && chart.takes_arguments(state);
        if is_region_with_arguments || lacks_arguments(chart, state, &chart.default_entry(state), &is_needy) {
            is_needy[state.0] = true;
            nodes.insert(0, state.0);
        }
    }
    nodes
}

/// `is_needy` has the answer for the default entry of each state inside `outer`.
fn lacks_arguments(chart: &Chart, outer: StateId, entry: &Entry, is_needy: &[bool]) -> bool {
    match entry {
        Entry::Default => is_needy[outer.0],
        Entry::History(history) => {
            lacks_arguments(chart, outer, &chart.entry_without_memory(*history), is_needy)
        }
        Entry::Choice => chart.steps_of(outer).iter().any(|child| is_needy[child.0]),
        Entry::End(_) => false,
        Entry::Children(arrivals) => arrivals.iter().any(|arrival| {
            chart.takes_arguments(arrival.state)
                || lacks_arguments(chart, arrival.state, &arrival.inside, is_needy)
        }),
    }
}
