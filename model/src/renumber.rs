//! Renumbers a chart's states, histories and stores into document order after its tree has changed.

use alloc::vec;
use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{Call, Condition, DataUse, ROOT, StateId, StoreId};
use crate::task::{DonePattern, Purpose, Verb};
use crate::transition::{Arm, HistoryId, Target, Transition, TransitionId, Trigger};

/// New numbers for the states, histories and stores of a chart. `None` for those that are gone.
pub struct Renumbering {
    pub states: Vec<Option<usize>>,
    pub histories: Vec<Option<usize>>,
    pub stores: Vec<Option<usize>>,
}

impl Chart {
    /// Numbers the root and its descendants in document order. Drops the states that have been detached from the tree,
    /// and the transitions into them.
    pub fn renumber(&mut self) -> Renumbering {
        let (mut states, mut histories, mut stores) = (Vec::new(), Vec::new(), Vec::new());
        let mut open = vec![ROOT];
        while let Some(state) = open.pop() {
            states.push(state.0);
            self[state].histories.iter().for_each(|history| histories.push(history.0));
            self[state].stores.iter().for_each(|store| stores.push(store.0));
            for &child in self[state].children.iter().rev() {
                open.push(child);
            }
        }
        let numbers = Renumbering {
            states: permute(&mut self.states, &states),
            histories: permute(&mut self.histories, &histories),
            stores: permute(&mut self.stores, &stores),
        };
        numbers.apply(self);
        self.link();
        numbers
    }

    /// Works out all that follows from the order of the states and their lists of children: parents,
    /// ends, and the ids, sources and domains of transitions.
    pub fn link(&mut self) {
        for id in self.ids().rev() {
            self[id].end = StateId(id.0 + 1);
            for index in 0..self[id].children.len() {
                let child = self[id].children[index];
                self[child].parent = Some(id);
                self[id].end = self[child].end;
            }
        }
        let mut count = 0;
        for source in self.ids() {
            let mut transitions = core::mem::take(&mut self[source].transitions);
            self[source].first_transition = TransitionId(count);
            for transition in &mut transitions {
                (transition.id, transition.source) = (TransitionId(count), source);
                count += 1;
                for arm in &mut transition.arms {
                    arm.domain = self.domain(source, arm);
                }
            }
            self[source].transitions = transitions;
        }
    }
}

/// Keeps the items whose indices are in `order`, in that order, and says where each went.
fn permute<T>(items: &mut Vec<T>, order: &[usize]) -> Vec<Option<usize>> {
    let mut numbers = vec![None; items.len()];
    for (new, &old) in order.iter().enumerate() {
        numbers[old] = Some(new);
    }
    let mut places = numbers.clone();
    for index in 0..items.len() {
        while let Some(place) = places[index]
            && place != index
        {
            items.swap(index, place);
            places.swap(index, place);
        }
    }
    items.truncate(order.len());
    numbers
}

/// Gives `id` its new number, and says whether it has one.
fn update(id: &mut usize, numbers: &[Option<usize>]) -> bool {
    let Some(new) = numbers[*id] else { return false };
    *id = new;
    true
}

impl Renumbering {
    /// A renumbering that keeps the order of everything in `chart`, and adds these offsets to its ids.
    pub fn shifting(chart: &Chart, states: usize, histories: usize, stores: usize) -> Self {
        let counting = |from: usize, count: usize| {
            let mut numbers = Vec::new();
            for number in from..from + count {
                numbers.push(Some(number));
            }
            numbers
        };
        Self {
            states: counting(states, chart.states.len()),
            histories: counting(histories, chart.histories.len()),
            stores: counting(stores, chart.stores.len()),
        }
    }

    pub fn state(&self, old: StateId) -> Option<StateId> {
        self.states[old.0].map(StateId)
    }

    /// Rewrites every number that `chart` holds, but moves nothing.
    pub fn apply(&self, chart: &mut Chart) {
        for state in &mut chart.states {
            state.parent = state.parent.and_then(|parent| self.state(parent));
            state.children.retain_mut(|StateId(id)| update(id, &self.states));
            state.histories.retain_mut(|HistoryId(id)| update(id, &self.histories));
            state.stores.retain_mut(|StoreId(id)| update(id, &self.stores));
            self.targets(&mut state.initial);
            state.transitions.retain_mut(|transition| self.transition(transition));
        }
        for history in &mut chart.histories {
            history.owner = self.state(history.owner).unwrap_or(ROOT);
            self.targets(&mut history.default);
        }
        for store in &mut chart.stores {
            store.state = self.state(store.state).unwrap_or(ROOT);
        }
        chart.for_each_call(&mut |call| self.call(call));
    }

    /// Drops the targets that are gone, and returns whether all were kept.
    fn targets(&self, targets: &mut Vec<Target>) -> bool {
        let count = targets.len();
        targets.retain_mut(|target| {
            let has_history = target.history.as_mut().is_none_or(|HistoryId(id)| update(id, &self.histories));
            has_history && update(&mut target.state.0, &self.states)
        });
        targets.len() == count
    }

    fn transition(&self, transition: &mut Transition) -> bool {
        self.conditions(&mut transition.only_if);
        transition.arms.retain_mut(|arm| {
            self.conditions(&mut arm.only_if);
            let has_subject = match &mut arm.verb {
                Some(Verb::End { task: state, .. } | Verb::Reconsider(state)) => {
                    update(&mut state.0, &self.states)
                }
                _ => true,
            };
            has_subject && self.targets(&mut arm.targets)
        });
        if transition.purpose == Purpose::Requires && transition.arms.is_empty() {
            // The clause stays: it has lost only its `else`.
            transition.arms.push(Arm::default());
        }
        if let Some(DonePattern::Final { state, store, .. }) = &mut transition.done {
            let has_store = store.as_mut().is_none_or(|StoreId(id)| update(id, &self.stores));
            if !has_store || !update(&mut state.0, &self.states) {
                return false;
            }
        }
        let has_trigger = match &mut transition.trigger {
            Trigger::Signal(signal) => update(&mut signal.state.0, &self.states),
            _ => true,
        };
        has_trigger && !transition.arms.is_empty()
    }

    fn conditions(&self, conditions: &mut Vec<Condition>) {
        conditions.retain_mut(|condition| match condition {
            Condition::Switch { store, .. } => update(&mut store.0, &self.stores),
            Condition::Not(inner) => {
                self.conditions(inner);
                true
            }
            Condition::Outside(state) => update(&mut state.0, &self.states),
            Condition::Marked(mark) => update(&mut mark.state.0, &self.states),
        });
    }

    fn call(&self, call: &mut Call) {
        self.conditions(&mut call.only_if);
        call.private_to = call.private_to.and_then(|state| self.state(state));
        for state in &mut call.needs.tested_states {
            *state = state.and_then(|state| self.state(state));
        }
        // Code that uses a state's data or time lies inside that state, and so goes when it goes.
        if let Some(state) = &mut call.needs.stopwatch {
            update(&mut state.0, &self.states);
        }
        for DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store) in
            &mut call.needs.data
        {
            update(&mut store.0, &self.stores);
        }
    }
}
