//! Annotates each arm of each transition: the conditions that enable it, the clauses that can block it, and the marks
//! that it sets or clears.

use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{Condition, ROOT, StateId};
use crate::mark::MarkKind;
use crate::route::{Exit, Route};
use crate::state::Kind;
use crate::task::{DonePattern, Flow, Gate, Implied, Purpose, Verb};
use crate::transition::{Arm, Target, Transition, TransitionId, Trigger};

pub fn add(chart: &mut Chart) {
    let (count, mut commits) = (chart.transitions().len(), Vec::new());
    for clause in chart.transitions() {
        if clause.purpose == Purpose::Commit {
            commits.push(clause.id);
        }
    }
    // Which transitions wait must be known before others can refer to their marks.
    for pass in [hold, open] {
        for id in (0..count).map(TransitionId) {
            let mut transition = chart[id].clone();
            if !transition.is_hold() {
                for index in 0..transition.arms.len() {
                    pass(
                        chart,
                        Route { transition: &chart[id], index },
                        &commits,
                        &mut transition.arms[index],
                    );
                }
                let fires_once = transition.timer().is_some_and(|timer| !timer.repeats);
                transition.waits = (fires_once || transition.is_on_done())
                    && transition.arms.iter().any(|arm| !arm.held_by.is_empty());
                *chart.transition_mut(id) = transition;
            }
        }
    }
}

fn hold(chart: &Chart, route: Route, commits: &[TransitionId], arm: &mut Arm) {
    for &commit in commits {
        if is_bound_by(chart, route, chart[commit].source) {
            arm.held_by.push(commit);
        }
    }
    let mut claims = Vec::new();
    for target in &mut arm.targets {
        if let Some(gate) = gate_ahead(chart, route, target) {
            target.is_cleared = true;
            for clause in chart.clauses_at(target.state, gate) {
                if clause.claim.is_some() { &mut claims } else { &mut arm.held_by }.push(clause.id);
            }
        }
    }
    arm.held_by.append(&mut claims);
}

/// Whether a `commit` on `state` can hold `route` back.
fn is_bound_by(chart: &Chart, route: Route, state: StateId) -> bool {
    let (transition, source) = (route.transition, route.transition.source);
    let is_forced = matches!(transition.trigger, Trigger::Event(_))
        || (transition.signal().is_some() && !transition.is_on_done());
    let exits = match (route.exit(), route.arm().verb) {
        (Exit::Inside(domain), _) => domain != state && chart.contains(domain, state),
        (Exit::Whole(outer), _) => chart.contains(outer, state),
        // An `after` waits for the moment when the choice can be made.
        (_, Some(Verb::Reconsider(select))) => {
            transition.timer().is_some_and(|timer| !timer.repeats)
                && select != state
                && chart.contains(select, state)
        }
        _ => false,
    };
    let source_has_ended = match transition.purpose {
        Purpose::Transition => transition.is_on_done(),
        purpose => purpose != Purpose::Implied(Implied::Reconsider),
    };
    let can_be_running = if chart.contains(source, state) {
        !source_has_ended
    } else {
        chart[chart.common_ancestor(source, state)].kind == Kind::Parallel
    };
    exits && can_be_running && !is_forced && !chart.contains(state, source)
}

/// The clauses of `target` to check before `route` is taken, instead of when `target` is entered.
fn gate_ahead(chart: &Chart, route: Route, target: &Target) -> Option<Gate> {
    let requires = chart.clauses_at(target.state, Gate::Requires);
    let is_entered_first = |state: StateId| state != route.scope() && chart.contains(route.scope(), state);
    for clause in &requires {
        for guard in &clause.guards {
            if guard.needs.state_stores().iter().any(|&store| is_entered_first(chart[store].state)) {
                return None;
            }
        }
    }
    let has_fallback =
        chart.flow_around(target.state) != Flow::Free || requires.iter().all(|clause| chart.has_else(clause));
    match route.transition.purpose {
        Purpose::Transition if target.history.is_none() => Some(Gate::RequiresAndCooldown),
        Purpose::Retry if !has_fallback => Some(Gate::Requires),
        _ => None,
    }
}

fn open(chart: &Chart, route: Route, _: &[TransitionId], arm: &mut Arm) {
    let (transition, source) = (route.transition, route.transition.source);
    match transition.purpose {
        Purpose::Transition => written(chart, route, arm),
        Purpose::Implied(Implied::Reconsider) => {}
        // A task's own `on done` goes first, also when it has to wait.
        Purpose::Implied(_) => {
            let tasks = if arm.verb == Some(Verb::Complete(source)) {
                &chart[source].children[..]
            } else {
                &[source]
            };
            for &task in tasks {
                chart.held_done_marks(task).iter().for_each(|mark| arm.open_if.push(mark.is_clear()));
            }
        }
        _ => {}
    }
    if transition.waits {
        arm.clears.push(MarkKind::Held(transition.id).of(source));
    }
}

fn written(chart: &Chart, route: Route, arm: &mut Arm) {
    let (transition, source) = (route.transition, route.transition.source);
    let is_own_final = |target: &Target| {
        chart[target.state].kind == Kind::Final && chart[target.state].parent == Some(source)
    };
    match arm.verb {
        Some(Verb::End { task, .. }) => arm.open_if.append(&mut Condition::is_under_way(task)),
        Some(Verb::Reconsider(select)) => {
            arm.sets.push(MarkKind::Reconsider.of(select));
            if transition.is_eventless() {
                let spent = MarkKind::Spent(transition.id).of(source);
                arm.open_if.push(spent.is_clear());
                arm.sets.push(spent);
            }
        }
        // Such an arm ends its state as `succeed` or `fail` would.
        _ if chart[source].is_tracked && !transition.is_on_done() && arm.targets.iter().any(is_own_final) => {
            arm.open_if.append(&mut Condition::is_under_way(source));
        }
        _ => {}
    }
    if source == ROOT && chart[ROOT].can_stop {
        arm.open_if.push(MarkKind::Stopped.of(ROOT).is_clear());
    }
    if transition.is_on_done() && chart[source].is_tracked {
        on_done(chart, transition, arm);
    } else if transition.done.is_some() {
        arm.open_if.push(Condition::has_ended(source));
    }
    if let Some(own) = arm.weight.as_ref().filter(|_| transition.avoids_repeats) {
        let last = |index| MarkKind::Last(transition.id, index).of(source);
        arm.sets.push(last(own.index));
        for other in &transition.arms {
            arm.clears.extend(other.weight.as_ref().map(|weight| last(weight.index)));
        }
    }
}

fn on_done(chart: &Chart, transition: &Transition, arm: &mut Arm) {
    let task = transition.source;
    match transition.done {
        Some(DonePattern::Kind(ending)) => arm.open_if.push(MarkKind::Ended(ending).of(task).is_set()),
        Some(DonePattern::Final { state, .. }) => arm.open_if.push(Condition::inside(state)),
        None => {}
    }
    for mark in chart.held_done_marks(task) {
        if matches!(mark.kind, MarkKind::Held(later) if later > transition.id) {
            arm.clears.push(mark);
        }
    }
    // If a `resume` returns to the ended task, this must lead out of it again.
    if arm.domain.is_some() && !chart.resumes_around(task).is_empty() {
        arm.clears.push(MarkKind::Handled.of(task));
    }
}
