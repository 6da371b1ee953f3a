//! The mistakes that show only in a chart as a whole.

mod entering;
mod events;
mod loops;
mod renames;
mod transitions;

use super::model::Chart;
use crate::syntax::diagnostics::Diagnostics;

pub fn charts(charts: &[Chart], diagnostics: &mut Diagnostics) {
    for chart in charts.iter().filter(|chart| !chart.header.is_scxml) {
        transitions::check(chart, diagnostics);
        loops::check(chart, diagnostics);
        renames::check(chart, diagnostics);
        entering::check(chart, diagnostics);
        events::check(chart, charts, diagnostics);
    }
}
