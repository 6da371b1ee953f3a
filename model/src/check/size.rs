//! Size limits on a finished chart. Sub-charts and edits can exceed them even when each chart's own source is small.

use super::fault::Problem;
use crate::chart::Chart;

/// States are numbered in 16 bits, and rustc needs minutes well before they run out.
pub const MAX_STATES: usize = 10_000;
/// The nested state enums must stay within rustc's own recursion limit.
pub const MAX_DEPTH: usize = 100;
/// Routes are numbered in 16 bits. So are signals and timers, of which each needs a route.
const MAX_ROUTES: usize = 50_000;

/// Checks the numbers of states and routes. `chart` may be half built.
pub fn excess(chart: &Chart) -> Option<Problem> {
    // The first is the chart itself.
    if chart.states.len() > MAX_STATES + 1 {
        return Some(Problem::TooManyStates(MAX_STATES));
    }
    let mut routes = 0;
    for transition in chart.transitions() {
        routes += transition.arms.len().max(1);
    }
    (routes > MAX_ROUTES).then_some(Problem::TooManyRoutes(MAX_ROUTES))
}

/// The first size limit that `chart` exceeds.
pub fn check(chart: &Chart) -> Option<Problem> {
    if let Some(problem) = excess(chart) {
        return Some(problem);
    }
    for id in chart.ids() {
        if chart.ancestors(id).nth(MAX_DEPTH).is_some() {
            return Some(Problem::TooDeep(MAX_DEPTH, chart[id].short_name.clone()));
        }
    }
    None
}
