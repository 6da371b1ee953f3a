//! What a machine stores, and where.
//!
//! A *region* is the chart itself or a child of a parallel state, down to the next parallel
//! states. Its states are numbered from 1 in document order, and its *position* is the number of
//! the innermost active one, or 0. So "is this state active" is one range test.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Generator, int};
use crate::chart::model::{
    Call, Chart, HistoryId, Kind, ROOT, Semantics, Signal, SignalKind, StateId, Transition, Trigger,
};

pub struct Layout {
    /// The outermost state of each region, in document order.
    pub regions: Vec<StateId>,
    spots: Vec<Spot>,
    /// Where each history's positions start in the machine's `history` array, and then its length.
    history_offsets: Vec<usize>,
    /// The slot of each state's first timer. Its other timers follow.
    first_timer_slots: Vec<usize>,
    pub timer_slots: usize,
    pub streams: BTreeSet<Stream>,
    /// The states whose data a transition reads after it has exited them.
    pub lingering: BTreeSet<StateId>,
    /// Whether anything looks at positions in the middle of a transition. If not, only the
    /// final ones are stored.
    pub tracks_every_move: bool,
    /// Whether `is_in!` reads a copy of the positions from the start of the step.
    pub keeps_step_start: bool,
    /// The signals that something waits for, in the order of their codes.
    pub signals: Vec<Signal>,
    /// How many timers the states before each have.
    timers_before: Vec<usize>,
    pub defers: bool,
    pub posts: bool,
    pub needs_queue: bool,
    /// Whether it can be loaded, and so have parts that are still to be entered.
    pub can_have_gaps: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub region: usize,
    /// The state's own position.
    pub first: usize,
    /// That of its last descendant in the same region.
    pub last: usize,
}

/// Draws come from separate streams, so that how often a game ticks cannot change the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stream {
    Steps = 0,
    Timers = 1,
    Polling = 2,
}

impl Stream {
    pub const ALL: [Self; 3] = [Self::Steps, Self::Timers, Self::Polling];

    pub fn field(self) -> Ident {
        match self {
            Self::Steps => format_ident!("step_stream"),
            Self::Timers => format_ident!("timer_stream"),
            Self::Polling => format_ident!("polling_stream"),
        }
    }

    pub fn of(transition: &Transition) -> Self {
        match transition.trigger {
            Trigger::Event(_) | Trigger::Signal(_) => Self::Steps,
            Trigger::Timer(_) => Self::Timers,
            // It is taken as soon as it is tried, so the frame rate has no say in its draws.
            Trigger::Eventless if transition.is_certain() => Self::Steps,
            Trigger::Eventless => Self::Polling,
        }
    }
}

impl Layout {
    pub fn new(chart: &Chart) -> Self {
        let effect_calls = || chart.transitions().flat_map(Transition::effect_calls);
        let lingering =
            effect_calls().flat_map(|call| call.needs.state_stores()).map(|store| chart[store].state);
        let signals: BTreeSet<_> = chart.transitions().filter_map(Transition::signal).collect();
        let (defers, posts) =
            (chart.states.iter().any(|state| state.defers()), chart.calls().any(|call| call.needs.posts));
        let is_statemate = chart.header.semantics != Semantics::Scxml;
        let timers = chart
            .states
            .iter()
            .scan(0, |count, state| Some(std::mem::replace(count, *count + state.timers().count())));
        let mut layout = Self {
            regions: Vec::new(),
            spots: vec![Spot::default(); chart.states.len()],
            history_offsets: vec![0],
            first_timer_slots: vec![0; chart.states.len()],
            timer_slots: 0,
            streams: streams(chart),
            lingering: lingering.collect(),
            tracks_every_move: false,
            can_have_gaps: chart.header.attributes.derived("Deserialize").is_some(),
            keeps_step_start: is_statemate && chart.calls().any(|call| !call.needs.tested_states.is_empty()),
            needs_queue: is_statemate
                || defers
                || posts
                || !signals.is_empty()
                || chart.calls().any(|call| !call.needs.raises.is_empty()),
            signals: signals.into_iter().collect(),
            timers_before: timers.collect(),
            defers,
            posts,
        };
        layout.number_region(chart, ROOT);
        layout.timer_slots = layout.assign_timers(chart, ROOT, 0);
        for history in &chart.histories {
            let nested = if history.deep { layout.regions_inside(chart, history.owner).len() } else { 0 };
            layout.history_offsets.push(layout.history_length() + 1 + nested);
        }

        let delays = chart.transitions().flat_map(Transition::delay_calls);
        let entries_and_exits = chart.ids().flat_map(|state| chart.entry_and_exit_calls(state));
        let mut mid_transition = entries_and_exits.chain(effect_calls()).chain(delays);
        layout.tracks_every_move = mid_transition.any(|call| !call.needs.tested_states.is_empty())
            || !layout.lingering.is_empty()
            || layout
                .signals
                .iter()
                .any(|signal| signal.kind == SignalKind::Done && chart[signal.state].kind == Kind::Parallel);
        layout
    }

    fn number_region(&mut self, chart: &Chart, top: StateId) {
        self.regions.push(top);
        self.number(chart, top, self.regions.len() - 1, 1);
    }

    /// Gives `state` the position `first`, and returns the last position inside it.
    fn number(&mut self, chart: &Chart, state: StateId, region: usize, first: usize) -> usize {
        let mut last = first;
        for &child in &chart[state].children {
            match chart[state].kind {
                Kind::Parallel => self.number_region(chart, child),
                _ => last = self.number(chart, child, region, last + 1),
            }
        }
        self.spots[state.0] = Spot { region, first, last };
        last
    }

    /// Gives out slots from `first`, and returns the first that stays free.
    fn assign_timers(&mut self, chart: &Chart, state: StateId, first: usize) -> usize {
        self.first_timer_slots[state.0] = first;
        let shared = first + chart[state].timers().count();
        let mut free = shared;
        for &child in &chart[state].children {
            let start = if chart[state].kind == Kind::Parallel { free } else { shared };
            free = free.max(self.assign_timers(chart, child, start));
        }
        free
    }

    pub fn spot(&self, state: StateId) -> Spot {
        self.spots[state.0]
    }

    pub fn is_region(&self, state: StateId) -> bool {
        self.spot(state).first == 1
    }

    /// The regions that lie strictly inside `state`.
    pub fn regions_inside(&self, chart: &Chart, state: StateId) -> Range<usize> {
        let first = self.regions.partition_point(|&top| top <= state);
        first..self.regions.partition_point(|&top| top < chart[state].end)
    }

    pub fn history_slots(&self, history: HistoryId) -> Range<usize> {
        self.history_offsets[history.0]..self.history_offsets[history.0 + 1]
    }

    pub fn history_length(&self) -> usize {
        self.history_offsets.last().copied().unwrap_or(0)
    }

    pub fn first_timer_slot(&self, state: StateId) -> usize {
        self.first_timer_slots[state.0]
    }

    pub fn timers_before(&self, state: StateId) -> usize {
        self.timers_before[state.0]
    }

    /// `None` if nothing waits for `signal`.
    pub fn code_of(&self, signal: Signal) -> Option<usize> {
        self.signals.binary_search(&signal).ok()
    }

    pub fn position_type(&self) -> TokenStream {
        if self.spots.iter().all(|spot| spot.last <= u8::MAX.into()) {
            quote!(::core::primitive::u8)
        } else {
            quote!(::core::primitive::u16)
        }
    }
}

fn streams(chart: &Chart) -> BTreeSet<Stream> {
    let draws = |call: &Call| call.needs.draws;
    let mut streams = BTreeSet::new();
    for id in chart.ids() {
        let state = &chart[id];
        streams.extend(chart.entry_and_exit_calls(id).any(draws).then_some(Stream::Steps));
        streams.extend(state.during.iter().any(draws).then_some(Stream::Polling));
        let random = |transition: &&Transition| transition.weights.is_some() || transition.calls().any(draws);
        streams.extend(state.transitions.iter().filter(random).map(Stream::of));
    }
    streams
}

impl Generator<'_> {
    /// The place that holds the position of the region of `state`.
    pub(super) fn position(&self, state: StateId) -> TokenStream {
        let region = int(self.layout.spot(state).region);
        quote!(self.positions[#region])
    }

    /// Makes `state` the innermost active state of its region.
    pub(super) fn move_to(&self, state: StateId) -> TokenStream {
        let (position, first) = (self.position(state), int(self.layout.spot(state).first));
        quote!(#position = #first;)
    }

    /// A pattern for the positions at which `state` is active. The chart itself stops being
    /// active when it finishes.
    pub(super) fn span_of(&self, state: StateId) -> TokenStream {
        let Spot { mut first, last, .. } = self.layout.spot(state);
        let mut ranges = Vec::new();
        for end in (state == ROOT).then(|| self.top_finals()).into_iter().flatten() {
            let end = self.layout.spot(end).first;
            ranges.push((first, end - 1));
            first = end + 1;
        }
        ranges.push((first, last));
        let ranges = ranges.into_iter().filter(|(first, last)| first <= last);
        let ranges = ranges.map(|(first, last)| match (first == last, int(first), int(last)) {
            (true, only, _) => quote!(#only),
            (false, first, last) => quote!(#first..=#last),
        });
        quote!(#(#ranges)|*)
    }

    pub(super) fn is_active(&self, state: StateId) -> TokenStream {
        let (position, span) = (self.position(state), self.span_of(state));
        quote!(::core::matches!(#position, #span))
    }

    /// What `is_in!` says of `state`.
    pub(super) fn appears_active(&self, state: StateId) -> TokenStream {
        if !self.layout.keeps_step_start {
            return self.is_active(state);
        }
        let (region, span) = (int(self.layout.spot(state).region), self.span_of(state));
        quote!(::core::matches!(self.step_start[#region], #span))
    }

    /// Queues a signal of `state`, if anything waits for it.
    pub(super) fn signal(&self, kind: SignalKind, state: StateId) -> Option<TokenStream> {
        let code = int(self.layout.code_of(Signal { kind, state })?);
        Some(quote!(effects.signal(#code);))
    }

    /// The states that finish the chart.
    pub(super) fn top_finals(&self) -> impl Iterator<Item = StateId> {
        let children = self.chart[ROOT].children.iter().copied();
        children.filter(|&child| self.chart[child].kind == Kind::Final)
    }
}
