//! Finds transitions that can never be taken, and those that would be taken endlessly.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::fault::{Fault, Problem};
use crate::chart::{Chart, Semantics};
use crate::code::{ROOT, StateId};
use crate::state::Kind;
use crate::task::{DonePattern, Purpose};
use crate::transition::{Signal, SignalKind, Transition, Trigger, Variant};

pub fn check(chart: &Chart, faults: &mut Vec<Fault>) {
    for state in &chart.states {
        let mut certain = Vec::new();
        for transition in &state.transitions {
            let problem = match transition.trigger {
                _ if transition.is_broken || transition.purpose != Purpose::Transition => continue,
                Trigger::Signal(Signal { kind: SignalKind::Done, state }) => cannot_complete(chart, state),
                Trigger::Eventless { .. } if !chart.is_synchronous() && spins(transition) => {
                    Some(Problem::Spins(state.name.clone()))
                }
                _ => None,
            };
            let shadowed = || {
                Some(Problem::Shadowed {
                    winner: shadowing(chart, transition, &certain)?,
                    state: state.name.clone(),
                })
            };
            if let Some(problem) = problem.or_else(shadowed) {
                faults.push(Fault { problem, site: transition.site });
            } else if transition.is_certain() && !chart.ever_rests(transition) {
                certain.push(transition);
            }
        }
    }
}

fn spins(transition: &Transition) -> bool {
    transition.written_guards().is_empty()
        && transition.arms.iter().all(|arm| arm.targets.is_empty() && arm.verb.is_none())
}

fn cannot_complete(chart: &Chart, id: StateId) -> Option<Problem> {
    let state = chart[id].name.clone();
    if id == ROOT {
        return Some(Problem::DoneOnChart);
    }
    if chart[id].is_tracked {
        return None;
    }
    if chart[id].reconsiders.is_some() {
        let message =
            format!("`{state}` never ends, because it has `reconsider`: put `on done` on its children");
        return Some(Problem::Misuse { message, lint: None });
    }
    if let Some(lacking) = without_final(chart, id) {
        return Some(Problem::NeverDone { state, lacking: chart[lacking].name.clone() });
    }
    let is_parallel = |&state: &StateId| chart[state].kind == Kind::Parallel;
    (is_parallel(&id) && chart[id].children.iter().all(is_parallel)).then_some(Problem::DoneTooDeep(state))
}

/// A state at or in `id` that would need a final child for `id` to complete.
fn without_final(chart: &Chart, id: StateId) -> Option<StateId> {
    match chart[id].kind {
        Kind::Parallel => chart[id].children.iter().find_map(|&region| without_final(chart, region)),
        _ => (chart.finals_of(id).is_empty() && !chart[id].is_tracked).then_some(id),
    }
}

/// If one of the `earlier` unguarded transitions of the same state always beats `transition`, the text of its trigger.
fn shadowing(chart: &Chart, transition: &Transition, earlier: &[&Transition]) -> Option<String> {
    let mut rivals = Vec::new();
    for &other in earlier {
        if are_rivals(chart, other, transition) {
            rivals.push(other);
        }
    }
    match &transition.trigger {
        Trigger::Timer(_) | Trigger::None => None,
        Trigger::Signal(signal) => {
            let winner = rivals.iter().find(|other| {
                other.signal() == Some(*signal) && covers_ending(chart, &other.done, &transition.done)
            })?;
            Some(match signal.kind {
                SignalKind::Done => chart.trigger_text(winner),
                kind => format!("on {}({})", kind.word(), chart[signal.state].name),
            })
        }
        Trigger::Eventless { .. } => rivals.iter().any(|other| other.is_eventless()).then(|| "always".into()),
        Trigger::Event(cases) => {
            let winner_over = |case: &Option<Variant>| {
                rivals.iter().find_map(|rival| rival.cases().iter().find(|earlier| covers(earlier, case)))
            };
            if !cases.iter().all(|case| winner_over(case).is_some()) {
                return None;
            }
            Some(match winner_over(cases.first()?)? {
                Some(variant) => format!("on {}", variant.name),
                None => "on _".into(),
            })
        }
    }
}

/// Whether `earlier` can shadow `later` by mistake. An edit may override a transition on purpose, and under STATEMATE
/// order matters only between transitions of equal scope.
fn are_rivals(chart: &Chart, earlier: &Transition, later: &Transition) -> bool {
    let has_same_scope = |index: usize| {
        let domain = earlier.arms[index].domain;
        domain.is_some() && domain == later.arms[index].domain
    };
    match chart.semantics {
        _ if later.is_imported || earlier.made_by != later.made_by => false,
        Semantics::Scxml => true,
        Semantics::Statemate { .. } => {
            earlier.arms.len() == later.arms.len() && (0..later.arms.len()).all(has_same_scope)
        }
    }
}

fn covers(earlier: &Option<Variant>, later: &Option<Variant>) -> bool {
    match (earlier, later) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(earlier), Some(later)) => {
            earlier.name == later.name
                && (earlier.restriction.is_none() || earlier.restriction == later.restriction)
        }
    }
}

fn covers_ending(chart: &Chart, earlier: &Option<DonePattern>, later: &Option<DonePattern>) -> bool {
    use DonePattern::{Final, Kind};
    match (earlier, later) {
        (None, _) => true,
        (Some(Kind(earlier)), Some(Kind(later))) => earlier == later,
        (Some(Kind(earlier)), Some(Final { state, .. })) => *earlier == chart.ending_of(*state),
        (Some(Final { state: earlier, is_refutable: false, .. }), Some(Final { state, .. })) => {
            earlier == state
        }
        _ => false,
    }
}
