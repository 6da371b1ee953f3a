//! Cycles of `always` transitions, which no guard could ever break.

use std::collections::{BTreeMap, BTreeSet};

use crate::chart::model::Inside;
use crate::chart::model::{Chart, Kind, ROOT, Semantics, StateId, Transition, Trigger};
use crate::syntax::diagnostics::Diagnostics;

pub fn check(chart: &Chart, diagnostics: &mut Diagnostics) {
    if chart.header.semantics != Semantics::Scxml {
        return;
    }
    let leaves = chart.ids().filter(|&state| chart[state].children.is_empty());
    let forced: BTreeMap<_, _> = leaves.filter_map(|leaf| Some((leaf, forced_move(chart, leaf)?))).collect();

    let mut visited = BTreeSet::new();
    for &start in forced.keys() {
        // The leaves on the way from `start`, each with the successors still to try.
        let mut path: Vec<(StateId, &[StateId])> = Vec::new();
        let mut next = Some(start);
        loop {
            if let Some((leaf, (transition, successors))) = next.and_then(|leaf| forced.get_key_value(&leaf))
            {
                if visited.insert(*leaf) {
                    path.push((*leaf, successors));
                } else if let Some(first) = path.iter().position(|(earlier, _)| earlier == leaf) {
                    let cycle = path[first..].iter().map(|(leaf, _)| leaf).chain([leaf]);
                    let cycle: Vec<_> = cycle.map(|&leaf| chart[leaf].name.to_string()).collect();
                    let message = format!(
                        "these states lead to each other for ever: {}; make one step wait with `when`, `on` or `after`",
                        cycle.join(" => ")
                    );
                    diagnostics.error(transition.span, message);
                    break;
                }
            }
            let Some((_, untried)) = path.last_mut() else {
                break;
            };
            next = untried.split_off_first().copied();
            if next.is_none() {
                path.pop();
            }
        }
    }
}

/// The transition that is sure to be taken from `leaf` at once, and the leaves it is sure to enter.
fn forced_move(chart: &Chart, leaf: StateId) -> Option<(&Transition, Vec<StateId>)> {
    if chart[leaf].kind == Kind::Final && chart[leaf].parent == Some(ROOT) {
        return None;
    }
    let is_off = |transition| {
        chart
            .resting_arms(transition)
            .any(|arm| arm.targets.iter().any(|target| chart.contains(target.state, leaf)))
    };
    let mut transitions = chart.lineage(leaf).flat_map(|state| &chart[state].transitions);
    let transition = transitions
        .find(|&transition| matches!(transition.trigger, Trigger::Eventless) && !is_off(transition))?;
    let [arm] = &transition.arms[..] else {
        return None;
    };
    let mut entered = Vec::new();
    if transition.is_certain() {
        sure_leaves(chart, chart.inside(arm.domain?, &Vec::from_iter(&arm.targets)), &mut entered);
    }
    Some((transition, entered))
}

fn sure_leaves(chart: &Chart, inside: Inside, leaves: &mut Vec<StateId>) {
    let Inside::Children(children) = inside else {
        return;
    };
    for child in children {
        if chart[child.state].children.is_empty() {
            leaves.push(child.state);
        } else if child.targets.is_empty() {
            sure_leaves(chart, chart.inside_by_default(child.state), leaves);
        } else {
            sure_leaves(chart, chart.inside(child.state, &child.targets), leaves);
        }
    }
}
