//! Fills in what a machine lacks after moving to a newer version of its chart: regions, data, timers and children.

use super::machine::Machine;
use super::memory::UNSTARTED;
use super::world::{Lack, World};
use crate::code::{ROOT, StateId};
use crate::mark::MarkKind;
use crate::route::Entry;
use crate::saved::LateFields;

impl<W: World> Machine<'_, W> {
    pub fn fill_gaps(&mut self) {
        let (chart, late) = (self.chart, LateFields::of(self.chart));
        chart.ids().filter(|&task| chart[task].is_tracked).for_each(|task| self.signal_if_unhandled(task));
        for state in chart.ids() {
            let parallel = chart[state].parent.filter(|_| chart.is_region(state));
            if parallel.is_some_and(|parallel| self.needs_children(parallel)) && !self.is_active(state) {
                self.enter_by_default(state);
            }
            for &store in chart.stores_of(state) {
                match self.world.lack(store) {
                    Lack::All if self.is_active(state) => self.make(store, &|_| true),
                    Lack::LateFields => self.make(store, &|field| late.has(store, &field.name)),
                    Lack::All | Lack::Nothing => {}
                }
            }
            if !self.is_active(state) || (state == ROOT && self.is_done(ROOT)) {
                continue;
            }
            self.start_added_timers(state);
            let has_child = chart[state].children.iter().any(|&child| self.is_active(child));
            if chart[state].is_compound() && !has_child && self.needs_children(state) {
                self.enter_inside(state, &Entry::Default);
            }
        }
    }

    fn needs_children(&self, state: StateId) -> bool {
        self.is_active(state) && !self.has(MarkKind::Stopped.of(state)) && !self.has(MarkKind::Idle.of(state))
    }

    pub fn start_added_timers(&mut self, state: StateId) {
        for transition in &self.chart[state].transitions {
            if self.memory.timers[transition.id.0] == Some(UNSTARTED) {
                self.start_timer(transition);
            }
        }
    }
}
