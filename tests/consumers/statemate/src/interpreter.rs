//! STATEMATE's step algorithm on sets of states, sharing nothing with walkon.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use crate::model::{Chart, Target, Transition, Trigger};

#[derive(Debug, PartialEq)]
pub enum Did {
    Enter(usize),
    Exit(usize),
    /// A transition, and whether its action saw the guard's state active.
    Take(usize, bool),
}

pub struct Interpreter<'a> {
    chart: &'a Chart,
    active: BTreeSet<usize>,
    /// What was active when each state was last left.
    remembered: BTreeMap<usize, BTreeSet<usize>>,
    /// What the next step senses.
    pub pending: Vec<Trigger>,
    pub log: Vec<Did>,
}

impl<'a> Interpreter<'a> {
    pub fn start(chart: &'a Chart) -> Self {
        let (active, remembered) = Default::default();
        let mut this = Self { chart, active, remembered, pending: Vec::new(), log: Vec::new() };
        this.enter_inside(0, &BTreeSet::new());
        this
    }

    /// Takes a step, and says whether anything was enabled.
    pub fn step(&mut self) -> bool {
        let (chart, sensed, before) = (self.chart, take(&mut self.pending), self.active.clone());
        let mut enabled: Vec<_> = chart.transitions.iter().enumerate().collect();
        enabled.retain(|(_, transition)| {
            before.contains(&transition.source)
                && transition.trigger.is_none_or(|trigger| sensed.contains(&trigger))
                && before.contains(&transition.guard.0) == transition.guard.1
        });
        let (mut moves, mut reactions): (Vec<_>, Vec<_>) =
            enabled.iter().partition(|(_, t)| t.target.is_some());
        moves.sort_by_key(|(_, transition)| self.scope(transition));
        let mut exited = BTreeSet::new();
        moves.retain(|(_, transition)| {
            let scope = self.scope(transition);
            let exits: BTreeSet<_> =
                before.iter().copied().filter(|&state| self.is_inside(state, scope)).collect();
            let is_free = exits.is_disjoint(&exited);
            exited.extend(exits.into_iter().filter(|_| is_free));
            is_free
        });
        reactions.retain(|(_, reaction)| !exited.contains(&reaction.source));
        for (number, transition) in reactions.into_iter().chain(moves) {
            self.take(number, transition, &before);
        }
        !enabled.is_empty()
    }

    fn is_inside(&self, state: usize, outer: usize) -> bool {
        self.chart.lineage(state).skip(1).any(|ancestor| ancestor == outer)
    }

    /// The lowest OR-state that is a proper ancestor of the source and the target.
    fn scope(&self, transition: &Transition) -> usize {
        let Some(Target::State(target) | Target::History(target)) = transition.target else { unreachable!() };
        let mut ancestors = self.chart.lineage(transition.source).skip(1);
        ancestors
            .find(|&state| !self.chart.states[state].is_parallel && self.is_inside(target, state))
            .unwrap()
    }

    fn take(&mut self, number: usize, transition: &Transition, before: &BTreeSet<usize>) {
        let scope = transition.target.map(|_| self.scope(transition));
        for &state in before.iter().rev() {
            if scope.is_some_and(|scope| self.is_inside(state, scope)) {
                self.active.remove(&state);
                self.remembered.insert(state, before.clone());
                self.log.push(Did::Exit(state));
                self.pending.push(Trigger::Exited(state));
            }
        }
        self.log.push(Did::Take(number, before.contains(&transition.guard.0)));
        self.pending.extend(transition.raises.map(Trigger::Event));
        if let Some((scope, target)) = scope.zip(transition.target) {
            self.enter_inside(scope, &self.wanted(target));
        }
    }

    /// The states that `target` asks for. All others are entered by default.
    fn wanted(&self, target: Target) -> BTreeSet<usize> {
        let (Target::State(state) | Target::History(state)) = target;
        let mut wanted: BTreeSet<_> = self.chart.lineage(state).collect();
        if let (Target::History(_), Some(last)) = (target, self.remembered.get(&state)) {
            let own = &self.chart.states[state];
            let is_kept = |inner| {
                if own.is_deep { self.is_inside(inner, state) } else { own.children.contains(&inner) }
            };
            wanted.extend(last.iter().filter(|&&inner| is_kept(inner)));
        }
        wanted
    }

    fn enter_inside(&mut self, state: usize, wanted: &BTreeSet<usize>) {
        let state = &self.chart.states[state];
        let chosen = state.children.iter().find(|child| wanted.contains(child)).or(state.children.first());
        for &child in state.children.iter().filter(|&child| state.is_parallel || Some(child) == chosen) {
            self.active.insert(child);
            self.log.push(Did::Enter(child));
            self.pending.push(Trigger::Entered(child));
            self.enter_inside(child, wanted);
        }
    }
}
