//! Finds the matches of a rule's pattern in a chart.

use std::cell::Cell;

use walkon_model::{
    Arm, Chart, DonePattern, Flow, Kind, Name, Purpose, ROOT, StateId, Transition, Trigger, Variant,
};

use crate::chart::tree::{Clause, Pattern, Relation, Selector, Sort, Term, TriggerFilter};
use crate::syntax::table::Table;
use crate::syntax::tokens::plain;

/// How many states and transitions one search may look at, so that a loose pattern ends soon.
pub const MAX_WORK: usize = 2_000_000;

/// The state or event that each variable stands for. It is kept by name, since an edit renumbers the states.
pub type Bindings = Table<String>;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub chart: &'a Chart,
    /// Only this state and those inside it are matched, but `unless` looks everywhere.
    pub scope: StateId,
    pub work: &'a Cell<usize>,
}

/// The distinct matches so far, in the order in which they were found.
#[derive(Default)]
struct Matches {
    all: Vec<Bindings>,
    seen: std::collections::HashSet<String>,
}

impl Matches {
    fn add(&mut self, bindings: Option<Bindings>) {
        if let Some(bindings) = bindings
            && self.seen.insert(bindings.values().join(" "))
        {
            self.all.push(bindings);
        }
    }
}

impl Search<'_> {
    /// Every distinct way to extend `given` so that all `clauses` hold, in document order.
    pub fn all(self, clauses: &[Clause], given: &Bindings) -> Vec<Bindings> {
        let mut found = vec![given.clone()];
        // `unless` clauses go last, since they use variables that the other clauses bind.
        for is_negative in [false, true] {
            for clause in clauses {
                if matches!(clause, Clause::Unless(_)) == is_negative {
                    let mut matches = Matches::default();
                    found.iter().for_each(|bindings| self.extend(clause, bindings, &mut matches));
                    found = matches.all;
                }
            }
        }
        found
    }

    fn extend(self, clause: &Clause, bindings: &Bindings, matches: &mut Matches) {
        let chart = self.chart;
        if let Clause::Unless(clauses) = clause {
            let is_free = Self { scope: ROOT, ..self }.all(clauses, bindings).is_empty();
            return matches.add(is_free.then(|| bindings.clone()));
        }
        for state in chart.subtree(if matches!(clause, Clause::Same(..)) { ROOT } else { self.scope }) {
            if self.work.replace(self.work.get() + 1) >= MAX_WORK {
                return;
            }
            let name = &chart[state].name;
            match clause {
                Clause::State { sort, subject, place } if state != ROOT && self.is_of(*sort, state) => {
                    let Some(bindings) = bind(subject, name, bindings) else { continue };
                    let Some((relation, outer)) = place else {
                        matches.add(Some(bindings));
                        continue;
                    };
                    for around in chart.ancestors(state) {
                        if matches!(relation, Relation::Descendant) || chart[state].parent == Some(around) {
                            matches.add(bind(outer, &chart[around].name, &bindings));
                        }
                    }
                }
                Clause::Transition(selector) => {
                    let Some(bindings) = bind(&selector.source, name, bindings) else { continue };
                    for transition in &chart[state].transitions {
                        self.in_transition(selector, transition, &bindings, matches);
                    }
                }
                Clause::Same(a, b) => {
                    matches.add(bind(a, name, bindings).and_then(|bindings| bind(b, name, &bindings)))
                }
                _ => {}
            }
        }
    }

    fn in_transition(
        self,
        selector: &Selector,
        transition: &Transition,
        bindings: &Bindings,
        matches: &mut Matches,
    ) {
        let mut add_targets = |bindings: Option<Bindings>| match (bindings, &selector.target) {
            (Some(bindings), Term::Name(_) | Term::Variable(_)) => {
                for arm in &transition.arms {
                    matches
                        .add(self.plain_target(arm).and_then(|name| bind(&selector.target, name, &bindings)));
                }
            }
            (bindings, _) => matches.add(bindings),
        };
        if let TriggerFilter::EventVariable(variable) = &selector.trigger {
            for case in transition.cases() {
                add_targets(
                    case.as_ref()
                        .and_then(|event| bind(&Term::Variable(variable.clone()), &event.name, bindings)),
                );
            }
        } else if matches_trigger(self.chart, &selector.trigger, transition) {
            add_targets(Some(bindings.clone()));
        }
    }

    /// The target of `arm`, if naming it is enough for a rewrite to lead to the same place.
    fn plain_target(&self, arm: &Arm) -> Option<&Name> {
        let [target] = &arm.targets[..] else { return None };
        (target.arguments.is_none() && !arm.restarts).then(|| self.chart.name_of(target))
    }

    fn is_of(self, sort: Sort, id: StateId) -> bool {
        let state = &self.chart[id];
        match sort {
            Sort::Any => true,
            Sort::Leaf => state.children.is_empty(),
            Sort::Final => state.kind == Kind::Final,
            Sort::Parallel => state.kind == Kind::Parallel,
            Sort::Parameterised => self.chart.takes_arguments(id),
            Sort::Step => self.chart.flow_around(id) != Flow::Free,
        }
    }
}

/// `bindings` with `term` standing for `name`, if it can.
fn bind(term: &Term, name: &Name, bindings: &Bindings) -> Option<Bindings> {
    let variable = match term {
        Term::Any => return Some(bindings.clone()),
        Term::Name(wanted) => return (plain(wanted) == name.plain()).then(|| bindings.clone()),
        Term::Variable(variable) => variable.to_string(),
    };
    if bindings.get(&variable).is_some_and(|bound| bound != name.plain()) {
        return None;
    }
    let mut bindings = bindings.clone();
    bindings.add(&variable, name.plain().to_owned());
    Some(bindings)
}

pub fn matches_trigger(chart: &Chart, filter: &TriggerFilter, transition: &Transition) -> bool {
    match (filter, &transition.trigger) {
        _ if transition.purpose != Purpose::Transition => false,
        (TriggerFilter::Any, _) | (TriggerFilter::Eventless, Trigger::Eventless { .. }) => true,
        (TriggerFilter::Events(pattern), Trigger::Event(cases)) => {
            cases.iter().any(|case| names(pattern, case.as_ref()))
        }
        (TriggerFilter::Done(None), _) => transition.is_on_done(),
        (TriggerFilter::Done(Some(wanted)), _) => match &transition.done {
            Some(DonePattern::Kind(ending)) => wanted.end.name == ending.word(),
            Some(DonePattern::Final { state, .. }) => {
                plain(&wanted.end.name) == chart[*state].short_name.plain()
            }
            None => false,
        },
        (TriggerFilter::After, Trigger::Timer(timer)) => !timer.repeats,
        (TriggerFilter::Every, Trigger::Timer(timer)) => timer.repeats,
        _ => false,
    }
}

/// Whether `pattern` has `_`, or the variant of `case`.
pub fn names(pattern: &Pattern, case: Option<&Variant>) -> bool {
    pattern.alternatives.iter().any(|alternative| match (&alternative.variant, case) {
        (None, _) => true,
        (Some(variant), Some(case)) => plain(&variant.name) == case.name.plain(),
        (Some(_), None) => false,
    })
}
