//! Finds each `is_in!` that is always false, because its state is exited before the action runs.

use alloc::vec::Vec;

use super::fault::{Fault, Problem};
use crate::chart::{Chart, Semantics};
use crate::code::StateId;
use crate::route::{Exit, Route};
use crate::state::Kind;

pub fn check(chart: &Chart, faults: &mut Vec<Fault>) {
    // Under STATEMATE `is_in!` reads the start of the step.
    if chart.semantics != Semantics::Scxml {
        return;
    }
    for transition in chart.transitions() {
        let Some(action) = &transition.action else { continue };
        for &(index, site) in &action.needs.checked_tests {
            if let Some(state) = action.needs.tested_states[index]
                && transition.routes().iter().all(|&route| exits(chart, route, state))
            {
                faults.push(Fault { problem: Problem::TestedAfterExit(chart[state].name.clone()), site });
            }
        }
    }
}

/// Whether `state` can be active as `route` begins, and is then sure to be exited.
fn exits(chart: &Chart, route: Route, state: StateId) -> bool {
    let is_in_scope = match route.exit() {
        Exit::Nothing => false,
        Exit::Inside(domain) => domain != state && chart.contains(domain, state),
        Exit::Whole(top) => chart.contains(top, state),
    };
    let source = route.transition.source;
    let common = chart.common_ancestor(source, state);
    is_in_scope && (common == source || common == state || chart[common].kind == Kind::Parallel)
}
