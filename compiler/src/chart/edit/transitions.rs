//! Removing, redirecting and guarding transitions, scaling timers, and resets.

use std::mem::take;

use proc_macro2::{Ident, Span};
use walkon_model::{Arm, Kind, Target, Transition, Trigger};

use super::matching::{matches_trigger, names};
use super::places::{place_named, scope_named};
use super::switches::{is_switched, require_no_switch, when_off};
use crate::chart::resolve::code::{Draft, Role, number_function};
use crate::chart::resolve::transition::transition;
use crate::chart::resolve::{Resolver, endings, targets, uses};
use crate::chart::tree::{self, Code, Selector, Term, TriggerFilter};
use crate::syntax::numbers::number;

/// The arms that a selector picks within a transition.
enum Arms {
    All,
    To(Box<Target>),
    /// `succeed`, `fail` or `reconsider`.
    Verb(String),
}

impl Arms {
    fn include(&self, arm: &Arm) -> bool {
        match self {
            Self::All => true,
            Self::To(wanted) => arm
                .targets
                .iter()
                .any(|target| target.state == wanted.state && target.history == wanted.history),
            Self::Verb(word) => arm.verb.is_some_and(|verb| verb.word() == word),
        }
    }
}

pub fn remove(resolver: &mut Resolver, selector: &Selector) -> Option<()> {
    for_each_selected(resolver, selector, &|resolver, transition, arms| {
        if !is_switched(resolver) {
            transition.arms.retain(|arm| !arms.include(arm));
        } else if transition.arms.iter().all(|arm| arms.include(arm)) {
            transition.only_if.push(when_off(resolver));
        } else {
            for arm in &mut transition.arms {
                if arms.include(arm) {
                    arm.only_if.push(when_off(resolver));
                }
            }
        }
        Some(())
    })
}

pub fn redirect(resolver: &mut Resolver, selector: &Selector, targets: &[tree::Target]) -> Option<()> {
    for_each_selected(resolver, selector, &|resolver, old, arms| {
        if old.defers {
            require_no_switch(resolver, selector.span, "redirecting a `defer`")?;
        }
        let mut written = selector.stand_in(old);
        written.arms[0].targets = targets.to_vec();
        let new = transition(resolver, old.source, written).filter(|new| !new.is_broken)?.arms.pop()?;
        for mut arm in take(&mut old.arms) {
            if !arms.include(&arm) {
                old.arms.push(arm);
                continue;
            }
            let mut changed = Arm { weight: arm.weight.clone(), only_if: arm.only_if.clone(), ..new.clone() };
            changed.only_if.extend_from_slice(&resolver.origin.switches);
            if is_switched(resolver) {
                arm.only_if.push(when_off(resolver));
                old.arms.push(arm);
            }
            old.arms.push(changed);
        }
        (old.defers, old.keeps_latest) = (false, false);
        Some(())
    })
}

pub fn guard(resolver: &mut Resolver, selector: &Selector, guard: &Code) -> Option<()> {
    for_each_selected(resolver, selector, &|resolver, old, _| {
        let written = tree::Transition { guard: Some(guard.clone()), ..selector.stand_in(old) };
        let mut call = transition(resolver, old.source, written)?.guards.pop()?;
        call.only_if = resolver.origin.switches.clone();
        old.guards.push(call);
        Some(())
    })
}

pub fn scale_timers(
    resolver: &mut Resolver,
    span: Span,
    within: Option<&Ident>,
    factor: &Code,
) -> Option<()> {
    let scope = scope_named(resolver, within)?;
    if number(&factor.tokens).is_some_and(|factor| factor <= 0.0) {
        return resolver.refuse(factor.span, "a timer's factor must be above zero");
    }
    let mut call = number_function(resolver, Draft::new(Role::Query, "scale", scope), factor);
    call.only_if = resolver.origin.switches.clone();

    let mut has_timers = false;
    for state in resolver.chart.subtree(scope) {
        for transition in &mut resolver.chart[state].transitions {
            if let Trigger::Timer(timer) = &mut transition.trigger {
                timer.scales.push(call.clone());
                has_timers = true;
            }
        }
    }
    let name = &resolver.chart[scope].name;
    if has_timers { Some(()) } else { resolver.refuse(span, &format!("`{name}` has no timers to scale")) }
}

pub fn reset(resolver: &mut Resolver, name: &Ident, written: tree::Transition) -> Option<()> {
    let state = place_named(resolver, name)?;
    if resolver.chart[state].kind == Kind::Final {
        return resolver
            .refuse(name.span(), &format!("`{name}` is final, so it cannot be reset: reset its parent"));
    }
    let mut reset = transition(resolver, state, written)?;
    let itself = Target::new(state, resolver.rust.site(name.span()));
    reset.arms = vec![Arm { targets: vec![itself], restarts: true, ..Arm::default() }];
    reset.only_if = resolver.origin.switches.clone();
    resolver.chart[state].transitions.insert(0, reset);
    Some(())
}

type Change<'a> = &'a dyn Fn(&mut Resolver, &mut Transition, &Arms) -> Option<()>;

/// Calls `change` on each transition that `selector` picks. Picking none is an error.
fn for_each_selected(resolver: &mut Resolver, selector: &Selector, change: Change) -> Option<()> {
    let source = match name_in(resolver, &selector.source)? {
        Some(name) => Some(place_named(resolver, name)?),
        None => None,
    };
    let arms = match name_in(resolver, &selector.target)? {
        Some(word) if endings::is_verb(resolver, word) => Arms::Verb(word.to_string()),
        Some(name) => Arms::To(Box::new(targets::target(resolver, name)?)),
        None => Arms::All,
    };
    if let TriggerFilter::EventVariable(name) = &selector.trigger {
        name_in(resolver, &Term::Variable(name.clone()))?;
    }
    if let TriggerFilter::Events(pattern) = &selector.trigger {
        for alternative in &pattern.alternatives {
            if let Some(variant) = &alternative.variant {
                uses::event(resolver, &variant.name);
            }
        }
    }
    let (mut has_picked, errors) = (false, resolver.diagnostics.error_count());
    for state in resolver.chart.ids() {
        if source.is_some_and(|source| source != state) {
            continue;
        }
        for mut transition in take(&mut resolver.chart[state].transitions) {
            let mut rest = None;
            if matches_trigger(&resolver.chart, &selector.trigger, &transition)
                && transition.arms.iter().any(|arm| arms.include(arm))
            {
                rest = split_off_other_events(&mut transition, &selector.trigger);
                // After an error the other transitions are left alone, so that one mistake gives one message.
                if resolver.diagnostics.error_count() == errors {
                    change(resolver, &mut transition, &arms);
                }
                (transition.made_by, has_picked) = (resolver.origin.made_by.clone(), true);
            }
            resolver.chart[state].transitions.push(transition);
            if let Some(rest) = rest {
                resolver.chart[state].transitions.push(rest);
            }
        }
    }
    let message =
        "no transition fits this: it must be written on that very state, with that trigger and target";
    if has_picked { Some(()) } else { resolver.refuse(selector.span, message) }
}

fn name_in<'t>(resolver: &mut Resolver, term: &'t Term) -> Option<Option<&'t Ident>> {
    match term {
        Term::Any => Some(None),
        Term::Name(name) => Some(Some(name)),
        Term::Variable(name) => resolver.refuse(name.span(), "only a rule has variables: write `_` for any"),
    }
}

/// Leaves `on A | B` with only the events that `filter` names, and returns a copy with the others.
fn split_off_other_events(transition: &mut Transition, filter: &TriggerFilter) -> Option<Transition> {
    let TriggerFilter::Events(pattern) = filter else { return None };
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for case in transition.cases() {
        if names(pattern, case.as_ref()) { &mut named } else { &mut others }.push(case.clone());
    }
    transition.trigger = Trigger::Event(named);
    (!others.is_empty()).then(|| Transition { trigger: Trigger::Event(others), ..transition.clone() })
}
