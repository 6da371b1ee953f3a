//! Lists the *pieces* of a chart: each use of the user's Rust, with its role. A reloaded chart calls them by number.

use alloc::vec::Vec;

use crate::{Call, Chart, Condition, DataUse, Delay, Input, Name, StoreId, Transition};

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub call: &'a Call,
    pub role: Role<'a>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Guard,
    /// The first guard of this transition, together with its continuation.
    Binding(&'a Transition),
    Action,
    Delay,
    Numbers,
    /// Initialises the field with this index.
    Value(StoreId, usize),
    Claim(StoreId, usize),
    Arguments(StoreId),
}

impl Chart {
    /// Every use, except for the parts of continuations and the values of chart data.
    pub fn pieces<'a>(&'a self) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        let mut add = |role: Role<'a>, call: &'a Call| {
            pieces.extend((!call.is_in_continuation()).then_some(Piece { call, role }));
        };
        for state in &self.states {
            for calls in
                [&state.entry, &state.exit, &state.during, &state.advance, state.initial_action.as_slice()]
            {
                calls.iter().for_each(|call| add(Role::Action, call));
            }
            state.scores.iter().chain(&state.margins).for_each(|amount| add(Role::Numbers, &amount.call));
        }
        self.histories
            .iter()
            .flat_map(|history| &history.default_action)
            .for_each(|call| add(Role::Action, call));
        for store in self.state_stores() {
            for (index, field) in self[store].fields.iter().enumerate() {
                field.value.iter().for_each(|call| add(Role::Value(store, index), call));
                let claim = self.claim_for(self[store].state, field);
                claim
                    .iter()
                    .flat_map(|claim| &claim.guards)
                    .for_each(|call| add(Role::Claim(store, index), call));
            }
        }
        for transition in self.transitions() {
            for (index, guard) in transition.guards.iter().enumerate().filter(|_| transition.claim.is_none())
            {
                let binds = index == 0 && transition.continuation.is_some();
                add(if binds { Role::Binding(transition) } else { Role::Guard }, guard);
            }
            if let Some(timer) = transition.timer() {
                timer.scales.iter().for_each(|call| add(Role::Numbers, call));
                if let Delay::Computed(call) = &timer.delay {
                    add(Role::Delay, call);
                }
            }
            transition.weights.iter().for_each(|call| add(Role::Numbers, call));
            transition.action.iter().for_each(|call| add(Role::Action, call));
            for target in transition.arms.iter().flat_map(|arm| &arm.targets) {
                if let (Some(call), Some(store)) = (&target.arguments, self.arguments_of(target.state)) {
                    add(Role::Arguments(store), call);
                }
            }
        }
        pieces
    }

    /// The first piece with each [`key`](Piece::key), in the order of their numbers.
    pub fn distinct_pieces(&self) -> Vec<Piece<'_>> {
        let (mut pieces, mut keys) = (self.pieces(), Vec::new());
        pieces.retain(|piece| {
            let key = piece.key(self, &Some);
            keys.binary_search(&key).map_err(|place| keys.insert(place, key)).is_err()
        });
        pieces
    }

    /// Every switch that is tested, in the order of their numbers.
    pub fn switches(&self) -> Vec<(StoreId, &Name)> {
        let mut open: Vec<&Condition> = self.calls().iter().flat_map(|call| &call.only_if).collect();
        for transition in self.transitions() {
            open.extend(transition.only_if.iter().chain(transition.arms.iter().flat_map(|arm| &arm.only_if)));
        }
        let mut switches = Vec::new();
        while let Some(condition) = open.pop() {
            match condition {
                Condition::Switch { store, name } if !switches.contains(&(*store, name)) => {
                    switches.push((*store, name))
                }
                Condition::Not(inner) => open.extend(inner),
                _ => {}
            }
        }
        switches
    }

    /// The events that generated code can tell apart, in the order of their numbers.
    pub fn known_events(&self) -> Vec<&str> {
        let declared = self.events.iter().flat_map(|events| &events.names).flat_map(|names| &names.variants);
        let mut names: Vec<&str> = declared.map(|name| &**name).collect();
        for variant in self.heard_variants() {
            if !names.contains(&variant.name.plain()) {
                names.push(variant.name.plain());
            }
        }
        names
    }

    /// For each output of the continuation of `transition`, the store whose arguments it makes, unless an edit has dropped it.
    pub fn outputs_of(&self, transition: &Transition) -> Vec<Option<StoreId>> {
        let mut stores = alloc::vec![None; transition.continuation.as_ref().map_or(0, |own| own.outputs)];
        for target in transition.arms.iter().flat_map(|arm| &arm.targets) {
            if let Some(Call { input: Input::Bindings(index), .. }) = target.arguments {
                stores[index] = self.arguments_of(target.state);
            }
        }
        stores
    }
}

impl Piece<'_> {
    /// A key that is equal for two pieces if one function, given the same stores, serves both. `rename` maps store ids
    /// to those of the compiled chart.
    pub fn key(&self, chart: &Chart, rename: &dyn Fn(StoreId) -> Option<StoreId>) -> Vec<u64> {
        let number = |store: StoreId| rename(store).map_or(u64::MAX, |store| store.0 as u64);
        let mut key = Vec::new();
        let mut add = |call: &Call| {
            key.push(call.id.0);
            for &(DataUse::Earlier(store, _) | DataUse::Field(store, _) | DataUse::Store(store)) in
                &call.needs.data
            {
                key.push(number(store));
            }
        };
        add(self.call);
        match self.role {
            Role::Binding(transition) => {
                let mut parts = transition.effect_calls();
                parts.retain(|part| part.is_in_continuation());
                parts.iter().for_each(|part| add(part));
                // The closure has one parameter for each state that any of its parts tests.
                let tested =
                    transition.continuation.as_ref().map_or(&[][..], |own| &own.call.needs.tested_states);
                for state in parts.iter().flat_map(|part| &part.needs.tested_states) {
                    key.extend(tested.iter().position(|other| other == state).map(|place| place as u64));
                }
                key.extend(chart.outputs_of(transition).iter().map(|store| store.map_or(u64::MAX, number)));
            }
            Role::Value(store, index) | Role::Claim(store, index) => {
                key.extend([number(store), index as u64])
            }
            Role::Arguments(store) => key.push(number(store)),
            Role::Guard | Role::Action | Role::Delay | Role::Numbers => {}
        }
        key
    }
}
