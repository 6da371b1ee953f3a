//! What a transition exits and enters, as data. The checks, the generator and the interpreter all
//! follow these routes.

use alloc::vec::Vec;

use crate::chart::{Chart, Semantics};
use crate::code::{ROOT, StateId};
use crate::state::Kind;
use crate::task::{Ending, Flow, Gate, Verb};
use crate::transition::{Arm, HistoryId, Target, Transition};

/// A transition with one of its arms chosen.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub transition: &'a Transition,
    /// An index into the transition's arms.
    pub index: usize,
}

/// Which states a route exits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Nothing,
    /// The active descendants of this state.
    Inside(StateId),
    /// This state too.
    Whole(StateId),
}

/// What is entered inside one state: SCXML's `computeEntrySet`, as a tree.
pub enum Entry<'a> {
    /// The state's initial action runs, and then [`Chart::default_entry`].
    Default,
    /// What this history remembers or, if nothing, [`Chart::entry_without_memory`].
    History(HistoryId),
    /// The one child of a compound state, every region of a parallel one, or nothing for a leaf.
    Children(Vec<Arrival<'a>>),
    /// The child that a `select` chooses.
    Choice,
    /// Nothing, and the state ends.
    End(Ending),
}

/// One state that is entered.
pub struct Arrival<'a> {
    pub state: StateId,
    /// The target that names it, which carries its arguments.
    pub named_by: Option<&'a Target>,
    /// The first target strictly inside it.
    pub towards: Option<&'a Target>,
    pub gate: Gate,
    pub inside: Entry<'a>,
}

/// How the transitions with the same trigger can conflict in one SCXML step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rivalry {
    /// The innermost enabled one is the only one taken, and no other need be tried.
    Single,
    /// Each region may take one, and none of them leaves its region.
    Independent,
    /// Two may exit the same state, which must be settled at run time.
    Contested,
}

impl<'a> Route<'a> {
    pub fn arm(self) -> &'a Arm {
        &self.transition.arms[self.index]
    }

    pub fn exit(self) -> Exit {
        self.arm().exit()
    }

    /// The state that the machine is inside afterwards.
    pub fn scope(self) -> StateId {
        self.arm().domain.unwrap_or(self.transition.source)
    }

    /// The route's priority under STATEMATE, lowest first: outer scopes, and within one scope the targetless reactions.
    pub fn rank(self) -> usize {
        2 * self.scope().0 + usize::from(self.arm().domain.is_some())
    }
}

impl Arm {
    pub fn exit(&self) -> Exit {
        match self.domain {
            None => Exit::Nothing,
            Some(source) if self.restarts => Exit::Whole(source),
            Some(domain) => Exit::Inside(domain),
        }
    }
}

impl Arrival<'_> {
    /// The `resume` by which it is entered.
    pub fn resume(&self, chart: &Chart) -> Option<HistoryId> {
        match self.inside {
            Entry::History(history) if chart[history].resumes => Some(history),
            _ => None,
        }
    }
}

impl Transition {
    pub fn routes(&self) -> Vec<Route<'_>> {
        let mut routes = Vec::new();
        for index in 0..self.arms.len() {
            routes.push(Route { transition: self, index });
        }
        routes
    }
}

impl Chart {
    /// What `route` enters, once its exits are done.
    pub fn entry_of<'a>(&self, route: Route<'a>) -> Entry<'a> {
        match (route.exit(), route.arm().verb) {
            (_, Some(Verb::End { ending, .. })) => Entry::End(ending),
            (_, Some(Verb::Choose(_))) => Entry::Choice,
            (Exit::Nothing, _) | (_, Some(_)) => Entry::Children(Vec::new()),
            (Exit::Inside(domain), _) => self.entry(domain, &route.arm().targets, Gate::RequiresAndCooldown),
            (Exit::Whole(state), _) => {
                let named_by = route.arm().targets.first();
                let is_cleared = named_by.is_some_and(|target| target.is_cleared);
                Entry::Children(Vec::from([Arrival {
                    state,
                    named_by,
                    towards: None,
                    gate: if is_cleared { Gate::Open } else { Gate::Requires },
                    inside: Entry::Default,
                }]))
            }
        }
    }

    /// What is entered inside `state` when no target lies in it. It is never [`Entry::Default`].
    pub fn default_entry(&self, state: StateId) -> Entry<'_> {
        self.entry(state, &self[state].initial, Gate::Requires)
    }

    /// What a history enters before it has recorded anything.
    pub fn entry_without_memory(&self, history: HistoryId) -> Entry<'_> {
        self.entry(self[history].owner, self.history_default(history), Gate::Requires)
    }

    /// Where those of `targets` that lie inside `state` lead. With none, it is the first child.
    /// `gate` is what is checked on the way to them.
    fn entry<'a>(&self, state: StateId, targets: &'a [Target], gate: Gate) -> Entry<'a> {
        let mut children = &self[state].children[..];
        for target in targets {
            if let Some(history) = target.history
                && target.state == state
            {
                return Entry::History(history);
            }
        }
        if self[state].is_compound() {
            let wanted = match (self.first_inside(state, targets), self[state].flow) {
                (Some(target), _) => target.state,
                (None, Flow::Free) => ROOT,
                (None, Flow::Sequence) => self.steps_of(state).first().copied().unwrap_or(ROOT),
                (None, Flow::Select) => return Entry::Choice,
            };
            let index = children.partition_point(|&child| child <= wanted).saturating_sub(1);
            children = &children[index..=index];
        }
        let mut arrivals = Vec::new();
        for &child in children {
            let named_by = targets.iter().find(|target| target.state == child && target.history.is_none());
            let towards = self.first_inside(child, targets);
            let inside = if towards.is_some() { self.entry(child, targets, gate) } else { Entry::Default };
            let gate = match (named_by, towards) {
                (Some(target), _) if target.is_cleared => Gate::Open,
                (None, None) if self[state].flow == Flow::Sequence => Gate::RequiresAndCooldown,
                (None, None) => Gate::Requires,
                _ if matches!(inside, Entry::History(_)) => Gate::Requires,
                _ => gate,
            };
            arrivals.push(Arrival { state: child, named_by, towards, gate, inside });
        }
        Entry::Children(arrivals)
    }

    fn first_inside<'a>(&self, state: StateId, targets: &'a [Target]) -> Option<&'a Target> {
        targets.iter().find(|target| self.encloses(state, target))
    }

    /// The state whose active descendants `arm` exits, when it is written in `source`.
    pub(crate) fn domain(&self, source: StateId, arm: &Arm) -> Option<StateId> {
        if arm.restarts {
            return Some(source);
        }
        if let Some(Verb::End { task: state, .. } | Verb::Choose(state) | Verb::Idle(state)) = arm.verb {
            return Some(state);
        }
        if arm.targets.is_empty() {
            return None;
        }
        for state in if arm.reenter { self.ancestors(source) } else { self.lineage(source) } {
            let holds = |target: &Target| match self.semantics {
                Semantics::Scxml => self.encloses(state, target),
                // A history counts as its state, which is exited and entered.
                Semantics::Statemate { .. } => state != target.state && self.contains(state, target.state),
            };
            if self[state].is_compound() && arm.targets.iter().all(holds) {
                return Some(state);
            }
        }
        Some(ROOT)
    }

    /// Classifies `candidates`, which are all the transitions that wait for one trigger, in the order of their ids.
    pub fn rivalry(&self, candidates: &[&Transition]) -> Rivalry {
        let (mut are_orthogonal, mut span_regions) = (false, false);
        let (mut all_exit, mut all_stay_home) = (true, true);
        // The sources around the one at hand, outermost first.
        let mut around: Vec<StateId> = Vec::new();
        for transition in candidates {
            let (source, region) = (transition.source, self.region_of(transition.source));
            if let Some(&previous) = around.last() {
                let common = self.common_ancestor(previous, source);
                are_orthogonal |= common != previous && self[common].kind == Kind::Parallel;
            }
            while around.pop_if(|outer| !self.contains(*outer, source)).is_some() {}
            span_regions |= around.first().is_some_and(|&outer| outer < region);
            around.push(source);
            for route in transition.routes() {
                all_exit &= route.exit() != Exit::Nothing || transition.defers;
                all_stay_home &= route.scope() >= region;
            }
        }
        // Of two nested transitions that both have targets, the inner one always wins.
        if !are_orthogonal && (!span_regions || all_exit) {
            Rivalry::Single
        } else if !span_regions && all_stay_home {
            Rivalry::Independent
        } else {
            Rivalry::Contested
        }
    }
}
