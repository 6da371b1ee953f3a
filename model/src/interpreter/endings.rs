//! Ends a task, starts its retries, and reopens a task that had ended.

use super::machine::Machine;
use super::memory::Memory;
use super::world::{Detail, Note, Occasion, World};
use crate::code::{Condition, ROOT, StateId};
use crate::mark::MarkKind;
use crate::task::{Ending, Flow};
use crate::transition::{SignalKind, Stream};

impl<W: World> Machine<'_, W> {
    /// Ends `task`. `stops` says that nothing inside it is active any more.
    pub fn end(&mut self, task: StateId, ending: Ending, stops: bool) {
        self.reopen(task);
        self.world.note(Note::Ended(task, ending));
        if task == ROOT {
            self.finish();
        }
        if stops {
            self.set(MarkKind::Stopped.of(task));
        }
        if ending == Ending::Failure && self.begins_retry(task) {
            return;
        }
        self.set(MarkKind::Ended(ending).of(task));
        if ending == Ending::Failure && self.chart.flow_around(task) == Flow::Select {
            self.set(MarkKind::Tried.of(task));
        }
        self.signal(SignalKind::Done, task);
    }

    fn begins_retry(&mut self, task: StateId) -> bool {
        let Some(retry) = self.chart.retry_of(task).filter(|retry| self.is_switched_on(retry)) else {
            return false;
        };
        let (occasion, retries) = (Occasion::of(retry, None), MarkKind::Retries.of(task));
        let allowed =
            retry.weights.as_ref().map_or(0.0, |call| self.in_world(W::numbers, call, &occasion)[0]);
        let has_more = (self.count(retries) + 1) as f64 <= allowed;
        if has_more {
            self.memory.marks.push(retries);
            self.set(MarkKind::Waiting.of(task));
            self.start_timer(retry);
        }
        has_more
    }

    /// Clears the recorded ending of `state`, because it has a new child or a new ending.
    pub fn reopen(&mut self, state: StateId) {
        for task in self.chart.reopened_with(state) {
            self.clear(&self.chart.ending_marks(task));
            if let Some(retry) = self.chart.retry_of(task) {
                self.memory.timers[retry.id.0] = None;
            }
        }
    }

    /// Whether the `done` of `task` is still unhandled. If so, marks it handled and makes its `on done`s due to be
    /// tried.
    pub fn takes_done(&mut self, task: StateId) -> bool {
        let is_news = self.hold(&Condition::is_unhandled(task));
        if is_news {
            self.set(MarkKind::Handled.of(task));
            self.chart.held_done_marks(task).into_iter().for_each(|mark| self.set(mark));
        }
        is_news
    }

    /// Signals the `done` of `task` again, if an exit or an error has dropped it.
    pub fn signal_if_unhandled(&mut self, task: StateId) {
        if self.hold(&Condition::is_unhandled(task)) {
            self.signal(SignalKind::Done, task);
        }
    }

    /// Finishes the chart. Its states stay active, so that the game can see how it ended.
    pub fn finish(&mut self) {
        self.run_all(&self.chart[ROOT].exit, &Occasion::new(Stream::Steps));
        self.give_back(ROOT);
        self.forget_kept(ROOT);
        let Memory { is_active, histories, elapsed, mut marks, .. } = self.memory.clone();
        // Without tasks the only marks are those of `no_repeat`, which generated code leaves.
        if self.chart.uses_tasks() {
            marks.clear();
        }
        *self.memory = Memory { is_active, histories, elapsed, marks, ..Memory::new(self.chart) };
        self.world.detail(Detail::Finished);
    }
}
