//! The limits on a whole chart, which sub-charts and edits can pass though no text does.

use crate::chart::model::{Chart, ROOT};
use crate::chart::parse::{MAX_DEPTH, MAX_STATES};
use crate::syntax::diagnostics::Diagnostics;

/// Routes are numbered in 16 bits. So are signals and timers, of which each needs a route.
const MAX_ROUTES: usize = 50_000;

/// Whether `chart`, which may be half built, already has too much in it.
pub fn is_overfull(chart: &Chart) -> bool {
    has_too_many_states(chart) || has_too_many_routes(chart)
}

/// Reports a chart that is past a limit and empties it, so that only its types are generated.
pub fn limit(mut chart: Chart, diagnostics: &mut Diagnostics) -> Chart {
    let (name, all) = (&chart.header.name, "counting what sub-charts and edits add");
    let message = if has_too_many_states(&chart) {
        format!("a chart can have at most {MAX_STATES} states, {all}: split it into components")
    } else if has_too_many_routes(&chart) {
        format!("a chart can have at most {MAX_ROUTES} transitions, {all}: split it into components")
    } else if let Some(state) = chart.ids().find(|&id| chart.lineage(id).nth(MAX_DEPTH + 1).is_some()) {
        format!("states can nest at most {MAX_DEPTH} deep, {all}: `{}` lies deeper", chart[state].short_name)
    } else {
        return chart;
    };
    diagnostics.error(name.span(), message);
    let root = &mut chart[ROOT];
    (root.children, root.initial, root.transitions) = Default::default();
    (root.entry, root.exit, root.during, root.initial_action) = Default::default();
    chart.renumber();
    chart
}

fn has_too_many_states(chart: &Chart) -> bool {
    // The first is the chart itself.
    chart.states.len() > MAX_STATES + 1
}

fn has_too_many_routes(chart: &Chart) -> bool {
    chart.transitions().map(|transition| transition.arms.len().max(1)).sum::<usize>() > MAX_ROUTES
}
