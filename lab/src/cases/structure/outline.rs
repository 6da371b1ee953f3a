//! From a `statechart!` to a graph.

use std::collections::BTreeSet;

use walkon::Chart;
use walkon::outline::{self, Outline, StateKind, Target};

use super::switches::{self, Switches};
use super::{Graph, Kind, ROOT, State, Structure, Transition, Trigger, short_name};

impl Structure {
    /// The structure of the chart `C`, with what each of its switches would add.
    #[must_use]
    pub fn of<C: Chart>() -> Self {
        Reading::new(&Outline::of_chart::<C>(), &Switches::new()).structure
    }
}

/// What a case takes from a chart.
pub(in crate::cases) struct Reading {
    pub(in crate::cases) structure: Structure,
    /// Its name and its base's, and its states, sub-charts, rules and switches.
    pub(in crate::cases) behaviours: BTreeSet<String>,
}

impl Reading {
    /// Leaves out the transitions that `switches` turn off, and the states that only those lead to.
    pub(in crate::cases) fn new(outline: &Outline, switches: &Switches<'_>) -> Self {
        let reachable = switches::reachable(outline, switches);
        let ever_reachable = switches::reachable(outline, &Switches::new());
        let mut behaviours: Vec<&str> = outline.base.into_iter().chain([outline.name]).collect();
        behaviours.extend(switches::named_in(outline).filter(|name| !switches.contains_key(name)));
        behaviours.extend(switches.iter().filter(|(_, is_on)| **is_on).map(|(name, _)| *name));

        let mut graph = Graph::new(outline.name);
        let mut places = vec![Some(ROOT)];
        for (at, state) in outline.states.iter().enumerate().skip(1) {
            let parent = state
                .parent
                .and_then(|parent| places[parent])
                .filter(|_| reachable[at] || !ever_reachable[at]);
            places.push(parent.map(|parent| graph.push(state.name, kind(state.kind), parent)));
            if parent.is_some() {
                behaviours.extend(
                    [Some(short_name(state.name)), state.sub_chart, rule(state.made_by)]
                        .into_iter()
                        .flatten(),
                );
            }
        }
        let history = |history: &outline::History| {
            Some(graph.push(history.name, Kind::History, places[history.owner]?))
        };
        let histories: Vec<_> = outline.histories.iter().map(history).collect();

        for (transition, arm) in switches::open_arms(outline, switches) {
            let Some(source) = places[transition.source] else { continue };
            let Some((trigger, events)) = trigger(&transition.trigger) else { continue };
            let guards = transition.guards.iter().filter(|guard| switches::may_hold(guard.only_if, switches));
            let guards: Vec<_> = guards.map(|guard| guard.text).collect();
            // A rule that is switched off leaves the old arm, or a guard that does not apply.
            let is_old = arm.only_if.is_some_and(|condition| condition.starts_with('!'));
            behaviours.extend(
                rule(transition.made_by).filter(|_| !is_old && guards.len() == transition.guards.len()),
            );
            let guard = guards.join(" && ");
            let targets = arm.targets.iter().filter_map(|target| match *target {
                Target::State(state) => places[state],
                Target::History(history) => histories[history],
                _ => None,
            });
            let targets = targets.map(Some).chain(arm.targets.is_empty().then_some(None));
            let to =
                |target| Transition { source, trigger, events: events.clone(), guard: guard.clone(), target };
            graph.transitions.extend(targets.map(to));
        }
        Self { structure: Structure(graph), behaviours: behaviours.into_iter().map(str::to_owned).collect() }
    }
}

impl Graph {
    fn push(&mut self, name: &str, kind: Kind, parent: usize) -> usize {
        self.states.push(State { name: name.to_owned(), kind, parent });
        self.states.len() - 1
    }
}

fn rule(made_by: Option<&str>) -> Option<&str> {
    made_by?.strip_prefix("rule ")
}

fn kind(kind: StateKind) -> Kind {
    match kind {
        StateKind::Parallel => Kind::Parallel,
        StateKind::Final => Kind::Final,
        _ => Kind::State,
    }
}

fn trigger(trigger: &outline::Trigger) -> Option<(Trigger, Vec<String>)> {
    let (trigger, events) = match trigger {
        outline::Trigger::Event(events) => (Trigger::On, &events[..]),
        outline::Trigger::Defer(events) => (Trigger::Defer, &events[..]),
        outline::Trigger::Done(_) => (Trigger::On, &["done"][..]),
        outline::Trigger::Entered(_) => (Trigger::On, &["entered"][..]),
        outline::Trigger::Exited(_) => (Trigger::On, &["exited"][..]),
        outline::Trigger::After => (Trigger::After, &[][..]),
        outline::Trigger::Every => (Trigger::Every, &[][..]),
        outline::Trigger::Eventless => (Trigger::When, &[][..]),
        _ => return None,
    };
    Some((trigger, events.iter().map(|&event| event.to_owned()).collect()))
}
