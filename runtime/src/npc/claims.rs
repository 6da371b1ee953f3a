//! Forwards `reclaim` and `stop_waiting` from an NPC to each of its components.

use super::components::{Fits, Visit, Visitor};
use super::mapping::Mapping;
use crate::Step;

/// [`Step::reclaim`] of an NPC.
pub fn reclaim<N: Visit<C>, C: ?Sized>(npc: &mut N, context: &mut C) -> bool {
    let mut each = Each::<C, true> { context, has_all: true };
    npc.visit(&mut each);
    each.has_all
}

/// [`Step::stop_waiting`] of an NPC.
pub fn stop_waiting<N: Visit<C>, C: ?Sized>(npc: &mut N, context: &mut C) {
    npc.visit(&mut Each::<C, false> { context, has_all: true });
}

struct Each<'a, C: ?Sized, const RECLAIMS: bool> {
    context: &'a mut C,
    has_all: bool,
}

impl<C: ?Sized, const RECLAIMS: bool> Each<'_, C, RECLAIMS> {
    fn call(&mut self, component: &mut impl Step<C>) {
        if RECLAIMS {
            self.has_all &= component.reclaim(self.context);
        } else {
            component.stop_waiting(self.context);
        }
    }
}

impl<C: ?Sized, E, const RECLAIMS: bool> Visitor<C, E> for Each<'_, C, RECLAIMS> {
    fn visit<How, M: Step<C, Event: Fits<E, How>>>(&mut self, _: usize, component: &mut M) {
        self.call(component);
    }

    fn visit_mapped<M: Step<C>>(&mut self, _: usize, component: &mut M, _: Mapping<E, M::Event>) {
        self.call(component);
    }
}
