//! Expands tasks and decisions (`sequence`, `select`, `retry` and so on) into plain transitions, conditions and marks.
//!
//! Expansion runs after all edits, and other charts are built from the unexpanded chart. The checks, the generator, the
//! interpreter and traces all read the expanded one.

mod conditions;
mod endings;
mod implied;

use alloc::borrow::Cow;
use alloc::vec::Vec;

use crate::chart::Chart;
use crate::task::Purpose;
use crate::transition::Arm;
pub use endings::Endings;

impl Chart {
    /// The chart as a machine runs it. One without tasks or decisions is left as it is.
    pub fn expanded(&self) -> Cow<'_, Self> {
        let uses_tasks = self.uses_tasks();
        if !uses_tasks && !self.transitions().iter().any(|transition| transition.avoids_repeats) {
            return Cow::Borrowed(self);
        }
        let mut chart = self.clone();
        if uses_tasks {
            cut_circles(self, &mut chart);
            implied::add(&mut chart, &Endings::of(self));
            chart.link();
        }
        conditions::add(&mut chart);
        Cow::Owned(chart)
    }
}

/// Breaks each cycle of `else`s, so that later passes terminate. The checks report the cycle.
fn cut_circles(written: &Chart, chart: &mut Chart) {
    for clause in written.transitions() {
        if clause.purpose == Purpose::Requires && written.is_in_circle(clause) {
            let clause = chart.transition_mut(clause.id);
            (clause.arms, clause.is_broken) = (Vec::from([Arm::default()]), true);
        }
    }
}
