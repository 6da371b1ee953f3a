//! From a `statechart!` to a graph.

use std::collections::BTreeSet;

use walkon_model::codec::Embedded;
use walkon_model::{self as model, ANY_EVENT, Chart, Condition, Flow, Maker, Purpose};

use super::switches::{self, Switches};
use super::{Graph, Kind, ROOT, State, Structure, Transition, Trigger, short_name};

impl Structure {
    /// The structure of the chart `C`, with what each of its switches would add.
    #[must_use]
    pub fn of<C: walkon::Chart>() -> Self {
        Reading::new(&decode(C::OUTLINE).chart, &Switches::new()).structure
    }
}

/// The model in a chart's `OUTLINE`.
pub(in crate::cases) fn decode(outline: &'static str) -> Embedded {
    Embedded::decode(outline).expect("walkon's crates are all of one release")
}

/// What a case takes from a chart.
pub(in crate::cases) struct Reading {
    pub(in crate::cases) structure: Structure,
    /// Its name and its base's, and its states, sub-charts, rules and switches.
    pub(in crate::cases) behaviours: BTreeSet<String>,
}

impl Reading {
    /// Leaves out the transitions that `switches` turn off, and the states that only those lead to.
    pub(in crate::cases) fn new(chart: &Chart, switches: &Switches<'_>) -> Self {
        let reachable = switches::reachable(chart, switches);
        let ever_reachable = switches::reachable(chart, &Switches::new());
        let name = &*chart[model::ROOT].label;
        let mut behaviours: Vec<&str> = chart.base.as_deref().into_iter().chain([name]).collect();
        behaviours.extend(switches::named_in(chart).into_iter().filter(|name| !switches.contains_key(name)));
        behaviours.extend(switches.iter().filter(|(_, is_on)| **is_on).map(|(name, _)| *name));

        let mut graph = Graph::new(name);
        let mut places = vec![Some(ROOT)];
        for id in chart.descendants(model::ROOT) {
            let (state, stays) = (&chart[id], reachable[id.0] || !ever_reachable[id.0]);
            let parent = state.parent.and_then(|parent| places[parent.0]).filter(|_| stays);
            places.push(parent.map(|parent| graph.push(&state.label, kind(state.kind), parent)));
            if parent.is_some() {
                behaviours.push(short_name(&state.label));
                behaviours.extend(state.sub_chart.as_deref());
                behaviours.extend(rule(state.made_by.as_ref()));
            }
        }
        let history = |history: &model::History| {
            Some(graph.push(&history.label, Kind::History, places[history.owner.0]?))
        };
        let histories: Vec<_> = chart.histories.iter().map(history).collect();

        for route in chart.ids().flat_map(|state| switches::open_routes(chart, state, switches)) {
            let (transition, arm) = (route.transition, route.arm());
            let Some(source) = places[transition.source.0] else { continue };
            // Of clauses and implied rules, only an `else`, a retry and the way to the next step connect states.
            if transition.purpose != Purpose::Transition && arm.targets.is_empty() {
                continue;
            }
            let (trigger, events) = trigger(transition);
            let written = transition.written_guards();
            let guards = written.iter().filter(|guard| switches::may_hold(&guard.only_if, switches));
            let guards: Vec<_> = guards.map(|guard| guard.text.as_deref().unwrap_or_default()).collect();
            // A rule that is switched off leaves the old arm, or a guard that does not apply.
            let is_old = matches!(arm.only_if[..], [Condition::Not(_) | Condition::Outside(_), ..]);
            if !is_old && guards.len() == written.len() {
                behaviours.extend(rule(transition.made_by.as_ref()));
            }
            let guard = if transition.is_hold() { String::new() } else { guards.join(" && ") };
            let targets = arm.targets.iter().filter_map(|target| match target.history {
                Some(history) => histories[history.0],
                None => places[target.state.0],
            });
            let targets = targets.map(Some).chain(arm.targets.is_empty().then_some(None));
            let to =
                |target| Transition { source, trigger, events: events.clone(), guard: guard.clone(), target };
            graph.transitions.extend(targets.map(to));
        }
        for select in chart.ids().filter(|&state| chart[state].flow == Flow::Select) {
            let Some(source) = places[select.0] else { continue };
            let children = switches::choices(chart, select, switches).into_iter();
            graph.transitions.extend(children.filter_map(|child| places[child.0]).map(|child| Transition {
                source,
                trigger: Trigger::Any,
                events: Vec::new(),
                guard: String::new(),
                target: Some(child),
            }));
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

fn rule(maker: Option<&Maker>) -> Option<&str> {
    match maker? {
        Maker::Rule(name) => Some(name),
        Maker::Body(_) | Maker::Edit { .. } => None,
    }
}

fn kind(kind: model::Kind) -> Kind {
    match kind {
        model::Kind::State => Kind::State,
        model::Kind::Parallel => Kind::Parallel,
        model::Kind::Final => Kind::Final,
    }
}

fn trigger(transition: &model::Transition) -> (Trigger, Vec<String>) {
    match &transition.trigger {
        _ if transition.is_hold() => (Trigger::Any, Vec::new()),
        _ if transition.purpose != Purpose::Transition => (Trigger::On, vec!["done".to_owned()]),
        model::Trigger::Event(cases) => {
            let names = cases.iter().map(|case| case.as_ref().map_or(ANY_EVENT, |case| case.name.plain()));
            (if transition.defers { Trigger::Defer } else { Trigger::On }, names.map(str::to_owned).collect())
        }
        model::Trigger::Signal(signal) => (Trigger::On, vec![signal.kind.word().to_owned()]),
        model::Trigger::Timer(timer) if timer.repeats => (Trigger::Every, Vec::new()),
        model::Trigger::Timer(_) => (Trigger::After, Vec::new()),
        model::Trigger::Eventless { .. } | model::Trigger::None => (Trigger::When, Vec::new()),
    }
}
