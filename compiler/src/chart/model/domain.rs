//! Which states a transition exits.

use super::{Arm, Chart, ROOT, Semantics, StateId, Target};

impl Chart {
    /// Works out the domain of every arm, from the tree as it is now.
    pub fn set_domains(&mut self) {
        for source in self.ids() {
            let mut transitions = std::mem::take(&mut self[source].transitions);
            for arm in transitions.iter_mut().flat_map(|transition| &mut transition.arms) {
                arm.domain = self.domain(source, arm);
            }
            self[source].transitions = transitions;
        }
    }

    fn domain(&self, source: StateId, arm: &Arm) -> Option<StateId> {
        if arm.restarts {
            return Some(source);
        }
        let holds = |state, target: &Target| match self.header.semantics {
            Semantics::Scxml => self.encloses(state, target),
            // A history counts as its state, which is exited and entered.
            Semantics::Statemate { .. } => state != target.state && self.contains(state, target.state),
        };
        let holds_targets = |&state: &StateId| {
            self[state].is_compound() && arm.targets.iter().all(|target| holds(state, target))
        };
        let mut candidates = self.lineage(source).skip(usize::from(arm.reenter));
        (!arm.targets.is_empty()).then(|| candidates.find(holds_targets).unwrap_or(ROOT))
    }
}
