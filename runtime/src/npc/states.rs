//! The states of an NPC, which are those of its components.

use super::components::{Components, Inspector};
use crate::{AnyState, Machine, StateId};

/// [`Machine::is_in`] of an NPC.
#[inline]
pub fn is_in(npc: &impl Components, state: impl StateId) -> bool {
    struct Find<S>(S, bool);

    impl<S: StateId> Inspector for Find<S> {
        #[inline]
        fn inspect<M: Machine>(&mut self, _: usize, component: &M) {
            self.1 |= component.is_in(self.0);
        }
    }

    let mut find = Find(state, false);
    npc.inspect(&mut find);
    find.1
}

/// [`Machine::for_each_active`] of an NPC or, if `ALL`, [`Machine::for_each_state`].
pub fn for_each_state<const ALL: bool, N: Components>(npc: &N, visit: impl FnMut(AnyState)) {
    struct List<const ALL: bool, F>(&'static [&'static str], F);

    impl<const ALL: bool, F: FnMut(AnyState)> Inspector for List<ALL, F> {
        fn inspect<M: Machine>(&mut self, slot: usize, component: &M) {
            let visit = |state: AnyState| self.1(state.in_component(self.0[slot]));
            if ALL { component.for_each_state(visit) } else { component.for_each_active(visit) }
        }
    }

    npc.inspect(&mut List::<ALL, _>(N::SLOT_NAMES, visit));
}
