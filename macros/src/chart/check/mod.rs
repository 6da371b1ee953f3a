//! The mistakes that show only in a chart as a whole.

mod entering;
mod events;
mod loops;
mod renames;
mod transitions;

use super::model::Chart;
use crate::syntax::diagnostics::Diagnostics;

/// `are_all` is false if some chart of the macro call is still waiting for its bases.
pub fn charts(charts: &[Chart], are_all: bool, diagnostics: &mut Diagnostics) {
    for chart in charts.iter().filter(|chart| !chart.header.is_scxml) {
        transitions::check(chart, diagnostics);
        loops::check(chart, diagnostics);
        renames::check(chart, diagnostics);
        entering::check(chart, diagnostics);
        if are_all {
            events::check(chart, charts, diagnostics);
        }
    }
}
