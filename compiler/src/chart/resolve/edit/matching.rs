//! Finds where a rule's pattern holds in a chart.

use std::cell::Cell;
use std::collections::BTreeMap;

use proc_macro2::Ident;

use crate::chart::model::{Arm, Chart, Kind, ROOT, SignalKind, StateId, Transition, Trigger, Variant};
use crate::chart::tree::{Clause, Pattern, Relation, Selector, Sort, Term, TriggerFilter};
use crate::syntax::tokens::same_name;

/// How many states and transitions one search may look at, so that a loose pattern ends soon.
pub const MAX_WORK: usize = 2_000_000;

/// The state or event that each variable stands for. Names outlast the renumbering of an edit.
pub type Bindings = BTreeMap<String, Ident>;

pub struct Search<'a> {
    pub chart: &'a Chart,
    /// Only this state and those inside it are matched, but `unless` looks everywhere.
    pub scope: StateId,
    pub work: &'a Cell<usize>,
}

impl Search<'_> {
    /// Every distinct way to extend `given` so that all `clauses` hold, in document order.
    pub fn all(&self, clauses: &[Clause], given: &Bindings) -> Vec<Bindings> {
        // A negative condition is about variables that the others have bound.
        let (negative, positive): (Vec<_>, Vec<_>) =
            clauses.iter().partition(|clause| matches!(clause, Clause::Unless(_)));
        let mut found = vec![given.clone()];
        for clause in positive.into_iter().chain(negative) {
            let mut seen = std::collections::BTreeSet::new();
            found = found
                .iter()
                .flat_map(|bindings| self.extend(clause, bindings))
                .filter(|new| seen.insert(new.clone()))
                .collect();
        }
        found
    }

    fn extend(&self, clause: &Clause, bindings: &Bindings) -> Vec<Bindings> {
        let chart = self.chart;
        let states =
            chart.subtree(self.scope).take_while(|_| self.work.replace(self.work.get() + 1) < MAX_WORK);
        match clause {
            Clause::State { sort, subject, place } => {
                let fitting = states.filter(|&state| state != ROOT && self.is_of(*sort, state));
                let bound =
                    fitting.filter_map(|state| Some((state, bind(subject, &chart[state].name, bindings)?)));
                let placed = bound.flat_map(|(state, bindings)| match place {
                    None => vec![bindings],
                    Some((relation, outer)) => {
                        let reach = if matches!(relation, Relation::Child) { 1 } else { usize::MAX };
                        chart
                            .lineage(state)
                            .skip(1)
                            .take(reach)
                            .filter_map(|around| bind(outer, &chart[around].name, &bindings))
                            .collect()
                    }
                });
                placed.collect()
            }
            Clause::Transition(selector) => {
                let sources = states
                    .filter_map(|state| Some((state, bind(&selector.source, &chart[state].name, bindings)?)));
                let each = sources.flat_map(|(state, bindings)| {
                    chart[state]
                        .transitions
                        .iter()
                        .flat_map(move |transition| self.in_transition(selector, transition, &bindings))
                });
                each.collect()
            }
            Clause::Same(a, b) => chart
                .ids()
                .filter_map(|state| bind(b, &chart[state].name, &bind(a, &chart[state].name, bindings)?))
                .collect(),
            Clause::Unless(clauses) => {
                let is_free = Self { scope: ROOT, ..*self }.all(clauses, bindings).is_empty();
                Vec::from_iter(is_free.then(|| bindings.clone()))
            }
        }
    }

    fn in_transition(
        &self,
        selector: &Selector,
        transition: &Transition,
        bindings: &Bindings,
    ) -> Vec<Bindings> {
        let triggered: Vec<_> = match &selector.trigger {
            TriggerFilter::EventVariable(variable) => {
                let (variable, events) =
                    (Term::Variable(variable.clone()), transition.cases().iter().flatten());
                events.filter_map(|event| bind(&variable, &event.name, bindings)).collect()
            }
            filter => Vec::from_iter(matches_trigger(filter, transition).then(|| bindings.clone())),
        };
        if matches!(selector.target, Term::Any) {
            return triggered;
        }
        let targets = || transition.arms.iter().filter_map(|arm| self.plain_target(arm));
        triggered
            .iter()
            .flat_map(|bindings| targets().filter_map(|name| bind(&selector.target, name, bindings)))
            .collect()
    }

    /// The target of `arm`, if naming it is enough for a rewrite to lead to the same place.
    fn plain_target(&self, arm: &Arm) -> Option<&Ident> {
        let [target] = &arm.targets[..] else { return None };
        let name = target.history.map_or(&self.chart[target.state].name, |history| &self.chart[history].name);
        (target.arguments.is_none() && !arm.restarts).then_some(name)
    }

    fn is_of(&self, sort: Sort, id: StateId) -> bool {
        let state = &self.chart[id];
        match sort {
            Sort::Any => true,
            Sort::Leaf => state.children.is_empty(),
            Sort::Final => state.kind == Kind::Final,
            Sort::Parallel => state.kind == Kind::Parallel,
            Sort::Parameterised => self.chart.takes_arguments(id),
        }
    }
}

/// `bindings` with `term` standing for `name`, if it can.
fn bind(term: &Term, name: &Ident, bindings: &Bindings) -> Option<Bindings> {
    match term {
        Term::Any => Some(bindings.clone()),
        Term::Name(wanted) => same_name(wanted, name).then(|| bindings.clone()),
        Term::Variable(variable) => match bindings.get(&variable.to_string()) {
            Some(bound) => same_name(bound, name).then(|| bindings.clone()),
            None => {
                Some(bindings.clone().into_iter().chain([(variable.to_string(), name.clone())]).collect())
            }
        },
    }
}

pub fn matches_trigger(filter: &TriggerFilter, transition: &Transition) -> bool {
    match (filter, &transition.trigger) {
        (TriggerFilter::Any, _) | (TriggerFilter::Eventless, Trigger::Eventless) => true,
        (TriggerFilter::Events(pattern), Trigger::Event(cases)) => {
            cases.iter().any(|case| names(pattern, case.as_ref()))
        }
        (TriggerFilter::Done, Trigger::Signal(signal)) => signal.kind == SignalKind::Done,
        (TriggerFilter::After, Trigger::Timer(delay)) => !delay.repeats,
        (TriggerFilter::Every, Trigger::Timer(delay)) => delay.repeats,
        _ => false,
    }
}

/// Whether `pattern` has `_`, or the variant of `case`.
pub fn names(pattern: &Pattern, case: Option<&Variant>) -> bool {
    let mut variants = pattern.alternatives.iter().map(|alternative| alternative.variant.as_ref());
    variants.any(|variant| {
        variant.is_none_or(|variant| case.is_some_and(|case| same_name(&case.name, &variant.name)))
    })
}
