//! The mistakes that show only in a chart as a whole.

mod entering;
mod events;
mod loops;
mod renames;
pub mod size;
mod transitions;

use super::model::Chart;
use crate::syntax::diagnostics::Diagnostics;

/// `are_all` is false if some chart of the macro call is still waiting for its bases.
pub fn charts(charts: &[Chart], are_all: bool, diagnostics: &mut Diagnostics) {
    for chart in charts.iter().filter(|chart| !chart.header.is_scxml) {
        let earlier = diagnostics.error_count();
        structure(chart, diagnostics);
        for error in diagnostics.retract(earlier) {
            match chart.header.blame.iter().find(|(fault, _)| *fault == error.to_string()) {
                Some((fault, edit)) => {
                    diagnostics.error(*edit, format!("this edit breaks the chart: {fault}"))
                }
                None => diagnostics.push(error),
            }
        }
        if are_all {
            events::check(chart, charts, diagnostics);
        }
    }
}

/// The checks that need only the chart itself.
pub fn structure(chart: &Chart, diagnostics: &mut Diagnostics) {
    transitions::check(chart, diagnostics);
    loops::check(chart, diagnostics);
    renames::check(chart, diagnostics);
    entering::check(chart, diagnostics);
}
