//! The memory layout of a machine: which arrays it has, and the slot of each state, history, timer and mark.
//!
//! A *region* is the chart itself or a child of a parallel state, down to the next parallel
//! states. Its states are numbered from 1 in document order, and its *position* is the number of
//! the innermost active one, or 0. So "is this state active" is one range test.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;

use crate::chart::{Chart, Semantics};
use crate::code::{Call, ROOT, StateId};
use crate::mark::{Mark, MarkKind};
use crate::state::Kind;
use crate::task::Purpose;
use crate::transition::{HistoryId, Signal, SignalKind, Stream, Transition};

#[derive(Clone, Default)]
pub struct Layout {
    /// The lengths of a machine's arrays.
    pub room: Room,
    /// The outermost state of each region, in document order.
    pub regions: Vec<StateId>,
    spots: Vec<Spot>,
    /// Where each history's positions start in the machine's `history` array, and then its length.
    history_offsets: Vec<usize>,
    /// The slot of each transition's timer, if it has one. Mutually exclusive states share slots.
    timer_slots: Vec<usize>,
    /// For each transition, the slot that holds its paused timer while a `resume` keeps its state.
    kept_slots: Vec<Option<usize>>,
    /// The states that read `self.elapsed()`, in document order. Each has the slot of its index.
    pub stopwatches: Vec<StateId>,
    pub uses_tasks: bool,
    pub has_claims: bool,
    pub marks: MarkTable,
    /// The streams that anything draws from.
    pub streams: Vec<Stream>,
    /// The states whose data or time a transition reads after it has exited them, or a `resume` keeps. In document order.
    pub lingering: Vec<StateId>,
    /// The states that finish the chart.
    pub top_finals: Vec<StateId>,
    /// Whether anything reads positions in the middle of a transition. If not, only the final positions are stored.
    pub tracks_every_move: bool,
    /// Whether `is_in!` reads a copy of the positions from the start of the step.
    pub keeps_step_start: bool,
    pub advances: bool,
    pub defers: bool,
    pub posts: bool,
    /// Whether any event can be for a private sub-chart alone.
    pub has_audiences: bool,
    pub needs_queue: bool,
    /// Whether the machine can be loaded from a save, and so have *gaps*: parts that are still to be entered.
    pub can_have_gaps: bool,
    /// The untracked states whose `done` something waits for, each before those around it.
    pub awaited_done: Vec<StateId>,
    /// Whether a position needs 16 bits.
    pub is_wide: bool,
}

/// The capacity of each of a machine's arrays.
#[derive(Clone, Copy, Default)]
pub struct Room {
    pub regions: usize,
    pub history_slots: usize,
    /// The number of timers in the whole chart, which only a load needs.
    pub timers: usize,
    pub timer_slots: usize,
    pub kept_slots: usize,
    pub stopwatches: usize,
    pub mark_bytes: usize,
    pub awaited_done: usize,
}

impl Room {
    /// These capacities, with spare room for what a reload may add.
    pub fn with_spare(self) -> Self {
        Self {
            regions: self.regions + 8,
            history_slots: self.history_slots + 24,
            timers: self.timers + 64,
            timer_slots: self.timer_slots + 16,
            kept_slots: self.kept_slots + 16,
            stopwatches: if self.stopwatches == 0 { 0 } else { self.stopwatches + 8 },
            mark_bytes: self.mark_bytes + 32,
            awaited_done: self.awaited_done + 8,
        }
    }
}

/// The offset of each mark in a machine's bit array. Counts come first, and take 32 bits each.
#[derive(Clone, Default)]
pub struct MarkTable {
    /// Every mark, ordered by state.
    pub all: Vec<Mark>,
    bits: Vec<usize>,
    bytes: usize,
}

impl MarkTable {
    fn new(all: Vec<Mark>) -> Self {
        let (mut bits, mut next) = (vec![0; all.len()], 0);
        for (is_count, width) in [(true, 32), (false, 1)] {
            for (index, mark) in all.iter().enumerate() {
                if (mark.kind == MarkKind::Retries) == is_count {
                    bits[index] = next;
                    next += width;
                }
            }
        }
        Self { all, bits, bytes: next.div_ceil(8) }
    }

    fn start_of(&self, state: usize) -> usize {
        self.all.partition_point(|mark| mark.state.0 < state)
    }

    pub fn of(&self, state: StateId) -> &[Mark] {
        &self.all[self.start_of(state.0)..self.start_of(state.0 + 1)]
    }

    pub fn bit(&self, mark: Mark) -> Option<usize> {
        let place = self.of(mark.state).iter().position(|&other| other == mark)?;
        Some(self.bits[self.start_of(mark.state.0) + place])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub region: usize,
    /// The state's own position.
    pub first: usize,
    /// The position of the state's last descendant in the same region.
    pub last: usize,
}

impl Layout {
    /// `chart` must be expanded.
    pub fn new(chart: &Chart, can_have_gaps: bool) -> Self {
        let (calls, signals) = (chart.calls(), chart.awaited_signals());
        let is_statemate = chart.semantics != Semantics::Scxml;
        let mut layout = Self {
            spots: vec![Spot::default(); chart.states.len()],
            history_offsets: vec![0],
            timer_slots: vec![0; chart.transitions().len()],
            uses_tasks: chart.uses_tasks(),
            has_claims: chart.transitions().iter().any(|clause| clause.claim.is_some()),
            marks: MarkTable::new(chart.marks()),
            streams: streams(chart),
            lingering: lingering(chart),
            top_finals: chart.finals_of(ROOT),
            keeps_step_start: is_statemate && tests_states(&calls),
            advances: chart.states.iter().any(|state| !state.advance.is_empty()),
            defers: chart.states.iter().any(|state| state.defers()),
            posts: calls.iter().any(|call| call.needs.posts),
            has_audiences: calls.iter().any(|call| call.keeps_events_private()),
            can_have_gaps,
            ..Self::default()
        };
        let raises = calls.iter().any(|call| !call.needs.raises.is_empty());
        layout.needs_queue = is_statemate
            || layout.defers
            || layout.posts
            || raises
            || layout.has_claims
            || !signals.is_empty();
        for call in &calls {
            call.needs.stopwatch.iter().for_each(|&state| add_in_order(&mut layout.stopwatches, state));
        }
        layout.number_region(chart, ROOT);
        layout.room.timer_slots = layout.assign_timers(chart, ROOT, 0);
        for transition in chart.transitions() {
            let is_kept = transition.timer().is_some()
                && !transition.is_cooldown()
                && !chart.resumes_around(transition.source).is_empty();
            layout.kept_slots.push(is_kept.then_some(layout.room.kept_slots));
            layout.room.kept_slots += usize::from(is_kept);
            layout.room.timers += usize::from(transition.timer().is_some());
            // A cooldown runs whatever is active, so it shares no slot.
            if transition.is_cooldown() {
                layout.timer_slots[transition.id.0] = layout.room.timer_slots;
                layout.room.timer_slots += 1;
            }
        }
        for history in &chart.histories {
            let nested = if history.deep { layout.regions_inside(chart, history.owner).len() } else { 0 };
            layout.room.history_slots += 1 + nested;
            layout.history_offsets.push(layout.room.history_slots);
        }
        layout.find_awaited_done(chart, &signals, ROOT);
        (layout.room.regions, layout.room.mark_bytes) = (layout.regions.len(), layout.marks.bytes);
        (layout.room.stopwatches, layout.room.awaited_done) =
            (layout.stopwatches.len(), layout.awaited_done.len());
        layout.tracks_every_move = layout.uses_tasks
            || tests_states_mid_transition(chart)
            || !layout.lingering.is_empty()
            || layout.awaited_done.iter().any(|&state| chart[state].kind == Kind::Parallel);
        layout
    }

    fn number_region(&mut self, chart: &Chart, top: StateId) {
        self.regions.push(top);
        self.is_wide |= self.number(chart, top, self.regions.len() - 1, 1) > u8::MAX.into();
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

    /// Gives out slots from `shared`, and returns the first that stays free.
    fn assign_timers(&mut self, chart: &Chart, state: StateId, mut shared: usize) -> usize {
        for transition in chart[state].timed() {
            self.timer_slots[transition.id.0] = shared;
            shared += usize::from(!transition.is_cooldown());
        }
        let mut free = shared;
        for &child in &chart[state].children {
            let start = if chart[state].kind == Kind::Parallel { free } else { shared };
            free = free.max(self.assign_timers(chart, child, start));
        }
        free
    }

    fn find_awaited_done(&mut self, chart: &Chart, signals: &[Signal], state: StateId) {
        for &child in &chart[state].children {
            self.find_awaited_done(chart, signals, child);
        }
        if signals.binary_search(&Signal { kind: SignalKind::Done, state }).is_ok()
            && !chart[state].is_tracked
        {
            self.awaited_done.push(state);
        }
    }

    pub fn spot(&self, state: StateId) -> Spot {
        self.spots[state.0]
    }

    /// The regions that lie strictly inside `state`.
    pub fn regions_inside(&self, chart: &Chart, state: StateId) -> Range<usize> {
        let before = |end: StateId| self.regions.partition_point(|&top| top < end);
        before(StateId(state.0 + 1))..before(chart[state].end)
    }

    /// The region that holds all of `transitions`, if one does.
    pub fn only_region(&self, transitions: &[&Transition]) -> Option<usize> {
        let region = self.spot(transitions.first()?.source).region;
        transitions.iter().all(|transition| self.spot(transition.source).region == region).then_some(region)
    }

    pub fn history_slots(&self, history: HistoryId) -> Range<usize> {
        self.history_offsets[history.0]..self.history_offsets[history.0 + 1]
    }

    pub fn timer_slot(&self, transition: &Transition) -> usize {
        self.timer_slots[transition.id.0]
    }

    pub fn kept_slot(&self, transition: &Transition) -> Option<usize> {
        self.kept_slots[transition.id.0]
    }

    /// Encodes the layout for the runtime's `status`, as a string because that costs rustc nothing.
    pub fn places(&self, chart: &Chart) -> String {
        let mut text = String::new();
        let mut add = |number: usize| text += &format!("{number} ");
        for transition in chart.transitions() {
            if transition.timer().is_some() {
                add(self.timer_slot(transition));
                add(self.kept_slot(transition).unwrap_or(self.room.kept_slots));
            }
        }
        for &mark in &self.marks.all {
            add(self.marks.bit(mark).unwrap_or_default());
        }
        for state in chart.ids() {
            if let Some(resume) = chart.resume_of(state) {
                add(self.history_slots(resume).start);
                add(self.regions_inside(chart, state).start);
            }
        }
        self.stopwatches.iter().for_each(|state| add(state.0));
        text
    }
}

fn streams(chart: &Chart) -> Vec<Stream> {
    let mut is_used = [false; Stream::ALL.len()];
    for id in chart.ids() {
        is_used[Stream::Steps as usize] |= chart.entry_and_exit_calls(id).iter().any(|call| call.needs.draws);
        for blocks in [&chart[id].during, &chart[id].advance] {
            is_used[Stream::Polling as usize] |= blocks.iter().any(|call| call.needs.draws);
        }
        for transition in &chart[id].transitions {
            is_used[transition.stream() as usize] |= transition.draws();
            for arm in &transition.arms {
                is_used[transition.stream() as usize] |=
                    arm.held_by.iter().any(|&clause| is_drawn_guard(&chart[clause]));
            }
        }
        let choosing = |select: StateId| chart[select].reconsiders.unwrap_or(Stream::Steps) as usize;
        is_used[choosing(id)] |= chart[id].margins.iter().any(|margin| margin.call.needs.draws);
        is_used[choosing(chart[id].parent.unwrap_or(ROOT))] |=
            chart[id].scores.iter().any(|score| score.call.needs.draws)
                || chart[id].transitions.iter().any(is_drawn_guard);
    }
    let mut streams = Stream::ALL.to_vec();
    streams.retain(|&stream| is_used[stream as usize]);
    streams
}

fn is_drawn_guard(clause: &Transition) -> bool {
    clause.purpose == Purpose::Requires && clause.guards.iter().any(|guard| guard.needs.draws)
}

fn lingering(chart: &Chart) -> Vec<StateId> {
    let mut states = Vec::new();
    for state in chart.ids() {
        let keeps_arguments = chart.retry_of(state).is_some() && chart.takes_arguments(state);
        if keeps_arguments || !chart.resumes_around(state).is_empty() {
            states.push(state);
        }
    }
    for transition in chart.transitions() {
        for call in transition.effect_calls() {
            for store in call.needs.state_stores() {
                add_in_order(&mut states, chart[store].state);
            }
            if let Some(state) = call.needs.stopwatch.filter(|&state| state != ROOT) {
                add_in_order(&mut states, state);
            }
        }
    }
    states
}

fn add_in_order(states: &mut Vec<StateId>, state: StateId) {
    if let Err(place) = states.binary_search(&state) {
        states.insert(place, state);
    }
}

fn tests_states_mid_transition(chart: &Chart) -> bool {
    let in_transition =
        |each: &&Transition| tests_states(&each.effect_calls()) || tests_states(&each.delay_calls());
    chart.transitions().iter().any(in_transition)
        || chart.ids().any(|state| tests_states(&chart.entry_and_exit_calls(state)))
}

fn tests_states(calls: &[&Call]) -> bool {
    calls.iter().any(|call| !call.needs.tested_states.is_empty())
}
