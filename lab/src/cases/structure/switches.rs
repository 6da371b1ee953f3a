//! What the switches of one NPC leave of a chart.

use std::collections::BTreeMap;
use std::mem::replace;

use walkon_model::{Chart, Condition, Entry, Flow, Implied, Purpose, ROOT, Route, StateId};

/// The switches whose setting is known. Any other may be on or off.
pub(super) type Switches<'a> = BTreeMap<&'a str, bool>;

/// The ways that the transitions of `state` can still go.
pub(super) fn open_routes<'a>(chart: &'a Chart, state: StateId, switches: &Switches<'_>) -> Vec<Route<'a>> {
    let open = chart[state].transitions.iter().filter(|transition| may_hold(&transition.only_if, switches));
    // A `select` leads to its children by its `choices`.
    let open = open.filter(|transition| transition.purpose != Purpose::Implied(Implied::Reconsider));
    let routes = open.flat_map(|transition| transition.routes());
    routes.filter(|route| may_hold(&route.arm().only_if, switches)).collect()
}

/// The children that `select` may choose. A switch takes one away by giving it a score of zero.
pub(super) fn choices(chart: &Chart, select: StateId, switches: &Switches<'_>) -> Vec<StateId> {
    let mut children = chart.steps_of(select);
    children.retain(|&child| {
        let last = chart[child].scores.iter().rfind(|score| may_hold(&score.call.only_if, switches));
        !last.is_some_and(|score| {
            score.literal == Some(0.0) && all_hold(&score.call.only_if, switches) == Some(true)
        })
    });
    children
}

pub(super) fn may_hold(conditions: &[Condition], switches: &Switches<'_>) -> bool {
    all_hold(conditions, switches) != Some(false)
}

/// `None` unless the known switches settle it.
fn all_hold(conditions: &[Condition], switches: &Switches<'_>) -> Option<bool> {
    let holds = |condition: &Condition| match condition {
        Condition::Switch { name, .. } => switches.get(name.plain()).copied(),
        Condition::Not(inner) => all_hold(inner, switches).map(|holds| !holds),
        Condition::Outside(_) | Condition::Marked(_) => None,
    };
    let each: Vec<_> = conditions.iter().map(holds).collect();
    if each.contains(&Some(false)) { Some(false) } else { each.iter().all(Option::is_some).then_some(true) }
}

/// The switches that the chart's transitions and blocks depend on.
pub(super) fn named_in(chart: &Chart) -> Vec<&str> {
    let mut waiting: Vec<&Condition> = Vec::new();
    for state in &chart.states {
        let blocks = state.entry.iter().chain(&state.exit).chain(&state.during).chain(&state.advance);
        waiting.extend(blocks.flat_map(|block| &block.only_if));
        waiting.extend(state.scores.iter().chain(&state.margins).flat_map(|amount| &amount.call.only_if));
        for transition in &state.transitions {
            waiting.extend(&transition.only_if);
            waiting.extend(transition.arms.iter().flat_map(|arm| &arm.only_if));
            waiting.extend(transition.written_guards().iter().flat_map(|guard| &guard.only_if));
        }
    }
    let mut names = Vec::new();
    while let Some(condition) = waiting.pop() {
        match condition {
            Condition::Switch { name, .. } => names.push(name.plain()),
            Condition::Not(inner) => waiting.extend(inner),
            Condition::Outside(_) | Condition::Marked(_) => {}
        }
    }
    names
}

/// For each state, whether it can be entered, whatever the guards say. With a state go its defaults and those of
/// its histories, however it is entered.
pub(super) fn reachable(chart: &Chart, switches: &Switches<'_>) -> Vec<bool> {
    let (mut reached, mut waiting) = (vec![false; chart.states.len()], vec![ROOT]);
    while let Some(state) = waiting.pop() {
        if replace(&mut reached[state.0], true) {
            continue;
        }
        if chart[state].flow == Flow::Select {
            waiting.extend(choices(chart, state, switches));
        }
        let mut entries = vec![chart.default_entry(state)];
        entries.extend(chart[state].histories.iter().map(|&history| chart.entry_without_memory(history)));
        entries.extend(open_routes(chart, state, switches).into_iter().map(|route| chart.entry_of(route)));
        while let Some(entry) = entries.pop() {
            let Entry::Children(arrivals) = entry else { continue };
            for arrival in arrivals {
                waiting.push(arrival.state);
                entries.push(arrival.inside);
            }
        }
    }
    reached
}
