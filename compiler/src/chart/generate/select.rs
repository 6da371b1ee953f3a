//! Chooses transitions: the innermost active state first, then in written order.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::Stream;
use super::{Generator, int, switch};
use crate::chart::model::{Arm, ROOT, StateId, Transition};

/// A transition with one of its arms chosen.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub transition: &'a Transition,
    pub arm: &'a Arm,
}

impl<'a> Route<'a> {
    pub fn all(transition: &'a Transition) -> impl Iterator<Item = Self> + Clone {
        transition.arms.iter().map(move |arm| Self { transition, arm })
    }

    /// The state that the machine is inside afterwards, to name in an error.
    pub fn scope(self) -> StateId {
        self.arm.domain.unwrap_or(self.transition.source)
    }
}

impl<'a> Generator<'a> {
    /// Tries `candidates`, which are in document order, and runs `chosen` for the first that is
    /// enabled. That code must leave the enclosing block.
    pub(super) fn select(
        &self,
        candidates: &[&'a Transition],
        mut chosen: impl FnMut(Route<'a>) -> TokenStream,
    ) -> TokenStream {
        // A state's rank is above that of every candidate inside it, so the states of one rank
        // never nest and can share a `match`.
        let mut ranks: BTreeMap<StateId, usize> = BTreeMap::new();
        let mut layers: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for own in candidates.chunk_by(|a, b| a.source == b.source).rev() {
            let source = own[0].source;
            let rank = ranks.get(&source).copied().unwrap_or(0);
            for ancestor in self.chart.lineage(source).skip(1) {
                let above = ranks.entry(ancestor).or_default();
                *above = (rank + 1).max(*above);
            }
            layers.entry(rank).or_default().push(own);
        }
        let mut code = TokenStream::new();
        for layer in layers.into_values() {
            let states = layer.into_iter().rev().map(|own| {
                let attempts =
                    self.until_sure(own).iter().map(|transition| self.attempt(transition, &mut chosen));
                (own[0].source, attempts.collect())
            });
            code.extend(self.when_active(states.collect()));
        }
        code
    }

    /// `transitions` up to the first that is sure, after which code would be dead.
    pub(super) fn until_sure<'t>(&self, transitions: &'t [&'a Transition]) -> &'t [&'a Transition] {
        transitions
            .iter()
            .position(|transition| self.is_sure(transition))
            .map_or(transitions, |last| &transitions[..=last])
    }

    /// Whether `transition` is taken without any test.
    pub(super) fn is_sure(&self, transition: &Transition) -> bool {
        let is_tested =
            !transition.guards.is_empty() || !transition.only_if.is_empty() || transition.weights.is_some();
        !is_tested
            && transition.arms.iter().any(|arm| arm.only_if.is_empty())
            && self.chart.resting_arms(transition).next().is_none()
    }

    /// Runs the code of whichever states are active. They must not nest.
    pub(super) fn when_active(&self, states: Vec<(StateId, TokenStream)>) -> TokenStream {
        let mut regions: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (state, code) in states {
            let arms = regions.entry(self.layout.spot(state).region).or_default();
            arms.push((self.span_of(state), code));
        }
        let each = regions
            .into_iter()
            .map(|(region, arms)| switch(self.position(self.layout.regions[region]), arms));
        each.collect()
    }

    /// Runs `chosen` if the guard holds, for the arm that is drawn.
    pub(super) fn attempt<'t>(
        &self,
        transition: &'t Transition,
        mut chosen: impl FnMut(Route<'t>) -> TokenStream,
    ) -> TokenStream {
        let stream = Stream::of(transition);
        let routes = Route::all(transition);
        let body = match &transition.weights {
            None => {
                let mut code = TokenStream::new();
                for route in Vec::from_iter(routes).into_iter().rev() {
                    let (conditions, taken) = (self.conditions(&route.arm.only_if), chosen(route));
                    code = if conditions.is_empty() {
                        taken
                    } else {
                        quote!(if #(#conditions)&&* { #taken } else { #code })
                    };
                }
                code
            }
            Some(weights) => {
                let (weights, stream) = (self.call(weights, stream), stream.field());
                let usable = transition.arms.iter().map(|arm| {
                    let (index, conditions) =
                        (int(arm.weight.map_or(0, |weight| weight.index)), self.conditions(&arm.only_if));
                    if conditions.is_empty() {
                        quote!(weights[#index])
                    } else {
                        quote!(if #(#conditions)&&* { weights[#index] } else { 0.0 })
                    }
                });
                let drawn = quote!(#weights.and_then(|weights| self.#stream.choose(&[#(#usable),*])));
                let arms = routes.enumerate().map(|(index, route)| {
                    let index = int(index);
                    (quote!(::core::option::Option::Some(#index)), chosen(route))
                });
                switch(drawn, arms)
            }
        };
        let resting = self.chart.resting_arms(transition).map(|arm| {
            let tests = arm.targets.iter().map(|target| self.is_active(target.state));
            quote!(!(#(#tests)&&*))
        });
        let guards = transition.guards.iter().map(|guard| {
            let (conditions, holds) = (self.conditions(&guard.only_if), self.call(guard, stream));
            let holds = self.noting_refusal(transition, guard, holds);
            if conditions.is_empty() { holds } else { quote!((!(#(#conditions)&&*) || #holds)) }
        });
        // A guard may draw, so it is not asked while every arm is switched off.
        let conditions = self.is_switched_on(transition).into_iter().chain(resting).chain(guards);
        let conditions: Vec<_> = conditions.collect();
        if conditions.is_empty() { body } else { quote!(if #(#conditions)&&* { #body }) }
    }

    /// The tests that `transition` and at least one of its arms are there, as the switches are set.
    pub(super) fn is_switched_on(&self, transition: &Transition) -> Vec<TokenStream> {
        let arms: Vec<_> = transition.arms.iter().map(|arm| self.conditions(&arm.only_if)).collect();
        let has_arm = (!arms.iter().any(Vec::is_empty)).then(|| quote!((#(#(#arms)&&*)||*)));
        self.conditions(&transition.only_if).into_iter().chain(has_arm).collect()
    }

    /// Takes `route` on its own and returns, knowing that `known` is active.
    pub(super) fn take(&self, route: Route, known: StateId) -> TokenStream {
        let (run, number) = (self.run(route, known), self.route_number(route));
        quote!(#run return ::core::option::Option::Some(#number);)
    }

    /// The exits, effect and entries of `route`.
    pub(super) fn run(&self, route: Route, known: StateId) -> TokenStream {
        let note = self.note_taken(route);
        if route.transition.defers {
            let node = int(route.transition.source.0);
            return TokenStream::from_iter([note, self.defer(quote!(#node))]);
        }
        let (exits, effect, entries) = (self.exits(route, known), self.effect(route), self.entries(route));
        let locals = self.argument_locals([route]);
        let drop_data = route.arm.domain.map(|domain| self.drop_lingering_data(domain));
        quote!(#note #locals #exits #effect #drop_data #entries)
    }

    pub(super) fn defer(&self, node: TokenStream) -> TokenStream {
        let event = &self.event;
        quote!(self.deferred.hold(effects, #node, <#event as ::core::clone::Clone>::clone(event));)
    }

    pub(super) fn exits(&self, route: Route, known: StateId) -> TokenStream {
        if route.arm.restarts {
            return self.exit(route.transition.source);
        }
        route.arm.domain.map(|domain| self.exit_domain(domain, known)).unwrap_or_default()
    }

    /// Runs `code` for each active state, outermost first.
    pub(super) fn in_active_states(&self, code: impl Fn(StateId) -> TokenStream) -> TokenStream {
        let busy = self.chart.ids().map(|state| (state, code(state))).filter(|(_, code)| !code.is_empty());
        let region = |state| self.layout.spot(state).region;
        // Neighbours in one region that do not nest can share a `match`.
        let busy: Vec<_> = busy.collect();
        let runs = busy.chunk_by(|a, b| region(a.0) == region(b.0) && !self.chart.contains(a.0, b.0));
        runs.map(|run| self.when_active(run.to_vec())).collect()
    }

    /// Works out the targets' arguments, and runs the action.
    pub(super) fn effect(&self, route: Route) -> TokenStream {
        let stream = Stream::of(route.transition);
        let arguments = route.arm.targets.iter().filter_map(|target| {
            let (local, value) =
                (self.arguments_local(target.state), self.call(target.arguments.as_ref()?, stream));
            Some(quote!(#local = #value;))
        });
        arguments.chain([self.statements(&route.transition.action, stream)]).collect()
    }

    pub(super) fn entries(&self, route: Route) -> TokenStream {
        if route.arm.targets.is_empty() {
            return quote!();
        }
        if route.arm.restarts {
            return self.enter_by_default(route.transition.source);
        }
        let (domain, targets) = (route.arm.domain.unwrap_or(ROOT), Vec::from_iter(&route.arm.targets));
        self.enter_by_shared_path(domain, &targets)
            .unwrap_or_else(|| self.enter(self.chart.inside(domain, &targets)))
    }

    /// Declares the locals that carry the arguments of `routes` from their effect to their entries.
    pub(super) fn argument_locals<'t>(&self, routes: impl IntoIterator<Item = Route<'t>>) -> TokenStream {
        let targets = routes.into_iter().flat_map(|route| &route.arm.targets);
        let states = targets.filter(|target| target.arguments.is_some()).map(|target| target.state);
        let states: std::collections::BTreeSet<_> = states.collect();
        let locals = states.into_iter().map(|state| self.arguments_local(state));
        quote!(#(let mut #locals = ::core::option::Option::None;)*)
    }
}
