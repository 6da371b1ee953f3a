//! Saves and loads *marks*, the flags that tasks and decisions keep, and makes them agree with the active states.

use core::iter::successors;

use super::restored::Restored;
use super::timers::Wait;
use super::{ChartPlan, HistoryPlan};
use crate::chart::Marks;
use crate::chart::marks::{count, is_set};
use crate::save::misfit::MisfitKind;
use crate::save::wire::Name;
use crate::state::NodeKind;

const SUCCEEDED: &str = "succeeded";
const FAILED: &str = "failed";
const STOPPED: &str = "stopped";
const HANDLED: &str = "handled";
const WAITING: &str = "waiting";
const IDLE: &str = "idle";
const RETRIES: &str = "retries";
const HELD_RETRY: &str = "held retry";
/// These two are followed by the transition's targets.
const HELD_DONE: &str = "held on done => ";
const HELD_AFTER: &str = "held after => ";

/// One flag, or a count of retries.
pub struct MarkPlan {
    /// The node of its state.
    pub node: usize,
    /// The mark's name, followed by the other names under which a save may have it.
    pub names: &'static [&'static str],
    /// Where it is among the machine's marks.
    pub bit: usize,
    /// The node that must be active or kept for the mark to survive a load, if there is one.
    pub owner: Option<usize>,
    /// Whether the mark is an ending on which an `on done` always leaves the state, unless it is held back.
    pub always_moves_on: bool,
}

impl MarkPlan {
    pub(super) fn value(&self, bytes: &[u8]) -> u32 {
        if self.names[0] == RETRIES { count(bytes, self.bit) } else { is_set(bytes, self.bit).into() }
    }

    fn write<const M: usize>(&self, marks: &mut Marks<M>, value: u32) {
        if self.names[0] == RETRIES {
            marks.set_count(self.bit, value)
        } else {
            marks.set(self.bit, value != 0)
        }
    }
}

impl ChartPlan {
    fn marks_of(&self, node: usize) -> &'static [MarkPlan] {
        let start = |node| self.marks.partition_point(|mark| mark.node < node);
        &self.marks[start(node)..start(node + 1)]
    }

    fn children_of(&self, node: usize) -> impl Iterator<Item = usize> {
        let nodes = self.nodes;
        successors(Some(node + 1), |&child| nodes.get(child).map(|child| child.end.into()))
            .take_while(move |&child| child < nodes[node].end.into())
    }
}

impl<const R: usize, const H: usize, const T: usize, const M: usize> Restored<'_, R, H, T, M> {
    /// Reads one saved mark. A mark that the current chart has no use for is dropped.
    pub(super) fn read_mark(&mut self, state: &Name, name: &Name, value: u32) {
        let Some(node) = self.plan.node_named(state) else { return };
        let mark = self.plan.marks_of(node).iter().find(|mark| name.is_any(mark.names));
        self.has_lost_marks |= mark.is_none();
        match mark {
            Some(mark) => {
                mark.write(&mut self.marks, value);
                // The `retry` has been removed, so the failure that it was waiting on now ends the task.
                self.has_new_endings |= name.is(WAITING) && mark.names[0] == FAILED;
            }
            None if value == 0 => {}
            None if name.is(HANDLED) => self.note_done(state, false),
            // The chart has finished in a way that it no longer can.
            None if name.is(STOPPED) && node == 0 => {
                self.note(MisfitKind::StateIncomplete, Name::new(self.plan.chart_name()));
            }
            None if name.as_str().starts_with(HELD_DONE) => {
                self.done.iter_mut().for_each(|done| *done = done.filter(|&done| done != node));
                self.hear_again(node);
            }
            None => self.release_timer(node, name),
        }
    }

    /// Makes the next step try the `on done` transitions of `task` again.
    fn hear_again(&mut self, task: usize) {
        self.has_new_endings |= self.has(task, HANDLED);
        self.clear(task, |name| name == HANDLED || name.starts_with(HELD_DONE));
    }

    /// If `mark` says that an `after` of `node` had fired and was held back, makes that timer fire again.
    fn release_timer(&mut self, node: usize, mark: &Name) {
        let Some(targets) = mark.as_str().strip_prefix(HELD_AFTER) else { return };
        for (timer, wait) in self.plan.timers.iter().zip(&mut self.waits) {
            if timer.node == node && timer.trigger.starts_with("after") {
                let own = if timer.targets.contains(&targets) { Wait::Held } else { Wait::HeldIfRedirected };
                *wait = own.max(*wait);
            }
        }
    }

    fn clear(&mut self, node: usize, is_chosen: impl Fn(&str) -> bool) {
        for mark in self.plan.marks_of(node).iter().filter(|mark| is_chosen(mark.names[0])) {
            self.marks.set(mark.bit, false);
        }
    }

    fn has(&self, node: usize, name: &str) -> bool {
        self.plan.marks_of(node).iter().any(|mark| mark.names[0] == name && self.marks.get(mark.bit))
    }

    fn set(&mut self, node: usize, name: &str, value: bool) {
        if let Some(mark) = self.plan.marks_of(node).iter().find(|mark| mark.names[0] == name) {
            self.marks.set(mark.bit, value);
        }
    }

    /// Whether `node` is meant to have no child.
    pub(super) fn is_childless(&self, node: usize) -> bool {
        self.is_stopped(node) || self.has(node, IDLE)
    }

    pub(super) fn is_stopped(&self, node: usize) -> bool {
        self.has(node, STOPPED)
    }

    fn is_unhandled(&self, task: usize) -> bool {
        task != 0 && (self.has(task, SUCCEEDED) || self.has(task, FAILED)) && !self.has(task, HANDLED)
    }

    /// Whether the timer of the `retry` of `node` must be running.
    pub(super) fn awaits_retry(&self, node: usize) -> bool {
        self.has(node, WAITING) && !self.has(node, HELD_RETRY)
    }

    /// Gives each task the ending that its children show, since a patch may have changed what they are.
    pub(super) fn settle_endings(&mut self) {
        let plan = self.plan;
        // Inner tasks come first, since the ending of a parallel state rests on its regions'.
        for task in plan.marks.chunk_by(|a, b| a.node == b.node).rev().map(|marks| marks[0].node) {
            let keeper = plan.keeper_of(task, &|slot| self.history[slot]).filter(|_| !self.is_active(task));
            if self.is_active(task) || keeper.is_some() {
                self.settle_ending(task, keeper);
                self.settle_handling(task);
                // A machine that was saved again straight after such a load has still not handled the ending.
                self.has_new_endings |= !self.is_unchanged && keeper.is_none() && self.is_unhandled(task);
            }
        }
    }

    fn settle_ending(&mut self, task: usize, keeper: Option<&HistoryPlan>) {
        let (plan, nodes) = (self.plan, self.plan.nodes);
        let child = plan.children_of(task).find(|&child| match keeper {
            Some(keeper) => keeper.holds(nodes, child, &|slot| self.history[slot]),
            None => self.is_active(child),
        });
        let endings = [SUCCEEDED, FAILED, WAITING].iter().filter(|name| self.has(task, name)).count();
        let (is_stopped, is_idle) = (self.is_stopped(task), self.has(task, IDLE));
        let was_heard = self.done.contains(&Some(task));
        let ending =
            match child {
                Some(end) if nodes[end].kind == NodeKind::Final && task != 0 => {
                    if plan.failures.contains(&end) { FAILED } else { SUCCEEDED }
                }
                Some(_)
                    if nodes[task].kind == NodeKind::Parallel
                        && (was_heard || self.has(task, SUCCEEDED))
                        && plan.children_of(task).all(|region| self.has(region, SUCCEEDED)) =>
                {
                    SUCCEEDED
                }
                None if is_stopped && endings == 1 && !is_idle => return,
                None if is_idle && endings == 0 && !is_stopped => return,
                _ => return self.reopen(task),
            };
        let agrees = self.has(task, ending) || (ending == FAILED && self.has(task, WAITING));
        if is_stopped || is_idle || endings != 1 || !agrees {
            // A `done` that was signalled for a state without marks always meant success.
            let is_handled = was_heard && ending == SUCCEEDED;
            self.reopen(task);
            self.set(task, ending, true);
            self.set(task, HANDLED, is_handled);
            self.has_new_endings |= !is_handled && self.has(task, ending);
        }
    }

    /// Makes the marks for handling the ending of `task` agree with that ending, and with the current `on done`s.
    fn settle_handling(&mut self, task: usize) {
        let marks = self.plan.marks_of(task);
        if !self.has(task, WAITING) {
            self.set(task, HELD_RETRY, false);
        }
        if !self.has(task, SUCCEEDED) && !self.has(task, FAILED) {
            self.set(task, HANDLED, false);
        }
        let is_held =
            marks.iter().any(|mark| mark.names[0].starts_with(HELD_DONE) && self.marks.get(mark.bit));
        let must_move_on = marks.iter().any(|mark| mark.always_moves_on && self.marks.get(mark.bit));
        if !self.has(task, HANDLED) || (must_move_on && !is_held) {
            self.hear_again(task);
        }
    }

    fn reopen(&mut self, task: usize) {
        self.clear(task, |name| {
            name.starts_with(HELD_DONE)
                || [SUCCEEDED, FAILED, STOPPED, HANDLED, WAITING, IDLE, HELD_RETRY].contains(&name)
        });
    }

    /// The marks of the states that are active or kept, and those that outlast their states.
    pub fn marks(&self) -> Marks<M> {
        let mut marks = Marks::NONE;
        for mark in self.plan.marks {
            if mark.owner.map_or(self.is_active(0), |owner| self.is_active(owner) || self.is_kept(owner)) {
                mark.write(&mut marks, mark.value(&self.marks.0));
            }
        }
        marks
    }
}
