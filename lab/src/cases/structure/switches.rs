//! What the switches of one NPC leave of a chart.

use std::collections::BTreeMap;

use walkon::outline::{Arm, Outline, StateKind, Target, Transition};

use super::ROOT;

/// The switches whose setting is known. Any other may be on or off.
pub(super) type Switches<'a> = BTreeMap<&'a str, bool>;

/// The ways that each transition can still go.
pub(super) fn open_arms<'a>(
    outline: &'a Outline,
    switches: &'a Switches<'_>,
) -> impl Iterator<Item = (&'a Transition, &'a Arm)> {
    let arms = outline.transitions.iter().flat_map(|edge| edge.arms.iter().map(move |arm| (edge, arm)));
    arms.filter(move |(transition, arm)| {
        may_hold(transition.only_if, switches) && may_hold(arm.only_if, switches)
    })
}

pub(super) fn may_hold(condition: Option<&str>, switches: &Switches<'_>) -> bool {
    condition.is_none_or(|condition| holds(condition, switches) != Some(false))
}

/// Evaluates a condition such as `jumpy && !(lazy && old)`, if the known switches settle it.
fn holds(condition: &str, switches: &Switches<'_>) -> Option<bool> {
    let mut depth = 0;
    let terms = condition.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && letter == '&'
    });
    let term = |term: &str| match term.strip_prefix('!') {
        Some(rest) => {
            let inner = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(rest);
            holds(inner, switches).map(|holds| !holds)
        }
        None => switches.get(term).copied(),
    };
    let terms: Vec<_> = terms.map(str::trim).filter(|term| !term.is_empty()).map(term).collect();
    if terms.contains(&Some(false)) { Some(false) } else { terms.iter().all(Option::is_some).then_some(true) }
}

/// The switches that the chart's transitions and blocks depend on.
pub(super) fn named_in(outline: &Outline) -> impl Iterator<Item = &str> {
    let of_transitions = outline.transitions.iter().flat_map(|edge| {
        let arms = edge.arms.iter().map(|arm| arm.only_if);
        arms.chain(edge.guards.iter().map(|guard| guard.only_if)).chain([edge.only_if])
    });
    let blocks = outline.states.iter().flat_map(|state| [&state.entry, &state.exit, &state.during]).flatten();
    let conditions = of_transitions.chain(blocks.map(|code| code.only_if)).flatten();
    let terms =
        conditions.flat_map(|condition| condition.split(" && ")).filter(|term| !term.contains("is_in!"));
    terms.map(|term| term.trim_matches(['!', '(', ')']))
}

/// For each state, whether it can be entered, whatever the guards say.
pub(super) fn reachable(outline: &Outline, switches: &Switches<'_>) -> Vec<bool> {
    let mut next = vec![Vec::new(); outline.states.len()];
    let mut lead = |from: usize, targets: &[Target]| {
        next[from].extend(targets.iter().filter_map(|target| match *target {
            Target::State(state) => Some(state),
            Target::History(history) => Some(outline.histories[history].owner),
            _ => None,
        }));
    };
    open_arms(outline, switches).for_each(|(transition, arm)| lead(transition.source, &arm.targets));
    outline.histories.iter().for_each(|history| lead(history.owner, &history.default));
    outline.states.iter().enumerate().for_each(|(at, state)| lead(at, &state.initial));
    for (state, next) in outline.states.iter().zip(&mut next) {
        let entered =
            if state.kind == StateKind::Parallel { usize::MAX } else { state.initial.is_empty().into() };
        next.extend(state.children.iter().copied().take(entered).chain(state.parent));
    }

    let (mut reached, mut waiting) = (vec![false; next.len()], vec![ROOT]);
    while let Some(state) = waiting.pop() {
        reached[state] = true;
        waiting.append(&mut next[state]);
    }
    reached
}
