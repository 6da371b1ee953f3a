//! Transitions that could never be taken, or could never stop being taken.

use crate::chart::model::{
    Chart, Kind, ROOT, Semantics, Signal, SignalKind, StateId, Transition, Trigger, Variant,
};
use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::tokens::same_name;

pub fn check(chart: &Chart, diagnostics: &mut Diagnostics) {
    for state in &chart.states {
        let mut certain: Vec<&Transition> = Vec::new();
        for transition in state.transitions.iter().filter(|transition| !transition.is_broken) {
            let problem = match transition.trigger {
                Trigger::Signal(Signal { kind: SignalKind::Done, state }) => cannot_complete(chart, state),
                Trigger::Eventless
                    if chart.header.semantics != (Semantics::Statemate { is_synchronous: true }) =>
                {
                    spins(transition)
                }
                _ => None,
            };
            if let Some(problem) = problem.or_else(|| shadowing(chart, transition, &certain)) {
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
fn shadowing(chart: &Chart, transition: &Transition, earlier: &[&Transition]) -> Option<String> {
    // Edits may override on purpose. In STATEMATE only an equal scope makes order matter.
    let scopes = |transition: &Transition| transition.arms.iter().map(|arm| arm.domain).collect::<Vec<_>>();
    let is_rival = |other: &&&Transition| match chart.header.semantics {
        _ if transition.is_imported || other.made_by != transition.made_by => false,
        Semantics::Scxml => true,
        Semantics::Statemate { .. } => scopes(other) == scopes(transition) && !scopes(other).contains(&None),
    };
    let mut triggers = earlier.iter().filter(is_rival).map(|earlier| &earlier.trigger);
    let winner = match &transition.trigger {
        Trigger::Timer(_) => return None,
        Trigger::Signal(signal) => {
            triggers.find(|other| matches!(other, Trigger::Signal(other) if other == signal))?;
            match signal.kind {
                SignalKind::Done => "on done".to_owned(),
                kind => format!("on {}({})", kind.word(), chart[signal.state].name),
            }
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
    match (earlier, later) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(earlier), Some(later)) => {
            same_name(&earlier.name, &later.name)
                && (earlier.restriction.is_none() || earlier.restriction == later.restriction)
        }
    }
}
