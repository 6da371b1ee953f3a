//! Turns a finished model into the tables that generated code dispatches on.
//!
//! It comes after sub-charts and edits, so other charts and the game see the model as it was written.

use walkon_model::{Call, Chart, ROOT, Rivalry, Route, Semantics, Signal, StateId, Transition, Variant};

use crate::syntax::table::Table;

/// The runtime's `Polled` has bits for this many guards.
const MAX_POLLED: usize = 31;

pub struct Lowered<'a> {
    pub chart: &'a Chart,
    /// Every route, ordered by number, which is STATEMATE's order of priority.
    pub routes: Vec<Route<'a>>,
    /// By transition, and then by arm.
    route_numbers: Vec<Vec<usize>>,
    /// In the enum's own order where that is known, so that a variant's index in the enum is its index here.
    pub event_kinds: Vec<EventKind<'a>>,
    kind_numbers: Table<usize>,
    /// The signals that something waits for, in the order of their codes.
    pub signals: Vec<Signal>,
    /// The transitions that wait for each of them.
    pub signal_candidates: Vec<Vec<&'a Transition>>,
    /// The eventless transitions, including those that are retried like a `when` once they have been blocked.
    pub eventless: Vec<&'a Transition>,
    /// The `when`s whose guards can be asked without a step, in the order in which a step asks them.
    /// Neighbours that have the same guard, and are never active together, share a number.
    pub polled: Vec<Vec<&'a Transition>>,
    /// Under STATEMATE a timer is sensed by a code, and these follow the signals' codes.
    pub timed: Vec<&'a Transition>,
}

/// One variant of the event enum, or all those that only `_` matches.
pub struct EventKind<'a> {
    /// The variant's first mention in a pattern.
    pub variant: Option<&'a Variant>,
    /// The transitions that it may enable, in the order of their ids.
    pub candidates: Vec<&'a Transition>,
    /// Whether `on_event` handles it. Under STATEMATE that is so only if no priorities need settling.
    pub is_direct: bool,
}

pub fn lower(chart: &Chart) -> Lowered<'_> {
    let (transitions, signals) = (chart.transitions(), chart.awaited_signals());
    let (event_kinds, kind_numbers) = event_kinds(chart, &transitions);
    let mut lowered = Lowered {
        chart,
        routes: Vec::new(),
        route_numbers: Vec::new(),
        event_kinds,
        kind_numbers,
        signal_candidates: vec![Vec::new(); signals.len()],
        signals,
        eventless: Vec::new(),
        polled: Vec::new(),
        timed: Vec::new(),
    };
    let mut by_rank = vec![Vec::new(); 2 * chart.states.len()];
    for &transition in &transitions {
        if transition.is_eventless() || transition.waits {
            lowered.eventless.push(transition);
        }
        if let Some(code) = transition.signal().and_then(|signal| lowered.signal_code(signal)) {
            lowered.signal_candidates[code].push(transition);
        } else if transition.timer().is_some() {
            lowered.timed.push(transition);
        }
        lowered.route_numbers.push(vec![0; transition.arms.len()]);
        for route in transition.routes() {
            by_rank[route.rank()].push(route);
        }
    }
    for routes in &by_rank {
        for &route in routes {
            lowered.route_numbers[route.transition.id.0][route.index] = lowered.routes.len();
            lowered.routes.push(route);
        }
    }
    if chart.semantics == Semantics::Scxml {
        add_polled(chart, ROOT, &mut lowered.polled);
    }
    lowered
}

fn add_polled<'a>(chart: &'a Chart, state: StateId, polled: &mut Vec<Vec<&'a Transition>>) {
    chart[state].children.iter().for_each(|&child| add_polled(chart, child, polled));
    for transition in &chart[state].transitions {
        let only_reads = |guard: &Call| {
            let needs = &guard.needs;
            // A stopwatch is out of date in a crowd until its machine takes a step.
            !(guard.mutates || needs.draws || needs.effects() || needs.posts || needs.stopwatch.is_some())
        };
        if transition.is_eventless()
            && !transition.is_implied()
            && !transition.guards.is_empty()
            && transition.continuation.is_none()
            && transition.guards.iter().all(only_reads)
        {
            let count = polled.len();
            match polled.last_mut() {
                Some(last) if last.iter().all(|other| asks_alike(chart, other, transition)) => {
                    last.push(transition)
                }
                _ if count < MAX_POLLED => polled.push(vec![transition]),
                _ => {}
            }
        }
    }
}

fn asks_alike(chart: &Chart, one: &Transition, other: &Transition) -> bool {
    let ([own], [others]) = (&one.guards[..], &other.guards[..]) else { return false };
    own.id == others.id
        && own.needs.literals == others.needs.literals
        && own.owner == others.owner
        && own.only_if == others.only_if
        && own.needs.data == others.needs.data
        && own.needs.tested_states == others.needs.tested_states
        && chart.region_of(one.source) == chart.region_of(other.source)
        && !chart.contains(other.source, one.source)
}

impl Lowered<'_> {
    pub fn route_number(&self, route: Route) -> usize {
        self.route_numbers[route.transition.id.0][route.index]
    }

    /// Where `transition` is among those that are `polled`.
    pub fn guard_number(&self, transition: &Transition) -> Option<usize> {
        self.polled.iter().position(|alike| alike.iter().any(|polled| polled.id == transition.id))
    }

    /// The index of the kind of `variant`.
    pub fn kind_of(&self, variant: &Variant) -> Option<usize> {
        self.kind_numbers.get(variant.name.plain()).copied()
    }

    /// `None` if nothing waits for `signal`.
    pub fn signal_code(&self, signal: Signal) -> Option<usize> {
        self.signals.binary_search(&signal).ok()
    }

    pub fn timer_code(&self, transition: &Transition) -> usize {
        self.signals.len() + self.timed.partition_point(|other| other.id < transition.id)
    }
}

fn event_kinds<'a>(chart: &'a Chart, transitions: &[&'a Transition]) -> (Vec<EventKind<'a>>, Table<usize>) {
    let Some(events) = &chart.events else { return Default::default() };
    let mut mentions = Table::default();
    for variant in chart.heard_variants() {
        mentions.add(variant.name.plain(), variant);
    }
    let mut variants = Vec::new();
    if let Some(names) = &events.names {
        for name in &names.variants {
            variants.extend(mentions.remove(name));
        }
    }
    variants.extend_from_slice(mentions.values());

    let (mut kinds, mut places) = (Vec::new(), Table::default());
    for variant in variants {
        places.add(variant.name.plain(), kinds.len());
        kinds.push(EventKind { variant: Some(variant), candidates: Vec::new(), is_direct: true });
    }
    kinds.push(EventKind { variant: None, candidates: Vec::new(), is_direct: true });
    for &transition in transitions {
        for case in transition.cases() {
            let matched = match case.as_ref().and_then(|variant| places.get(variant.name.plain())) {
                Some(&place) => &mut kinds[place..=place],
                None => &mut kinds[..],
            };
            for kind in matched {
                if kind.candidates.last().is_none_or(|last| last.id != transition.id) {
                    kind.candidates.push(transition);
                }
            }
        }
    }
    kinds.pop_if(|others| others.candidates.is_empty());
    if chart.semantics != Semantics::Scxml {
        kinds.iter_mut().for_each(|kind| kind.is_direct = has_no_rivals(chart, &kind.candidates));
    }
    (kinds, places)
}

/// Whether a STATEMATE step takes every one of `candidates` that is enabled, in the order of their regions.
fn has_no_rivals(chart: &Chart, candidates: &[&Transition]) -> bool {
    let Some(first) = candidates.first() else { return true };
    let exits = |transition: &Transition| transition.arms.iter().any(|arm| arm.domain.is_some());
    let (mut is_one_region, mut are_plain) = (true, true);
    for (index, transition) in candidates.iter().enumerate() {
        if transition.defers || (index > 0 && chart.contains(candidates[index - 1].source, transition.source))
        {
            return false;
        }
        is_one_region &= chart.region_of(transition.source) == chart.region_of(first.source);
        are_plain &= transition.guards.is_empty()
            && transition.only_if.is_empty()
            && matches!(&transition.arms[..], [arm] if arm.only_if.is_empty() && arm.weight.is_none() && arm.held_by.is_empty())
            && exits(transition) == exits(first);
    }
    is_one_region || (are_plain && chart.rivalry(candidates) == Rivalry::Independent)
}
