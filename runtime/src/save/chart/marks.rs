//! The marks of tasks and decisions in a save, and how they are made to agree with the active states.

use core::iter::successors;

use super::restored::Restored;
use super::{ChartPlan, HistoryPlan};
use crate::chart::Marks;
use crate::chart::marks::{count, is_set};
use crate::save::wire::Name;
use crate::state::NodeKind;

const SUCCEEDED: &str = "succeeded";
const FAILED: &str = "failed";
const STOPPED: &str = "stopped";
const HANDLED: &str = "handled";
const WAITING: &str = "waiting";
const IDLE: &str = "idle";
const RETRIES: &str = "retries";

/// One flag, or a count of retries.
pub struct MarkPlan {
    /// The node of its state.
    pub node: usize,
    /// Its name, and then the others that it is found by.
    pub names: &'static [&'static str],
    /// Where it is among the machine's marks.
    pub bit: usize,
    /// The node that must be active or kept for it to last, if there is one.
    pub owner: Option<usize>,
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
}

impl<const R: usize, const H: usize, const T: usize, const M: usize> Restored<'_, R, H, T, M> {
    /// A mark that today's chart has no use for is dropped.
    pub(super) fn read_mark(&mut self, state: &Name, name: &Name, value: u32) {
        let Some(node) = self.plan.node_named(state) else { return };
        match self.plan.marks_of(node).iter().find(|mark| name.is_any(mark.names)) {
            Some(mark) => mark.write(&mut self.marks, value),
            None if name.is(HANDLED) => self.note_done(state, false),
            None => {}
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

    /// Whether the timer of the `retry` of `node` must be running.
    pub(super) fn awaits_retry(&self, node: usize) -> bool {
        self.has(node, WAITING) && !self.has(node, "held retry")
    }

    /// Gives each task the ending that its children show, since a patch may have changed what they are.
    pub(super) fn settle_endings(&mut self) {
        let plan = self.plan;
        for mark in plan.marks.iter().filter(|mark| [SUCCEEDED, IDLE].contains(&mark.names[0])) {
            if self.is_active(mark.node) {
                self.settle_ending(mark.node, None);
            } else if let Some(keeper) = plan.keeper_of(mark.node, &|slot| self.history[slot]) {
                self.settle_ending(mark.node, Some(keeper));
            }
        }
    }

    fn settle_ending(&mut self, task: usize, keeper: Option<&HistoryPlan>) {
        let nodes = self.plan.nodes;
        let siblings = successors(Some(task + 1), |&child| nodes.get(child).map(|child| child.end.into()));
        let child =
            siblings.take_while(|&child| child < nodes[task].end.into()).find(|&child| match keeper {
                Some(keeper) => keeper.holds(nodes, child, &|slot| self.history[slot]),
                None => self.is_active(child),
            });
        let has_ending = [SUCCEEDED, FAILED, WAITING].iter().any(|name| self.has(task, name));
        match child {
            Some(end) if nodes[end].kind == NodeKind::Final && task != 0 => {
                let ending = if self.plan.failures.contains(&end) { FAILED } else { SUCCEEDED };
                if self.is_childless(task)
                    || !(self.has(task, ending) || ending == FAILED && self.has(task, WAITING))
                {
                    let is_handled = self.done.contains(&Some(task));
                    self.reopen(task);
                    self.set(task, ending, true);
                    self.set(task, HANDLED, is_handled);
                    self.has_new_endings |= !is_handled;
                }
            }
            Some(_) if nodes[task].kind == NodeKind::Parallel && !self.is_stopped(task) => {
                let is_handled = self.done.contains(&Some(task));
                self.set(task, SUCCEEDED, is_handled || self.has(task, SUCCEEDED));
                self.set(task, HANDLED, is_handled || self.has(task, HANDLED));
            }
            None if self.is_stopped(task) && has_ending => {}
            None if self.has(task, IDLE) && !has_ending && !self.is_stopped(task) => {}
            _ => self.reopen(task),
        }
    }

    fn reopen(&mut self, task: usize) {
        for mark in self.plan.marks_of(task) {
            let name = mark.names[0];
            let is_held_ending = name.starts_with("held on done") || name == "held retry";
            if is_held_ending || [SUCCEEDED, FAILED, STOPPED, HANDLED, WAITING, IDLE].contains(&name) {
                self.marks.set(mark.bit, false);
            }
        }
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
