//! Removing, redirecting and guarding transitions, scaling timers, and resets.

use std::mem::take;

use proc_macro2::{Ident, Span};
use quote::quote;

use super::super::Resolver;
use super::super::function::{Draft, Role};
use super::super::signature::Output;
use super::matching::matches_trigger;
use crate::chart::model::{Arm, Kind, ROOT, StateId, Target, Transition, Trigger};
use crate::chart::tree::{self, Code, Selector, Term, TriggerFilter};
use crate::syntax::tokens::number;

/// The arms that a selector picks within a transition.
struct Arms(Option<Target>);

impl Arms {
    fn include(&self, arm: &Arm) -> bool {
        let is_same = |wanted: &Target| {
            arm.targets.iter().any(|target| (target.state, target.history) == (wanted.state, wanted.history))
        };
        self.0.as_ref().is_none_or(is_same)
    }
}

impl Resolver<'_> {
    pub(super) fn remove_transitions(&mut self, selector: &Selector) -> Option<()> {
        let (is_switch, when_off) = (self.editing.is_switch(), self.editing.when_off());
        self.for_each_selected(selector, |_, transition, arms| {
            if !is_switch {
                transition.arms.retain(|arm| !arms.include(arm));
            } else if transition.arms.iter().all(|arm| arms.include(arm)) {
                transition.only_if.extend(when_off.clone());
            } else {
                transition
                    .arms
                    .iter_mut()
                    .filter(|arm| arms.include(arm))
                    .for_each(|arm| arm.only_if.extend(when_off.clone()));
            }
            Some(())
        })
    }

    pub(super) fn redirect(&mut self, selector: &Selector, targets: &[tree::Target]) -> Option<()> {
        self.for_each_selected(selector, |resolver, transition, arms| {
            if transition.defers {
                resolver.require_no_switch(selector.span, "redirecting a `defer`")?;
            }
            let mut written = selector.stand_in();
            written.arms[0].targets = targets.to_vec();
            let new =
                resolver.transition(transition.source, written).filter(|new| !new.is_broken)?.arms.pop()?;
            for mut arm in take(&mut transition.arms) {
                if !arms.include(&arm) {
                    transition.arms.push(arm);
                    continue;
                }
                let only_if = [&arm.only_if[..], &resolver.editing.switches].concat();
                let changed = Arm { weight: arm.weight, only_if, ..new.clone() };
                if resolver.editing.is_switch() {
                    arm.only_if.extend(resolver.editing.when_off());
                    transition.arms.push(arm);
                }
                transition.arms.push(changed);
            }
            transition.defers = false;
            Some(())
        })
    }

    pub(super) fn guard(&mut self, selector: &Selector, guard: &Code) -> Option<()> {
        self.for_each_selected(selector, |resolver, transition, _| {
            let written = tree::Transition { guard: Some(guard.clone()), ..selector.stand_in() };
            let mut call = resolver.transition(transition.source, written)?.guards.pop()?;
            call.only_if.clone_from(&resolver.editing.switches);
            transition.guards.push(call);
            transition.is_guarded = true;
            Some(())
        })
    }

    pub(super) fn scale_timers(&mut self, span: Span, within: Option<&Ident>, factor: &Code) -> Option<()> {
        let scope = within.map_or(Some(ROOT), |name| self.place_named(name))?;
        if number(&factor.tokens).is_some_and(|factor| factor <= 0.0) {
            return self.refuse(factor.span, "a timer's factor must be above zero");
        }
        let mut draft = Draft::new(Role::Query, "scale", scope);
        let (walkon, value) = (self.walkon, self.rewrite(factor.tokens.clone(), &mut draft));
        let body = quote!(::core::option::Option::Some([#walkon::__private::Number::to_f64(#value)]));
        self.drop_unused_context(&mut draft, &body);
        let mut call = self.finish(draft, Output::Numbers(1), body);
        call.only_if.clone_from(&self.editing.switches);

        let states = scope.0..self.chart[scope].end.0;
        let mut count = 0;
        for transition in self.chart.states[states].iter_mut().flat_map(|state| &mut state.transitions) {
            if let Trigger::Timer(delay) = &mut transition.trigger {
                delay.scales.push(call.clone());
                count += 1;
            }
        }
        let name = &self.chart[scope].name;
        if count == 0 { self.refuse(span, format!("`{name}` has no timers to scale")) } else { Some(()) }
    }

    pub(super) fn reset(&mut self, name: &Ident, written: tree::Transition) -> Option<()> {
        let state = self.place_named(name)?;
        if self.chart[state].kind == Kind::Final {
            return self
                .refuse(name.span(), format!("`{name}` is final, so it cannot be reset: reset its parent"));
        }
        let mut transition = self.transition(state, written)?;
        let itself = Target { state, history: None, arguments: None, span: name.span() };
        transition.arms = vec![Arm { targets: vec![itself], restarts: true, ..Arm::default() }];
        transition.only_if.clone_from(&self.editing.switches);
        self.chart[state].transitions.insert(0, transition);
        Some(())
    }

    /// Calls `change` on each transition that `selector` picks. That there is none is an error.
    fn for_each_selected(
        &mut self,
        selector: &Selector,
        mut change: impl FnMut(&mut Self, &mut Transition, &Arms) -> Option<()>,
    ) -> Option<()> {
        let sources: Vec<StateId> = match self.name_in(&selector.source)? {
            Some(name) => vec![self.place_named(name)?],
            None => self.chart.ids().collect(),
        };
        let arms = Arms(match self.name_in(&selector.target)? {
            Some(name) => Some(self.target(name)?),
            None => None,
        });
        if let TriggerFilter::EventVariable(name) = &selector.trigger {
            self.name_in(&Term::Variable(name.clone()))?;
        }
        let (mut count, errors) = (0, self.diagnostics.error_count());
        for source in sources {
            for mut transition in take(&mut self.chart[source].transitions) {
                if matches_trigger(&selector.trigger, &transition)
                    && transition.arms.iter().any(|arm| arms.include(arm))
                {
                    let rest = split_off_other_events(&mut transition, &selector.trigger);
                    // One mistake in the edit is reported for one transition.
                    if self.diagnostics.error_count() == errors {
                        change(self, &mut transition, &arms);
                    }
                    transition.made_by.clone_from(&self.editing.made_by);
                    self.chart[source].transitions.extend([transition].into_iter().chain(rest));
                    count += 1;
                } else {
                    self.chart[source].transitions.push(transition);
                }
            }
        }
        let message =
            "no transition fits this: it must be written on that very state, with that trigger and target";
        if count == 0 { self.refuse(selector.span, message) } else { Some(()) }
    }

    fn name_in<'t>(&mut self, term: &'t Term) -> Option<Option<&'t Ident>> {
        match term {
            Term::Any => Some(None),
            Term::Name(name) => Some(Some(name)),
            Term::Variable(name) => self.refuse(name.span(), "only a rule has variables: write `_` for any"),
        }
    }
}

/// Leaves `on A | B` with only the events that `filter` names, and returns a copy with the others.
fn split_off_other_events(transition: &mut Transition, filter: &TriggerFilter) -> Option<Transition> {
    let TriggerFilter::Events(pattern) = filter else { return None };
    let (named, others): (Vec<_>, Vec<_>) =
        transition.cases().iter().cloned().partition(|case| super::matching::names(pattern, case.as_ref()));
    transition.trigger = Trigger::Event(named);
    (!others.is_empty()).then(|| Transition { trigger: Trigger::Event(others), ..transition.clone() })
}
