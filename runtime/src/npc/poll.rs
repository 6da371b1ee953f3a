//! Polls an NPC's guards, which are those of its components, numbered consecutively across the slots.

use core::ops::Deref;

use super::components::{Components, Inspector};
use super::ending::Lead;
use crate::machine::poll::{Found, Polled};
use crate::{Machine, Step};

/// Computes [`Components::FIRST_GUARDS`] from the guard count of each component type of each slot. `N` is the number of
/// slots plus one.
#[must_use]
pub const fn first_guards<const N: usize>(slots: &[&[u32]]) -> [u32; N] {
    let (mut firsts, mut slot) = ([0; N], 0);
    while slot < slots.len() {
        let (mut most, mut kinds) = (0, slots[slot]);
        while let [count, rest @ ..] = kinds {
            (most, kinds) = (if *count > most { *count } else { most }, rest);
        }
        firsts[slot + 1] = firsts[slot] + most;
        slot += 1;
    }
    firsts
}

/// [`Machine::__polled`] of an NPC.
#[inline(always)]
pub fn polled<N: Components>(npc: &N) -> Polled {
    struct Gather(Polled, &'static [u32]);

    impl Inspector for Gather {
        #[inline(always)]
        fn inspect<M: Machine>(&mut self, slot: usize, component: &M) {
            self.0 = self.0.with_part(component.__polled(), self.1[slot], M::__GUARDS);
        }
    }

    if npc.has_ended() {
        return Polled::NOTHING;
    }
    // If the game has finished the `ends with` component directly, a step must stop the others.
    let mut gather =
        Gather(if Lead::of(npc).is_finished() { Polled::BUSY } else { Polled::NOTHING }, N::FIRST_GUARDS);
    npc.inspect(&mut gather);
    gather.0
}

/// A component and the context of its NPC. If they do not fit, `ask` falls through to `Misfit`, so that
/// rustc reports the mistake only where the component is stepped.
pub struct Asked<'a, M, C: ?Sized>(pub Option<&'a M>, pub &'a C);

impl<M: Step<C>, C: ?Sized> Asked<'_, M, C> {
    /// [`Step::__ask`] of a component whose guards are numbered from `first`.
    #[inline(always)]
    #[must_use]
    pub fn ask(&self, first: u32, polled: Polled) -> Option<Found> {
        Some(M::__ask(self.0, polled.part(first, M::__GUARDS), self.1)?.in_whole(first))
    }
}

impl<M, C: ?Sized> Deref for Asked<'_, M, C> {
    type Target = Misfit;

    fn deref(&self) -> &Misfit {
        &Misfit
    }
}

/// The fallback for an [`Asked`] whose component cannot run in the NPC's context.
pub struct Misfit;

impl Misfit {
    /// Returns `None`, since there are no guards to evaluate.
    #[inline]
    #[must_use]
    pub fn ask(&self, _: u32, _: Polled) -> Option<Found> {
        None
    }
}
