//! Tasks and decisions: how a state ends, and what keeps it from being entered or left.

use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{ROOT, StateId, StoreId};
use crate::name::Text;
use crate::state::Kind;
use crate::transition::{HistoryId, Transition};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    Failure,
}

impl Ending {
    pub const BOTH: [Self; 2] = [Self::Success, Self::Failure];

    /// The word in `on done(..)`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failure => "failure",
        }
    }
}

/// What moves a state from one child to the next, besides transitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Free,
    Sequence,
    Select,
}

/// What a [`Transition`] stands for. The clauses of a state are transitions too, because they have
/// guards, timers and targets like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Transition,
    /// A `requires`, whose guard is the condition and whose arm is the `else`.
    Requires,
    /// A `cooldown`, whose timer starts when its state is exited.
    Cooldown {
        on_failure: bool,
    },
    /// A `commit`, whose timer, if it has one, is the `for`.
    Commit,
    /// A `retry`, whose timer starts when its state fails, and whose `weights` give the number of retries.
    Retry,
    /// Nobody wrote it: [`Chart::expanded`] has added it.
    Implied(Implied),
}

/// The rule that an implied transition carries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implied {
    /// A step has ended.
    Sequence,
    /// The running child has ended.
    Select,
    /// A `select` chooses again. The transition has an arm for each child, then one for none, and last one that changes
    /// nothing.
    Reconsider,
    /// All regions have succeeded, or one has failed.
    Parallel,
    /// A chart's only state has ended.
    Chart,
}

/// What an arm does in place of entering targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// `succeed` or `fail`.
    End { task: StateId, ending: Ending },
    /// Asks this `select` to choose again.
    Reconsider(StateId),
    /// Exits the child of this `select`, and then chooses.
    Choose(StateId),
    /// Exits the child of this `select`.
    Idle(StateId),
    /// Ends this parallel state in success, and leaves its regions active.
    Complete(StateId),
}

impl Verb {
    /// As it is written after `=>`, or would be.
    pub fn word(self) -> &'static str {
        match self {
            Self::End { ending: Ending::Success, .. } | Self::Complete(_) => "succeed",
            Self::End { ending: Ending::Failure, .. } => "fail",
            Self::Reconsider(_) | Self::Choose(_) => "reconsider",
            Self::Idle(_) => "nothing",
        }
    }
}

/// What is in the brackets of `on done(..)`.
#[derive(Clone, Debug)]
pub enum DonePattern {
    Kind(Ending),
    Final {
        state: StateId,
        /// The text after its name.
        payload: Text,
        /// The store that the payload's patterns read, if it has any.
        store: Option<StoreId>,
        is_refutable: bool,
    },
}

/// Which clauses of a state are checked just before it is entered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    /// None: they were checked before the transition was taken.
    Open,
    Requires,
    RequiresAndCooldown,
}

impl Transition {
    /// Whether its timer runs from the entry of its state.
    pub fn starts_at_entry(&self) -> bool {
        self.timer().is_some() && matches!(self.purpose, Purpose::Transition | Purpose::Commit)
    }

    pub fn is_cooldown(&self) -> bool {
        matches!(self.purpose, Purpose::Cooldown { .. })
    }

    pub fn is_implied(&self) -> bool {
        matches!(self.purpose, Purpose::Implied(_))
    }

    /// Whether it is a `requires`, `cooldown` or `commit`, which no trigger takes.
    pub fn is_hold(&self) -> bool {
        self.is_cooldown() || matches!(self.purpose, Purpose::Requires | Purpose::Commit)
    }

    /// Whether, once its guards hold, it leads somewhere however the switches are set.
    pub fn always_leads_on(&self) -> bool {
        // A switch that splits an arm leaves two, of which one is always on.
        let is_whole = self.arms.len() > 1 || self.arms.iter().all(|arm| arm.only_if.is_empty());
        is_whole && self.arms.iter().all(|arm| arm.domain.is_some())
    }

    /// Whether the transition always leads somewhere, and has no guard and no switch.
    pub fn is_sure_way_on(&self) -> bool {
        self.written_guards().is_empty() && self.only_if.is_empty() && self.always_leads_on()
    }
}

impl Chart {
    /// The keyword of the chart's first construct that needs endings to be tracked, and the state that has it.
    pub fn first_task_word(&self) -> Option<(&'static str, StateId)> {
        for id in self.ids() {
            let state = &self[id];
            let mut word = match state.flow {
                Flow::Sequence => Some("sequence"),
                Flow::Select => Some("select"),
                Flow::Free if state.is_failure => Some("failure"),
                Flow::Free => self.resume_of(id).map(|_| "resume"),
            };
            for transition in &state.transitions {
                word = word.or(transition.word());
                word = word.or(transition.done.as_ref().map(|_| "on done(..)"));
                for arm in &transition.arms {
                    word = word.or(arm.verb.map(Verb::word));
                }
            }
            if let Some(word) = word {
                return Some((word, id));
            }
        }
        None
    }

    pub fn uses_tasks(&self) -> bool {
        self.first_task_word().is_some()
    }

    /// The task that `succeed` and `fail` end, looking outwards from `state`.
    pub fn nearest_task(&self, mut state: StateId) -> StateId {
        while let Some(parent) = self[state].parent {
            let own = &self[state];
            let is_part = self[parent].flow != Flow::Free || self.is_region(state);
            if is_part || own.handles_ending || own.sub_chart.is_some() || own.flow != Flow::Free {
                break;
            }
            state = parent;
        }
        state
    }

    /// The children of `state` that are not final.
    pub fn steps_of(&self, state: StateId) -> Vec<StateId> {
        let mut steps = self[state].children.clone();
        steps.retain(|&child| self[child].kind != Kind::Final);
        steps
    }

    /// How the parent of `state` moves between its children.
    pub fn flow_around(&self, state: StateId) -> Flow {
        self[state].parent.map_or(Flow::Free, |parent| self[parent].flow)
    }

    /// How entering the final state `end` ends its parent.
    pub fn ending_of(&self, end: StateId) -> Ending {
        if self[end].is_failure { Ending::Failure } else { Ending::Success }
    }

    pub fn retry_of(&self, state: StateId) -> Option<&Transition> {
        self[state].transitions.iter().find(|transition| transition.purpose == Purpose::Retry)
    }

    pub fn resume_of(&self, state: StateId) -> Option<HistoryId> {
        self[state].histories.iter().find(|&&history| self[history].resumes).copied()
    }

    /// The `resume`s that can keep `state`.
    pub fn resumes_around(&self, state: StateId) -> Vec<HistoryId> {
        let mut resumes = Vec::new();
        for outer in self.lineage(state) {
            resumes.extend(self.resume_of(outer));
        }
        resumes
    }

    /// The clauses of `state` that `gate` checks, in the order in which it does.
    pub fn clauses_at(&self, state: StateId, gate: Gate) -> Vec<&Transition> {
        let (mut clauses, mut requires) = (Vec::new(), Vec::new());
        for clause in &self[state].transitions {
            if clause.is_cooldown() && gate == Gate::RequiresAndCooldown {
                clauses.push(clause);
            } else if clause.purpose == Purpose::Requires && clause.claim.is_none() && gate != Gate::Open {
                requires.push(clause);
            }
        }
        clauses.append(&mut requires);
        // Claims come last, so that a machine joins a pool's line only if no other clause blocks it.
        if gate != Gate::Open {
            clauses.append(&mut self.claims_of(state));
        }
        clauses
    }

    /// The `requires` whose `else` is taken when `clause` refuses. A cooldown uses the first such `requires` of its
    /// state.
    pub fn else_of<'a>(&'a self, clause: &'a Transition) -> Option<&'a Transition> {
        let has_else =
            |each: &&Transition| each.purpose == Purpose::Requires && each.arms[0].domain.is_some();
        if clause.is_cooldown() {
            self[clause.source].transitions.iter().find(has_else)
        } else {
            Some(clause).filter(has_else)
        }
    }

    /// Whether an `else` is sure to be there when `clause` refuses.
    pub fn has_else(&self, clause: &Transition) -> bool {
        clause.is_broken || self.else_of(clause).is_some_and(Transition::always_leads_on)
    }

    /// Whether the `else`s lead from `clause` back to its own state.
    pub fn is_in_circle(&self, clause: &Transition) -> bool {
        let (mut open, mut seen) = (Vec::from([clause]), Vec::new());
        while let Some(next) = open.pop() {
            for arm in &next.arms {
                let Some(target) = arm.targets.first() else { continue };
                if target.state == clause.source {
                    return true;
                }
                if !seen.contains(&target.state) {
                    seen.push(target.state);
                    open.append(&mut self.clauses_at(target.state, Gate::Requires));
                }
            }
        }
        false
    }

    /// Whether `state` has children, and can be active without any of them. Known once expanded.
    pub fn can_be_childless(&self, state: StateId) -> bool {
        let own = &self[state];
        !own.children.is_empty() && (own.can_stop || own.flow != Flow::Free)
    }

    /// Whether `state` is the root, or holds a sub-chart.
    pub fn is_chart(&self, state: StateId) -> bool {
        state == ROOT || self[state].sub_chart.is_some()
    }
}

impl Purpose {
    /// The keyword of the construct, or `None` for a plain transition.
    pub fn word(self) -> Option<&'static str> {
        Some(match self {
            Self::Transition => return None,
            Self::Requires => "requires",
            Self::Cooldown { .. } => "cooldown",
            Self::Commit => "commit",
            Self::Retry => "retry",
            Self::Implied(Implied::Sequence) => "sequence",
            Self::Implied(Implied::Select | Implied::Reconsider) => "select",
            Self::Implied(Implied::Parallel) => "parallel",
            Self::Implied(Implied::Chart) => "chart",
        })
    }
}
