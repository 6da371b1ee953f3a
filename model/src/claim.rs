//! Queries on claims. A `claim` reserves a place in a pool for as long as its state is active. It is modelled as a
//! `requires` whose guard asks the pool, plus a field of the state that holds the place's key.

use alloc::vec::Vec;

use crate::chart::Chart;
use crate::code::{ROOT, StateId, StoreId};
use crate::route::{Exit, Route};
use crate::state::Field;
use crate::transition::{Transition, TransitionId};

impl Transition {
    /// The keyword of this clause, or `None` for a plain transition.
    pub fn word(&self) -> Option<&'static str> {
        if self.claim.is_some() { Some("claim") } else { self.purpose.word() }
    }

    /// Whether the machine joins the pool's waiting line while a claim blocks this transition. That is so for
    /// transitions that are tried on every tick.
    pub fn joins_lines(&self) -> bool {
        self.waits || self.is_eventless()
    }
}

impl Chart {
    /// The claims of `state` itself, in the order in which they are taken.
    pub fn claims_of(&self, state: StateId) -> Vec<&Transition> {
        let mut claims = Vec::new();
        for &store in self.stores_of(state) {
            for field in &self[store].fields {
                claims.extend(self.claim_for(state, field));
            }
        }
        claims
    }

    /// The claims of `state` and of all its descendants.
    pub fn claims_in(&self, state: StateId) -> Vec<&Transition> {
        let mut claims = Vec::new();
        for inner in self.subtree(state) {
            claims.append(&mut self.claims_of(inner));
        }
        claims
    }

    /// The claim that gives `field` of `state` its value.
    pub fn claim_for(&self, state: StateId, field: &Field) -> Option<&Transition> {
        let is_its = |clause: &&Transition| clause.claim.as_deref() == Some(field.name.plain());
        if field.is_claim { self[state].transitions.iter().find(is_its) } else { None }
    }

    /// The field that holds the key of `claim`.
    pub fn key_of(&self, claim: &Transition) -> Option<(StoreId, &Field)> {
        for &store in self.stores_of(claim.source) {
            if let Some(index) = self[store].position(claim.claim.as_deref()?) {
                return Some((store, &self[store].fields[index]));
            }
        }
        None
    }

    /// The claims whose places `exit` gives back, if their states are active.
    pub fn claims_left_by(&self, exit: Exit) -> Vec<&Transition> {
        let (Exit::Inside(outer) | Exit::Whole(outer)) = exit else { return Vec::new() };
        let mut claims = self.claims_in(outer);
        claims.retain(|claim| claim.source != outer || exit == Exit::Whole(outer));
        claims
    }

    /// The claims that have been promised a place once `route` has been chosen.
    pub fn claims_promised_to(&self, route: Route) -> Vec<&Transition> {
        let mut claims = Vec::new();
        for target in &route.arm().targets {
            if target.is_cleared {
                claims.append(&mut self.claims_of(target.state));
            }
        }
        claims
    }

    /// Whether any transition can wait in the pool's line for `claim`.
    pub fn has_line(&self, claim: TransitionId) -> bool {
        let waits = |each: &&Transition| {
            each.joins_lines() && each.arms.iter().any(|arm| arm.held_by.contains(&claim))
        };
        self.transitions().iter().any(waits)
    }

    /// The innermost state whose data `claim` reads. The machine must leave the pool's line before that data is
    /// dropped.
    pub fn line_keeper(&self, claim: &Transition) -> StateId {
        let mut keeper = ROOT;
        for guard in &claim.guards {
            guard.needs.state_stores().iter().for_each(|&store| keeper = keeper.max(self[store].state));
        }
        keeper
    }
}
