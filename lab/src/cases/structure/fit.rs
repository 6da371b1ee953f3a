//! What a mapping of a query's states onto a chart's is worth.
//!
//! Each state, nesting and transition of the query earns up to 1. What else the chart has costs nothing.

use super::names::Name;
use super::{Graph, Kind, QUERY_LIMITS, ROOT, Structure, Transition, Trigger, beam, short_name};
use crate::cases::error::{CaseError, CaseErrorKind};
use crate::cases::hit::{Pairing, StructureMatch};

/// What a state or a transition earns for being in the right place, whatever its name or trigger.
const SHAPE: f64 = 0.4;
/// The factor for a relation that holds only through the hierarchy: a grandchild for a child, a transition
/// that the source inherits, or one that enters the target at a state inside it.
pub(super) const INDIRECT: f64 = 0.75;
/// The factor for a state of another kind, or a guard with none of the words asked for.
const UNLIKE: f64 = 0.5;

/// For each state of the query, a state of the chart.
pub(super) type Mapping = Vec<Option<usize>>;

/// A graph with its names cut into stems.
struct Named<'a> {
    graph: &'a Graph,
    states: Vec<Name<'a>>,
    /// The events and the guard of each transition.
    triggers: Vec<(Vec<Name<'a>>, Name<'a>)>,
}

impl<'a> Named<'a> {
    fn new(graph: &'a Graph) -> Self {
        let trigger = |edge: &'a Transition| {
            (edge.events.iter().map(|e| Name::new(e)).collect(), Name::new(&edge.guard))
        };
        let states = graph.states.iter().map(|state| Name::new(short_name(&state.name))).collect();
        Self { graph, states, triggers: graph.transitions.iter().map(trigger).collect() }
    }
}

/// A partial chart, ready to be looked for.
pub(in crate::cases) struct Pattern<'a>(Named<'a>);

impl<'a> Pattern<'a> {
    pub(in crate::cases) fn new(Structure(graph): &'a Structure) -> Result<Self, CaseError> {
        graph.check_size("the structure of a query", QUERY_LIMITS)?;
        if graph.states.len() == 1 && graph.transitions.is_empty() {
            return Err(CaseErrorKind::Query.because("the structure has no state and no transition"));
        }
        Ok(Self(Named::new(graph)))
    }

    pub(in crate::cases) fn find_in(&self, Structure(chart): &Structure) -> StructureMatch {
        let fit = Fit::new(&self.0, Named::new(chart));
        fit.explain(&beam::best_mapping(&fit))
    }
}

/// A query beside one chart.
pub(super) struct Fit<'a> {
    wanted: &'a Named<'a>,
    found: Named<'a>,
    /// For each of the chart's states, the places of its subtree in a preorder walk.
    spans: Vec<(usize, usize)>,
}

impl<'a> Fit<'a> {
    fn new(wanted: &'a Named<'a>, found: Named<'a>) -> Self {
        let states = &found.graph.states;
        let mut sizes = vec![1; states.len()];
        (1..states.len()).rev().for_each(|state| sizes[states[state].parent] += sizes[state]);
        let mut spans = vec![(0, 1); states.len()];
        for state in 1..states.len() {
            let start = spans[states[state].parent].1;
            spans[states[state].parent].1 += sizes[state];
            spans[state] = (start, start + 1);
        }
        Self { wanted, found, spans }
    }

    pub(super) fn query(&self) -> &Graph {
        self.wanted.graph
    }

    pub(super) fn chart(&self) -> &Graph {
        self.found.graph
    }

    /// Whether the query's state has a name that the chart's shares something of.
    pub(super) fn is_namesake(&self, wanted: usize, found: usize) -> bool {
        let name = &self.wanted.states[wanted];
        !name.is_open() && name.fit(&self.found.states[found]) > 0.0
    }

    pub(super) fn state(&self, wanted: usize, found: usize) -> f64 {
        let kind = match (self.query().states[wanted].kind, self.chart().states[found].kind) {
            (wanted, found) if wanted == found => 1.0,
            (Kind::History, _) | (_, Kind::History) => UNLIKE * UNLIKE,
            // A sketch need not say how a state is built.
            (Kind::State, _) => 1.0,
            _ => UNLIKE,
        };
        kind * above_shape(self.wanted.states[wanted].fit(&self.found.states[found]))
    }

    /// How well the chart's `inner` does as a child of its `outer`.
    pub(super) fn nesting(&self, outer: usize, inner: usize) -> f64 {
        match self.reach(outer, inner) {
            _ if outer == inner => 0.0,
            _ if self.chart().states[inner].parent == outer => 1.0,
            reach => reach,
        }
    }

    /// 1 if the chart's states are the same, [`INDIRECT`] if `outer` holds `inner`, and otherwise 0.
    pub(super) fn reach(&self, outer: usize, inner: usize) -> f64 {
        let ((start, end), (at, _)) = (self.spans[outer], self.spans[inner]);
        if outer == inner { 1.0 } else { INDIRECT * f64::from((start..end).contains(&at)) }
    }

    /// How well the chart's `transition` does as one that leaves its `state`. The top of a query may stand for
    /// any state.
    pub(super) fn leaves(&self, transition: &Transition, state: usize) -> f64 {
        if state == ROOT { self.reach(ROOT, transition.source) } else { self.reach(transition.source, state) }
    }

    /// How well the chart's `transition` does as one that enters its `state`, or that has no target.
    pub(super) fn enters(&self, transition: &Transition, state: Option<usize>) -> f64 {
        match (state, transition.target) {
            (Some(state), Some(target)) if state == target => 1.0,
            // One that starts inside the state does not enter it.
            (Some(state), Some(target)) if self.reach(state, transition.source) == 0.0 => {
                self.reach(state, target)
            }
            (None, None) => 1.0,
            _ => 0.0,
        }
    }

    /// What a transition of the query earns from one of the chart's whose ends are right.
    pub(super) fn trigger(&self, wanted: usize, found: usize) -> f64 {
        let ((events, guard), (found_events, found_guard)) =
            (&self.wanted.triggers[wanted], &self.found.triggers[found]);
        let kind = match (self.query().transitions[wanted].trigger, self.chart().transitions[found].trigger) {
            (wanted, found) if wanted == found || wanted == Trigger::Any => 1.0,
            (Trigger::After, Trigger::Every) | (Trigger::Every, Trigger::After) => UNLIKE,
            _ => return SHAPE,
        };
        let best = |event: &Name<'_>| found_events.iter().map(|found| event.fit(found)).fold(0.0, f64::max);
        let named =
            if events.is_empty() { 1.0 } else { events.iter().map(best).sum::<f64>() / events.len() as f64 };
        above_shape(kind * above_shape(named) * (UNLIKE + (1.0 - UNLIKE) * guard.share_in(found_guard)))
    }

    fn explain(&self, mapping: &Mapping) -> StructureMatch {
        let (query, chart) = (self.query(), self.chart());
        let pair_state = |state: usize| Pairing {
            wanted: query.states[state].name.clone(),
            found: mapping[state].map(|found| chart.states[found].name.clone()),
            score: mapping[state].map_or(0.0, |found| self.state(state, found)),
        };
        let states: Vec<_> = (1..query.states.len()).map(pair_state).collect();
        let transitions: Vec<_> =
            (0..query.transitions.len()).map(|at| self.pair_transition(at, mapping)).collect();
        let nested = query.states.iter().zip(mapping).filter(|(state, _)| state.parent != ROOT);
        let nestings = nested.map(|(state, &inner)| {
            mapping[state.parent].zip(inner).map_or(0.0, |(outer, inner)| self.nesting(outer, inner))
        });
        let scores: Vec<_> =
            states.iter().chain(&transitions).map(|pair| pair.score).chain(nestings).collect();
        let score = scores.iter().sum::<f64>() / scores.len() as f64;
        StructureMatch {
            score,
            chart: Some(chart.states[ROOT].name.clone()),
            slot: None,
            states,
            transitions,
        }
    }

    fn pair_transition(&self, at: usize, mapping: &Mapping) -> Pairing {
        let wanted = &self.query().transitions[at];
        let mut pairing = Pairing { wanted: self.query().show(wanted), found: None, score: 0.0 };
        let target = wanted.target.map_or(Some(None), |target| mapping[target].map(Some));
        let Some((source, target)) = mapping[wanted.source].zip(target) else { return pairing };
        for (found_at, found) in self.chart().transitions.iter().enumerate() {
            let ends = self.leaves(found, source) * self.enters(found, target);
            let score = if ends > pairing.score { ends * self.trigger(at, found_at) } else { 0.0 };
            if score > pairing.score {
                (pairing.found, pairing.score) = (Some(self.chart().show(found)), score);
            }
        }
        pairing
    }
}

fn above_shape(likeness: f64) -> f64 {
    SHAPE + (1.0 - SHAPE) * likeness
}
