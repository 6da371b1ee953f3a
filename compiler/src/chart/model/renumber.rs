//! Keeps a model's numbers in document order while its tree is being changed.

use std::mem::take;

use super::{
    Call, Chart, Condition, DataUse, HistoryId, ROOT, StateId, StoreId, Target, Transition, Trigger,
};

/// New numbers for the states, histories and stores of a chart. `None` for those that are gone.
pub struct Renumbering {
    pub states: Vec<Option<StateId>>,
    pub histories: Vec<Option<HistoryId>>,
    pub stores: Vec<Option<StoreId>>,
}

impl Chart {
    /// Numbers what can be reached from the root in document order, and drops the rest together
    /// with the ways into it. Returns the new number of each state.
    pub fn renumber(&mut self) -> Vec<Option<StateId>> {
        let mut order = Vec::new();
        let mut open = vec![ROOT];
        while let Some(state) = open.pop() {
            order.push(state);
            open.extend(self[state].children.iter().rev());
        }
        let histories: Vec<_> =
            order.iter().flat_map(|&state| &self[state].histories).map(|id| id.0).collect();
        let stores: Vec<_> = order.iter().flat_map(|&state| &self[state].stores).map(|id| id.0).collect();
        let order: Vec<_> = order.into_iter().map(|id| id.0).collect();
        let numbers = Renumbering {
            states: permute(&mut self.states, &order, StateId),
            histories: permute(&mut self.histories, &histories, HistoryId),
            stores: permute(&mut self.stores, &stores, StoreId),
        };
        numbers.apply(self);
        for id in self.ids().rev() {
            self[id].end = self[id].children.last().map_or(StateId(id.0 + 1), |&last| self[last].end);
            for child in self[id].children.clone() {
                self[child].parent = Some(id);
            }
            for index in 0..self[id].transitions.len() {
                self[id].transitions[index].source = id;
            }
        }
        self.set_domains();
        numbers.states
    }
}

/// Rearranges `items` into `order`, and says where each went.
fn permute<T, Id: Copy>(items: &mut Vec<T>, order: &[usize], id: impl Fn(usize) -> Id) -> Vec<Option<Id>> {
    let mut old: Vec<_> = take(items).into_iter().map(Some).collect();
    let mut numbers = vec![None; old.len()];
    for &index in order {
        numbers[index] = Some(id(items.len()));
        items.extend(old[index].take());
    }
    numbers
}

impl Renumbering {
    /// Rewrites every number that `chart` holds, but moves nothing.
    pub fn apply(&self, chart: &mut Chart) {
        for state in &mut chart.states {
            state.parent = state.parent.and_then(|parent| self.states[parent.0]);
            state.children = state.children.iter().filter_map(|child| self.states[child.0]).collect();
            state.histories = state.histories.iter().filter_map(|id| self.histories[id.0]).collect();
            state.stores = state.stores.iter().filter_map(|id| self.stores[id.0]).collect();
            state.initial.retain_mut(|target| self.target(target));
            state.transitions.retain_mut(|transition| self.transition(transition));
        }
        for history in &mut chart.histories {
            history.owner = self.states[history.owner.0].unwrap_or(ROOT);
            history.default.retain_mut(|target| self.target(target));
        }
        for store in &mut chart.stores {
            store.state = self.states[store.state.0].unwrap_or(ROOT);
        }
        chart.for_each_call(&mut |call| self.call(call));
    }

    fn target(&self, target: &mut Target) -> bool {
        let history = target.history.map(|history| self.histories[history.0]);
        let (Some(state), false) = (self.states[target.state.0], history == Some(None)) else { return false };
        (target.state, target.history) = (state, history.flatten());
        true
    }

    fn transition(&self, transition: &mut Transition) -> bool {
        self.conditions(&mut transition.only_if);
        transition.arms.retain_mut(|arm| {
            self.conditions(&mut arm.only_if);
            arm.targets.iter_mut().all(|target| self.target(target))
        });
        if let Trigger::Signal(signal) = &mut transition.trigger {
            let Some(state) = self.states[signal.state.0] else { return false };
            signal.state = state;
        }
        !transition.arms.is_empty()
    }

    fn conditions(&self, conditions: &mut Vec<Condition>) {
        conditions.retain_mut(|condition| match condition {
            Condition::Switch { store, .. } => self.stores[store.0].map(|new| *store = new).is_some(),
            Condition::Not(inner) => {
                self.conditions(inner);
                true
            }
            Condition::Outside(state) => self.states[state.0].map(|new| *state = new).is_some(),
        });
    }

    fn call(&self, call: &mut Call) {
        self.conditions(&mut call.only_if);
        for state in &mut call.needs.tested_states {
            *state = state.and_then(|state| self.states[state.0]);
        }
        // Code that uses a state's data lies inside that state, and so goes when it goes.
        for DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store) in
            &mut call.needs.data
        {
            *store = self.stores[store.0].unwrap_or(*store);
        }
    }
}
