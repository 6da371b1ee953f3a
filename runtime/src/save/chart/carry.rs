//! Moves a machine to a reloaded chart as a save and a load would, but without serialising it.

use super::rows::Rows;
use super::{ChartPlan, Restored};
use crate::Nanos;
use crate::hot::Fields;
use crate::save::misfit::Repairs;
use crate::save::wire::Name;

impl<'r, const R: usize, const H: usize, const T: usize, const M: usize> Restored<'r, R, H, T, M> {
    /// Reads `fields`, which are laid out by `old`. Also returns a function from each old timer's number to its new
    /// one.
    pub(crate) fn carried_over(
        (old, plan): (&'static ChartPlan, &'static ChartPlan),
        fields: &Fields<'_>,
        is_finished: bool,
        repairs: &'r mut Repairs,
    ) -> (Self, impl Fn(&Self, usize) -> Option<usize> + use<'r, R, H, T, M>) {
        let is_in =
            |node: usize| old.nodes[node].holds(fields.positions[usize::from(old.nodes[node].region)]);
        let (timers, kept_timers) = (&*fields.timers, &*fields.kept_timers);
        let rows = Rows {
            plan: old,
            is_in: &is_in,
            history: &|slot| fields.history[slot],
            is_finished,
            timers,
            kept_timers,
        };
        let (mut restored, name) = (Self::new(plan, repairs), |node| Name::new(old.saved_name(node)));
        (restored.lists_done, restored.is_unchanged) = (true, old.shape == plan.shape && !fields.gaps.any());

        rows.active().chain([0]).for_each(|node| restored.activate(name(node)));
        for record in old.histories.iter().filter(|history| fields.history[history.slot] != 0) {
            let history = plan.histories.iter().find(|history| history.names.contains(&record.names[0]));
            restored.begin_record(history);
            for (history, state) in history.into_iter().cycle().zip(rows.remembered(record)) {
                restored.remember(history, &Name::new(state));
            }
        }
        let mut saved = alloc::vec::Vec::new();
        for (index, timer) in old.timers.iter().enumerate() {
            if let Some(left) = rows.time_left(timer) {
                let left = (left != Nanos::NEVER).then_some(left.get());
                restored.claim_timer(&(
                    name(timer.node),
                    Name::new(timer.trigger),
                    Name::new(timer.targets[0]),
                    left,
                ));
                saved.push(index);
            }
        }
        rows.done(fields.owed_done)
            .for_each(|(state, moved_on)| restored.note_done(&Name::new(state), moved_on));
        for (state, mark, value) in rows.marks(fields.marks) {
            restored.read_mark(&Name::new(state), &Name::new(mark), value);
        }
        restored.settle_tasks();
        (restored, move |restored, timer| restored.timer_at(saved.iter().position(|&index| index == timer)?))
    }

    /// Whether the state numbered `node` is active or kept by a `resume`, and so keeps its data and elapsed time.
    pub(crate) fn lasts(&self, node: usize) -> bool {
        self.is_active(node) || self.is_kept(node)
    }

    /// Zeroes the stopwatches of the states that are neither active nor kept.
    pub fn reset_idle(&self, stopwatches: &mut [Nanos]) {
        for (_, time) in self.plan.stopwatches.iter().zip(stopwatches).filter(|&(&node, _)| !self.lasts(node))
        {
            *time = Nanos::ZERO;
        }
    }
}
