//! Transitions that could never be taken, or could never stop being taken.

use quote::ToTokens;

use crate::chart::model::{Chart, Kind, ROOT, StateId, Transition, Trigger, Variant};
use crate::syntax::diagnostics::Diagnostics;

pub fn check(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let mut certain: Vec<&Transition> = Vec::new();
        for transition in state.transitions.iter().filter(|transition| !transition.is_broken) {
            let problem = match transition.trigger {
                Trigger::Done => cannot_complete(chart, transition.source),
                Trigger::Eventless => spins(transition),
                _ => None,
            };
            if let Some(problem) = problem.or_else(|| shadowing(transition, &certain)) {
                diagnostics.error(transition.span, problem);
            } else if transition.is_certain() && chart.resting_arms(transition).next().is_none() {
                certain.push(transition);
            }
        }
    }
}

fn spins(transition: &Transition) -> Option<String> {
    let is_targetless = transition.arms.iter().all(|arm| arm.targets.is_empty());
    (is_targetless && !transition.is_guarded).then(|| {
        "`always` without a target would run for ever: give it one, or use `entry` or `during`".to_owned()
    })
}

fn cannot_complete(chart: &Chart, id: StateId) -> Option<String> {
    let name = &chart[id].name;
    if id == ROOT {
        return Some(
            "a finished chart takes no transitions: use the `entry` of its final state, or `is_finished()`"
                .to_owned(),
        );
    }
    if let Some(stuck) = without_final(chart, id) {
        let stuck = &chart[stuck].name;
        return Some(format!("`{name}` can never be done: add a `final` state directly inside `{stuck}`"));
    }
    let is_parallel = |&state: &StateId| chart[state].kind == Kind::Parallel;
    (is_parallel(&id) && chart[id].children.iter().all(is_parallel)).then(|| {
        format!("`{name}` can never be done, because SCXML tells only a final state's parent and grandparent: put `on done` on its regions")
    })
}

/// A state at or in `id` that would need a final child for `id` to complete.
fn without_final(chart: &Chart, id: StateId) -> Option<StateId> {
    let mut children = chart[id].children.iter();
    match chart[id].kind {
        Kind::Parallel => children.find_map(|&region| without_final(chart, region)),
        _ => (!children.any(|&child| chart[child].kind == Kind::Final)).then_some(id),
    }
}

/// Why the `earlier` transitions of the same state, which have no guards, always win.
fn shadowing(transition: &Transition, earlier: &[&Transition]) -> Option<String> {
    let mut triggers = earlier.iter().map(|earlier| &earlier.trigger);
    let winner = match &transition.trigger {
        Trigger::Timer { .. } => return None,
        Trigger::Done => {
            triggers.any(|other| matches!(other, Trigger::Done)).then(|| "on done".to_owned())?
        }
        Trigger::Eventless => {
            triggers.any(|other| matches!(other, Trigger::Eventless)).then(|| "always".to_owned())?
        }
        Trigger::Event(cases) => {
            let earlier_cases = triggers.flat_map(|trigger| match trigger {
                Trigger::Event(cases) => &cases[..],
                _ => &[],
            });
            let winner_over = |case| earlier_cases.clone().find(|earlier| covers(earlier.as_ref(), case));
            let winners: Option<Vec<_>> = cases.iter().map(|case| winner_over(case.as_ref())).collect();
            match winners?.first()? {
                Some(variant) => format!("on {}", variant.name),
                None => "on _".to_owned(),
            }
        }
    };
    Some(format!(
        "this transition can never be taken, because an earlier `{winner}` in the same state always wins: move this one above it, or give that one a guard"
    ))
}

fn covers(earlier: Option<&Variant>, later: Option<&Variant>) -> bool {
    let payload = |variant: &Variant| variant.payload.to_token_stream().to_string();
    match (earlier, later) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(earlier), Some(later)) => {
            earlier.name == later.name && (!earlier.is_refutable || payload(earlier) == payload(later))
        }
    }
}
