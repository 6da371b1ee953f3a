//! Runs claims: asks pools for places, and joins and leaves their waiting lines. The `World` owns the pools.

use alloc::vec::Vec;

use super::machine::Machine;
use super::world::{Deed, Occasion, Request, World};
use crate::code::{ROOT, StateId};
use crate::mark::MarkKind::{self, GivenBack, InLine, Promised, Refused};
use crate::route::Route;
use crate::transition::{Stream, Transition, TransitionId};

/// The circumstances in which a clause is checked. Only claims use them.
#[derive(Clone, Default)]
pub struct Asking {
    pub waits: bool,
    pub resumes: bool,
    pub leaving: Vec<TransitionId>,
    pub earlier: Vec<TransitionId>,
}

pub fn ids(claims: &[&Transition]) -> Vec<TransitionId> {
    claims.iter().map(|claim| claim.id).collect()
}

impl<W: World> Machine<'_, W> {
    fn request(&mut self, claim: &Transition, deed: Deed, stream: Stream, asking: &Asking) -> bool {
        let marked = |kind: fn(TransitionId) -> MarkKind| {
            let mut claims = self.chart.claims_in(ROOT);
            claims.retain(|each| self.has(kind(each.id).of(each.source)));
            ids(&claims)
        };
        let Asking { resumes, leaving, earlier, .. } = asking.clone();
        let request = Request {
            deed,
            resumes,
            leaving,
            earlier,
            promised: marked(Promised),
            given_back: marked(GivenBack),
        };
        self.world.claim(&request, &Occasion { stream, ..Occasion::of(claim, None) }, &self.memory.is_active)
    }

    pub fn tell_pool(&mut self, claim: &Transition, deed: Deed) -> bool {
        self.request(claim, deed, Stream::Steps, &Asking::default())
    }

    pub fn finds_place(&mut self, claim: &Transition, stream: Stream, asking: &Asking) -> bool {
        let is_found =
            self.request(claim, if asking.waits { Deed::AskOrWait } else { Deed::Ask }, stream, asking);
        if asking.waits && !is_found {
            self.set(InLine(claim.id).of(claim.source));
            self.set(Refused(claim.id).of(claim.source));
        }
        is_found
    }

    /// Reserves the places that `route` has found, so that other transitions of the same step cannot take them.
    pub fn keep_promises(&mut self, route: Route) {
        for claim in self.chart.claims_promised_to(route) {
            self.set(Promised(claim.id).of(claim.source));
        }
    }

    /// Gives back the places of `state`, and leaves the lines that need its data.
    pub fn give_back(&mut self, state: StateId) {
        let chart = self.chart;
        for claim in chart.claims_of(state).into_iter().rev() {
            self.tell_pool(claim, Deed::GiveBack);
            self.set(GivenBack(claim.id).of(state));
        }
        self.leave_lines(|_, claim| chart.line_keeper(claim) == state);
    }

    /// Clears the claims' per-step marks. Called after the last transition, before the `when`s are tried.
    pub fn forget_promises(&mut self) {
        self.memory.marks.retain(|mark| !matches!(mark.kind, Refused(_) | Promised(_) | GivenBack(_)));
    }

    /// Leaves each line whose claim has not just blocked a transition. Called when no `when` was taken.
    pub fn leave_idle_lines(&mut self) {
        self.leave_lines(|machine, claim| !machine.has(Refused(claim.id).of(claim.source)));
    }

    fn leave_lines(&mut self, is_meant: impl Fn(&Self, &Transition) -> bool) {
        if !self.memory.marks.iter().any(|mark| matches!(mark.kind, InLine(_))) {
            return;
        }
        for claim in self.chart.claims_in(ROOT) {
            let in_line = InLine(claim.id).of(claim.source);
            if self.has(in_line) && is_meant(self, claim) {
                self.tell_pool(claim, Deed::LeaveLine);
                self.clear(&[in_line]);
            }
        }
    }
}
