//! The search for the best mapping. Finding it exactly is NP-hard, so this is a beam search: it places the
//! query's states one by one, and keeps as many partial mappings as a fixed amount of work allows.

use std::cmp::Reverse;

use super::fit::{Fit, INDIRECT, Mapping};
use super::{Graph, ROOT};

/// About how many steps one chart may take. A beam of one takes more only for the largest graphs.
const WORK: usize = 4_000_000;
const WIDEST: usize = 512;
/// How much a likeness of neighbourhoods steers the search. It is no part of the score.
const FORESIGHT: f64 = 0.5;

#[derive(Clone)]
struct Partial {
    mapping: Mapping,
    earned: f64,
    promise: f64,
}

pub(super) fn best_mapping(fit: &Fit<'_>) -> Mapping {
    let (query, chart) = (fit.query(), fit.chart());
    let size = |graph: &Graph| graph.states.len() + graph.transitions.len();
    let width = (WORK / (size(query) * size(chart))).clamp(1, WIDEST);
    let (wanted_degrees, found_degrees) = (degrees(query), degrees(chart));

    let mut mapping = vec![None; query.states.len()];
    mapping[ROOT] = Some(ROOT);
    let mut beam = vec![Partial { mapping, earned: 0.0, promise: 0.0 }];
    for state in order(fit) {
        let step = Step::new(fit, state);
        let promise = |found| FORESIGHT * likeness(&wanted_degrees[state], found);
        let promises: Vec<_> = found_degrees.iter().map(promise).collect();
        let mut choices = Vec::new();
        for partial in &beam {
            let free = step.gains(&partial.mapping).into_iter().enumerate().filter_map(|(found, gain)| {
                Some((partial, Some(found), partial.earned + gain?, partial.promise + promises[found]))
            });
            choices.extend(free.chain([(partial, None, partial.earned, partial.promise)]));
        }
        choices.sort_by(|a, b| (b.2 + b.3).total_cmp(&(a.2 + a.3)));
        let extended = choices.into_iter().take(width).map(|(partial, found, earned, promise)| {
            let mut mapping = partial.mapping.clone();
            mapping[state] = found;
            Partial { mapping, earned, promise }
        });
        beam = extended.collect();
    }
    let best = beam.into_iter().reduce(|best, next| if next.earned > best.earned { next } else { best });
    best.expect("a state can always be left out").mapping
}

/// States with a namesake go first, so that no other takes it. Then those most tied to the ones placed.
fn order(fit: &Fit<'_>) -> Vec<usize> {
    let states = &fit.query().states;
    let nestings = states.iter().enumerate().map(|(at, state)| (at, state.parent));
    let transitions = fit.query().transitions.iter().filter_map(|edge| Some((edge.source, edge.target?)));
    let mut neighbours = vec![Vec::new(); states.len()];
    for (a, b) in nestings.chain(transitions).filter(|&(a, b)| a != ROOT && b != ROOT) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let has_namesake = |state| (1..fit.chart().states.len()).any(|found| fit.is_namesake(state, found));
    let named: Vec<_> = (0..states.len()).map(has_namesake).collect();

    let (mut waiting, mut order): (Vec<_>, _) = ((1..states.len()).collect(), Vec::new());
    let mut ties = vec![0; states.len()];
    while let Some(&next) =
        waiting.iter().max_by_key(|&&at| (named[at], ties[at], neighbours[at].len(), Reverse(at)))
    {
        waiting.retain(|&state| state != next);
        neighbours[next].iter().for_each(|&neighbour| ties[neighbour] += 1);
        order.push(next);
    }
    order
}

/// For each state, its children, the transitions that leave it, and those that enter it.
fn degrees(graph: &Graph) -> Vec<[f64; 3]> {
    let mut degrees = vec![[0.0; 3]; graph.states.len()];
    graph.states[1..].iter().for_each(|state| degrees[state.parent][0] += 1.0);
    for transition in &graph.transitions {
        degrees[transition.source][1] += 1.0;
        transition.target.into_iter().for_each(|target| degrees[target][2] += 1.0);
    }
    degrees
}

/// 0 for equal degrees. Having too few counts against a state far more than having too many.
fn likeness(wanted: &[f64; 3], found: &[f64; 3]) -> f64 {
    let gap = |(wanted, found): (&f64, &f64)| {
        if found < wanted { wanted - found } else { 0.1 * (found - wanted) / (found + 1.0) }
    };
    -wanted.iter().zip(found).map(gap).sum::<f64>()
}

/// The placing of one state of the query.
struct Step<'a> {
    fit: &'a Fit<'a>,
    state: usize,
    /// What it earns alone on each state of the chart.
    alone: Vec<f64>,
    /// The ends of each of its transitions, and what each transition of the chart would earn for it.
    transitions: Vec<(usize, Option<usize>, Vec<f64>)>,
}

impl<'a> Step<'a> {
    fn new(fit: &'a Fit<'a>, state: usize) -> Self {
        let own = fit
            .query()
            .transitions
            .iter()
            .enumerate()
            .filter(|(_, e)| e.source == state || e.target == Some(state));
        let triggers =
            |wanted| (0..fit.chart().transitions.len()).map(|found| fit.trigger(wanted, found)).collect();
        let transitions = own.map(|(at, edge)| (edge.source, edge.target, triggers(at))).collect();
        let alone = (0..fit.chart().states.len()).map(|found| fit.state(state, found)).collect();
        Self { fit, state, alone, transitions }
    }

    /// What `mapping` gains by putting the state on each state of the chart that is still free.
    fn gains(&self, mapping: &Mapping) -> Vec<Option<f64>> {
        let (fit, states) = (self.fit, &self.fit.query().states);
        let mut gains = self.alone.clone();
        let mut add =
            |gain: &dyn Fn(usize) -> f64| gains.iter_mut().zip(0..).for_each(|(sum, at)| *sum += gain(at));

        if let Some(outer) = mapping[states[self.state].parent].filter(|&outer| outer != ROOT) {
            add(&|found| fit.nesting(outer, found));
        }
        let children = states.iter().zip(mapping).filter(|(child, _)| child.parent == self.state);
        children.filter_map(|(_, inner)| *inner).for_each(|inner| add(&|found| fit.nesting(found, inner)));
        for (source, target, triggers) in &self.transitions {
            let best = match (mapping[*source], target.map(|target| mapping[target])) {
                _ if *target == Some(*source) => self.as_both(triggers),
                (Some(source), _) => self.as_target(source, triggers),
                (None, None) => self.as_source(None, triggers),
                (None, Some(Some(target))) => self.as_source(Some(target), triggers),
                (None, Some(None)) => continue,
            };
            add(&|found| best[found]);
        }

        let mut gains: Vec<_> = gains.into_iter().map(Some).collect();
        mapping.iter().flatten().for_each(|&taken| gains[taken] = None);
        gains
    }

    /// What each state earns as the source of a transition to `target`, its own or inherited.
    fn as_source(&self, target: Option<usize>, triggers: &[f64]) -> Vec<f64> {
        let chart = self.fit.chart();
        let (mut own, mut inherited) = (self.zeros(), self.zeros());
        for (edge, trigger) in chart.transitions.iter().zip(triggers) {
            own[edge.source] = own[edge.source].max(trigger * self.fit.enters(edge, target));
        }
        for (at, state) in chart.states.iter().enumerate().skip(1) {
            inherited[at] = inherited[state.parent].max(INDIRECT * own[state.parent]);
        }
        own.iter().zip(inherited).map(|(own, inherited)| own.max(inherited)).collect()
    }

    /// What each state earns as the target of a transition from `source`, entered itself or further in.
    fn as_target(&self, source: usize, triggers: &[f64]) -> Vec<f64> {
        let chart = self.fit.chart();
        let (mut own, mut inside) = (self.zeros(), self.zeros());
        for (edge, trigger) in chart.transitions.iter().zip(triggers) {
            let Some(target) = edge.target else { continue };
            own[target] = own[target].max(trigger * self.fit.leaves(edge, source));
        }
        for (at, state) in chart.states.iter().enumerate().skip(1).rev() {
            if self.fit.reach(state.parent, source) == 0.0 {
                inside[state.parent] = inside[state.parent].max(inside[at]).max(INDIRECT * own[at]);
            }
        }
        own.iter().zip(inside).map(|(own, inside)| own.max(inside)).collect()
    }

    /// What each state earns for a transition back to itself.
    fn as_both(&self, triggers: &[f64]) -> Vec<f64> {
        let mut own = self.zeros();
        for (edge, trigger) in self.fit.chart().transitions.iter().zip(triggers) {
            let Some(target) = edge.target else { continue };
            own[target] = own[target].max(trigger * self.fit.leaves(edge, target));
        }
        own
    }

    fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.alone.len()]
    }
}
