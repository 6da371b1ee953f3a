//! How the children of a `select` stand.

use alloc::vec::Vec;

use walkon_model::{Amount, Condition, Flow, Gate, MarkKind, StateId};

use super::reader::Reader;
use super::{Candidate, Reading, StateStatus, is_held};

impl Reader<'_> {
    /// Fills in the scores and the margin of the active state `id`, if it is a `select` that may yet choose.
    #[inline]
    pub(super) fn add_scores(&self, id: StateId, state: &mut StateStatus) {
        let chart = self.chart;
        if chart[id].flow != Flow::Select || !self.all_hold(&Condition::is_under_way(id)) {
            return;
        }
        for child in chart.steps_of(id) {
            let is_running = self.is_active(child);
            let is_tried = !is_running && self.has(MarkKind::Tried.of(child));
            let held_by = match is_running || is_tried {
                true => Vec::new(),
                false => {
                    self.holds(&mut chart.clauses_at(child, Gate::RequiresAndCooldown).into_iter(), true)
                }
            };
            // A score may rely on its state's `requires`.
            let score = match is_tried || is_held(&held_by) {
                true => Reading::NotAsked,
                false => self.last_amount(&chart[child].scores).unwrap_or(Reading::Is(1.0)),
            };
            state.candidates.push(Candidate {
                state: self.name(child),
                score,
                is_running,
                is_tried,
                held_by,
            });
        }
        if state.candidates.iter().any(|candidate| candidate.is_running) {
            state.margin = self.last_amount(&chart[id].margins).map(|margin| match margin {
                Reading::Is(margin) => Reading::Is(margin.max(0.0)),
                unknown => unknown,
            });
        }
    }

    #[inline]
    fn last_amount(&self, amounts: &[Amount]) -> Option<Reading<f64>> {
        amounts
            .iter()
            .rfind(|amount| self.all_hold(&amount.call.only_if))
            .map(|amount| self.amount(&amount.call))
    }
}
