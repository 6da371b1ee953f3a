//! Finds endless cycles of unguarded `always` transitions.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::fault::{Fault, Problem};
use crate::chart::{Chart, Semantics};
use crate::code::{ROOT, StateId};
use crate::route::{Entry, Route};
use crate::state::Kind;
use crate::transition::{Arm, Transition};

pub fn check(chart: &Chart, faults: &mut Vec<Fault>) {
    if chart.semantics != Semantics::Scxml {
        return;
    }
    let mut is_visited = vec![false; chart.states.len()];
    for start in chart.ids() {
        // The leaves on the way from `start`, each with the successors still to try, last first.
        let (mut path, mut untried) = (Vec::new(), Vec::new());
        let mut next = Some(start);
        loop {
            if let Some(leaf) = next
                && let Some(transition) = forced_transition(chart, leaf)
            {
                if !core::mem::replace(&mut is_visited[leaf.0], true) {
                    path.push(leaf);
                    untried.push(successors(chart, transition));
                } else if let Some(first) = path.iter().position(|&earlier| earlier == leaf) {
                    let mut cycle = format!("{}", chart[leaf].name);
                    for &earlier in path[first..].iter().rev() {
                        cycle = format!("{} => {cycle}", chart[earlier].name);
                    }
                    faults.push(Fault { problem: Problem::Cycle(cycle), site: transition.site });
                    break;
                }
            }
            let Some(successors) = untried.last_mut() else { break };
            next = successors.pop();
            if next.is_none() {
                path.pop();
                untried.pop();
            }
        }
    }
}

/// The transition that is sure to be taken from `leaf` at once.
fn forced_transition(chart: &Chart, leaf: StateId) -> Option<&Transition> {
    let finishes = chart[leaf].kind == Kind::Final && chart[leaf].parent == Some(ROOT);
    if finishes || !chart[leaf].children.is_empty() {
        return None;
    }
    for state in chart.lineage(leaf) {
        for transition in &chart[state].transitions {
            let rests_here = |arm: &Arm| {
                chart.rests(transition, arm)
                    && arm.targets.iter().any(|target| chart.contains(target.state, leaf))
            };
            if transition.is_eventless() && !transition.arms.iter().any(rests_here) {
                return (transition.arms.len() == 1 && transition.is_certain()).then_some(transition);
            }
        }
    }
    None
}

/// The leaves that `transition` is sure to enter, last first.
fn successors(chart: &Chart, transition: &Transition) -> Vec<StateId> {
    let mut leaves = Vec::new();
    sure_leaves(chart, &chart.entry_of(Route { transition, index: 0 }), &mut leaves);
    leaves.reverse();
    leaves
}

fn sure_leaves(chart: &Chart, entry: &Entry, leaves: &mut Vec<StateId>) {
    let Entry::Children(arrivals) = entry else { return };
    for arrival in arrivals {
        match &arrival.inside {
            _ if !chart.clauses_at(arrival.state, arrival.gate).is_empty() => {}
            _ if chart[arrival.state].children.is_empty() => leaves.push(arrival.state),
            Entry::Default => sure_leaves(chart, &chart.default_entry(arrival.state), leaves),
            inside => sure_leaves(chart, inside, leaves),
        }
    }
}
