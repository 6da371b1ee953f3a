//! Checks for the mistakes that can be found only by looking at the whole chart.

mod entering;
mod exited;
mod fault;
mod loops;
mod renames;
pub mod size;
mod tasks;
mod transitions;

use alloc::vec::Vec;

use crate::chart::Chart;
pub use fault::{Fault, Problem, Way};
pub use tasks::{ENDLESS_STEP, STALE_AFTER_RESUME};

/// Every fault of `chart`, warnings included.
pub fn faults(chart: &Chart) -> Vec<Fault> {
    let mut faults = Vec::new();
    tasks::check(chart, &mut faults);
    let chart = &*chart.expanded();
    transitions::check(chart, &mut faults);
    loops::check(chart, &mut faults);
    renames::check(chart, &mut faults);
    entering::check(chart, &mut faults);
    exited::check(chart, &mut faults);
    faults
}
