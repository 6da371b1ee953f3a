//! Adds the implied transitions by which a `sequence`, a `select`, a `parallel` or a chart reacts when a child ends.
//!
//! Each is eventless and guarded by marks, so it cannot be lost to an error or a save.

use alloc::vec;
use alloc::vec::Vec;

use super::endings::Endings;
use crate::chart::Chart;
use crate::code::{Condition, ROOT, StateId};
use crate::mark::MarkKind;
use crate::state::Kind;
use crate::task::Ending::{self, Failure, Success};
use crate::task::{Flow, Implied, Purpose, Verb};
use crate::transition::{Arm, Target, Transition, Trigger};

pub fn add(chart: &mut Chart, endings: &Endings) {
    for id in chart.ids() {
        let state = &mut chart[id];
        state.reconsiders = endings.reconsiders[id.0];
        // An `on done` that was counted on to handle an ending can still let it rise, if its weights are zero.
        state.can_stop = endings.get(id, Success).stops
            || endings.get(id, Failure).stops
            || (state.flow != Flow::Free && state.reconsiders.is_none());
        state.is_tracked = endings.can_end(id) || state.can_stop;
    }
    for id in chart.ids() {
        let steps = chart.steps_of(id);
        for (index, &step) in steps.iter().enumerate() {
            for ending in Ending::BOTH {
                follow(chart, endings, step, ending, steps.get(index + 1).copied());
            }
        }
        if chart[id].reconsiders.is_some() && !steps.is_empty() {
            reconsider(chart, id, &steps);
        }
        if chart[id].kind == Kind::Parallel
            && steps.iter().all(|&region| endings.get(region, Success).is_possible)
        {
            complete(chart, id, &steps);
        }
    }
}

/// Adds the transition that the parent of `state` takes once `state` has reached `ending`.
fn follow(chart: &mut Chart, endings: &Endings, state: StateId, ending: Ending, next: Option<StateId>) {
    let (ways, parent) = (endings.get(state, ending), chart[state].parent.unwrap_or(ROOT));
    let mut arm = Arm { verb: Some(Verb::End { task: parent, ending }), ..Arm::default() };
    arm.open_if = has_settled(state, ending);
    let rule = match (chart[parent].flow, next) {
        _ if !ways.is_possible => return,
        (Flow::Sequence, Some(next)) if ending == Success => {
            (arm.verb, arm.targets) = (None, vec![Target::new(next, chart[next].name.site)]);
            Implied::Sequence
        }
        (Flow::Sequence, _) => Implied::Sequence,
        (Flow::Select, _) => {
            if ending == Failure {
                arm.sets.push(MarkKind::Tried.of(state));
            }
            if ending == Failure || chart[parent].reconsiders.is_some() {
                arm.verb = Some(Verb::Choose(parent));
            }
            Implied::Select
        }
        _ if chart.is_region(state) && ending == Failure && ways.rises => Implied::Parallel,
        _ if Endings::heir_of(chart, state).is_some() && ways.is_owed => {
            // A plain `final` ends only its parent, as in a chart without tasks.
            if ending == Success && chart[state].is_compound() && chart[state].flow == Flow::Free {
                arm.open_if.push(MarkKind::Stopped.of(state).is_set());
            }
            Implied::Chart
        }
        _ => return,
    };
    push(chart, state, rule, vec![arm]);
}

fn reconsider(chart: &mut Chart, select: StateId, children: &[StateId]) {
    let asked = MarkKind::Reconsider.of(select);
    let mut stay = Arm { clears: vec![asked], open_if: vec![asked.is_set()], ..Arm::default() };
    stay.open_if.push(Condition::Not(vec![Condition::has_ended(select)]));
    stay.open_if.append(&mut Condition::is_under_way(select));
    // A task that has just ended tries its `on done`s first, or the new choice would count it as interrupted.
    for inner in chart.descendants(select) {
        if chart[inner].is_tracked {
            stay.open_if.push(Condition::Not(Condition::is_unhandled(inner)));
        }
    }
    let mut arms = Vec::new();
    for &child in children {
        let target = Target { is_cleared: true, ..Target::new(child, chart[child].name.site) };
        arms.push(Arm { targets: vec![target], clears: vec![asked], ..Arm::default() });
    }
    let idle = vec![MarkKind::Idle.of(select)];
    arms.push(Arm { verb: Some(Verb::Idle(select)), sets: idle, clears: vec![asked], ..Arm::default() });
    arms.push(stay);
    push(chart, select, Implied::Reconsider, arms);
}

fn complete(chart: &mut Chart, parallel: StateId, regions: &[StateId]) {
    let mut open_if = Condition::is_under_way(parallel);
    open_if.push(MarkKind::Ended(Success).of(parallel).is_clear());
    for &region in regions {
        open_if.append(&mut has_settled(region, Success));
    }
    let arm = Arm { verb: Some(Verb::Complete(parallel)), open_if, ..Arm::default() };
    push(chart, parallel, Implied::Parallel, vec![arm]);
}

/// The conditions that `task` has reached `ending`, and has tried its own `on done`s.
fn has_settled(task: StateId, ending: Ending) -> Vec<Condition> {
    vec![MarkKind::Ended(ending).of(task).is_set(), MarkKind::Handled.of(task).is_set()]
}

fn push(chart: &mut Chart, source: StateId, rule: Implied, arms: Vec<Arm>) {
    let state = &mut chart[source];
    let mut transition = Transition::new(Trigger::Eventless { is_when: false }, state.name.site);
    (transition.purpose, transition.arms) = (Purpose::Implied(rule), arms);
    (transition.location, transition.made_by) = (state.location.clone(), state.made_by.clone());
    state.transitions.push(transition);
}
