//! Marks: the flags and counts that a machine keeps for tasks and decisions.

use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{Condition, ROOT, StateId};
use crate::task::{Ending, Flow, Purpose};
use crate::transition::TransitionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub state: StateId,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Ended(Ending),
    /// The task was ended by `succeed` or `fail`, so nothing inside it is active.
    Stopped,
    /// The task's `on done`s have been tried.
    Handled,
    /// The task has failed, and waits to retry. This does not count as an ending.
    Waiting,
    /// How often the task has begun to wait for a retry. The only mark that is a number.
    Retries,
    /// A `select` has found nothing eligible.
    Idle,
    /// A `select` has been asked to choose again.
    Reconsider,
    /// The state has been tried, so its `select` leaves it out of the next choice.
    Tried,
    /// This transition has been triggered, and is held back.
    Held(TransitionId),
    /// This `when .. => reconsider` has been taken in this call.
    Spent(TransitionId),
    /// This `no_repeat` last took the arm whose weight has this index.
    Last(TransitionId, usize),
    /// The machine stands in line for this claim.
    InLine(TransitionId),
    /// The claim has held back a polled transition. This and the next two last until the `when`s are next tried.
    Refused(TransitionId),
    /// A chosen transition has been promised a place for this claim.
    Promised(TransitionId),
    /// This claim's place has just been given back, and may be handed on.
    GivenBack(TransitionId),
}

/// How long a mark lasts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    /// Until the machine has handled the event, timer or tick at hand.
    Call,
    /// While this state is active, or kept by a `resume`.
    State(StateId),
    Machine,
}

impl MarkKind {
    pub fn of(self, state: StateId) -> Mark {
        Mark { state, kind: self }
    }
}

impl Mark {
    pub fn is_set(self) -> Condition {
        Condition::Marked(self)
    }

    pub fn is_clear(self) -> Condition {
        Condition::Not(Vec::from([self.is_set()]))
    }
}

impl Condition {
    pub fn inside(state: StateId) -> Self {
        Self::Not(Vec::from([Self::Outside(state)]))
    }

    /// `task` has succeeded or failed.
    pub fn has_ended(task: StateId) -> Self {
        Self::Not(Vec::from(Ending::BOTH.map(|ending| MarkKind::Ended(ending).of(task).is_clear())))
    }

    /// The conditions that `task` has ended, and that its `on done`s have yet to be tried.
    pub fn is_unhandled(task: StateId) -> Vec<Self> {
        Vec::from([Self::has_ended(task), MarkKind::Handled.of(task).is_clear(), Self::inside(task)])
    }

    /// The conditions that `task` has not been stopped, and is not waiting to retry.
    pub fn is_under_way(task: StateId) -> Vec<Self> {
        Vec::from([MarkKind::Stopped.of(task).is_clear(), MarkKind::Waiting.of(task).is_clear()])
    }
}

impl Chart {
    /// Every mark that a machine of this expanded chart can set.
    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for id in self.ids() {
            let (state, first) = (&self[id], marks.len());
            let (retries, reconsiders) = (self.retry_of(id).is_some(), state.reconsiders.is_some());
            for (kind, is_used) in [
                (MarkKind::Ended(Ending::Success), state.is_tracked),
                (MarkKind::Ended(Ending::Failure), state.is_tracked),
                (MarkKind::Stopped, state.can_stop),
                (MarkKind::Handled, state.is_tracked && id != ROOT),
                (MarkKind::Waiting, retries),
                (MarkKind::Retries, retries),
                (MarkKind::Idle, reconsiders),
                (MarkKind::Reconsider, reconsiders),
                (MarkKind::Tried, self.flow_around(id) == Flow::Select),
            ] {
                if is_used {
                    marks.push(kind.of(id));
                }
            }
            for transition in &state.transitions {
                if transition.waits {
                    marks.push(MarkKind::Held(transition.id).of(id));
                }
                if transition.claim.is_some() {
                    use MarkKind::{GivenBack, InLine, Promised, Refused};
                    let kinds = [Promised, GivenBack, InLine, Refused];
                    for kind in &kinds[..if self.has_line(transition.id) { 4 } else { 2 }] {
                        marks.push(kind(transition.id).of(id));
                    }
                }
                for arm in &transition.arms {
                    for mark in &arm.sets {
                        let is_own = matches!(mark.kind, MarkKind::Spent(_) | MarkKind::Last(..));
                        if is_own && !marks[first..].contains(mark) {
                            marks.push(*mark);
                        }
                    }
                }
            }
        }
        marks
    }

    pub fn life_of(&self, mark: Mark) -> Life {
        let parent = self[mark.state].parent.unwrap_or(ROOT);
        match mark.kind {
            MarkKind::Spent(_) | MarkKind::Refused(_) | MarkKind::Promised(_) | MarkKind::GivenBack(_) => {
                Life::Call
            }
            MarkKind::Tried if self[parent].reconsiders.is_some() => Life::Call,
            MarkKind::Tried => Life::State(parent),
            MarkKind::Last(..) | MarkKind::InLine(_) => Life::Machine,
            _ => Life::State(mark.state),
        }
    }

    /// `state`, and the enclosing parallel states whose endings depend on its ending.
    pub fn reopened_with(&self, mut state: StateId) -> Vec<StateId> {
        let mut tasks = Vec::from([state]);
        while let Some(parallel) = self[state].parent.filter(|_| self.is_region(state)) {
            tasks.push(parallel);
            state = parallel;
        }
        tasks
    }

    /// The marks to clear when `task` is reopened, or ends again.
    pub fn ending_marks(&self, task: StateId) -> Vec<Mark> {
        use MarkKind::{Ended, Handled, Held, Idle, Stopped, Waiting};
        let kinds = [Ended(Ending::Success), Ended(Ending::Failure), Stopped, Handled, Waiting, Idle];
        let mut marks = Vec::from(kinds.map(|kind| kind.of(task)));
        for transition in &self[task].transitions {
            if transition.waits && (transition.is_on_done() || transition.purpose == Purpose::Retry) {
                marks.push(Held(transition.id).of(task));
            }
        }
        marks
    }

    /// The marks of those `on done`s of `task` that can wait.
    pub fn held_done_marks(&self, task: StateId) -> Vec<Mark> {
        let mut marks = Vec::new();
        for transition in &self[task].transitions {
            if transition.waits && transition.is_on_done() {
                marks.push(MarkKind::Held(transition.id).of(task));
            }
        }
        marks
    }
}
