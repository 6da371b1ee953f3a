//! What a machine stores, and where.
//!
//! A *region* is the chart itself or a child of a parallel state, down to the next parallel
//! states. Its states are numbered from 1 in document order, and its *position* is the number of
//! the innermost active one, or 0. So "is this state active" is one range test.

use std::ops::Range;

use walkon_model::{
    Call, Chart, HistoryId, Kind, Mark, MarkKind, Purpose, ROOT, Semantics, Signal, SignalKind, StateId,
    Stream, Transition,
};

use crate::chart::lower::Lowered;

#[derive(Default)]
pub struct Layout {
    /// The outermost state of each region, in document order.
    pub regions: Vec<StateId>,
    spots: Vec<Spot>,
    /// Where each history's positions start in the machine's `history` array, and then its length.
    history_offsets: Vec<usize>,
    /// By transition, for those that have a timer. States that exclude each other share slots.
    timer_slots: Vec<usize>,
    pub timer_slot_count: usize,
    /// By transition, where its timer waits while a `resume` keeps its state.
    kept_slots: Vec<Option<usize>>,
    pub kept_slot_count: usize,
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
    /// Whether anything looks at positions in the middle of a transition. If not, only the final
    /// ones are stored.
    pub tracks_every_move: bool,
    /// Whether `is_in!` reads a copy of the positions from the start of the step.
    pub keeps_step_start: bool,
    pub advances: bool,
    pub defers: bool,
    pub posts: bool,
    /// Whether any event can be for a private sub-chart alone.
    pub has_audiences: bool,
    pub needs_queue: bool,
    /// Whether it can be loaded, and so have parts that are still to be entered.
    pub can_have_gaps: bool,
    /// The untracked states whose `done` something waits for, each before those around it.
    pub awaited_done: Vec<StateId>,
    /// Whether a position needs 16 bits.
    pub is_wide: bool,
}

/// Where each mark is among a machine's bits. Counts come first, and take 32 each.
#[derive(Default)]
pub struct MarkTable {
    /// By state.
    pub all: Vec<Mark>,
    bits: Vec<usize>,
    pub bytes: usize,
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
    /// That of its last descendant in the same region.
    pub last: usize,
}

impl Layout {
    pub fn new(lowered: &Lowered, can_have_gaps: bool) -> Self {
        let (chart, calls) = (lowered.chart, lowered.chart.calls());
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
            || !lowered.signals.is_empty();
        for call in &calls {
            call.needs.stopwatch.iter().for_each(|&state| add_in_order(&mut layout.stopwatches, state));
        }
        layout.number_region(chart, ROOT);
        layout.timer_slot_count = layout.assign_timers(chart, ROOT, 0);
        for transition in chart.transitions() {
            let is_kept = transition.timer().is_some()
                && !transition.is_cooldown()
                && !chart.resumes_around(transition.source).is_empty();
            layout.kept_slots.push(is_kept.then_some(layout.kept_slot_count));
            layout.kept_slot_count += usize::from(is_kept);
            // A cooldown runs whatever is active, so it shares no slot.
            if transition.is_cooldown() {
                layout.timer_slots[transition.id.0] = layout.timer_slot_count;
                layout.timer_slot_count += 1;
            }
        }
        for history in &chart.histories {
            let nested = if history.deep { layout.regions_inside(chart, history.owner).len() } else { 0 };
            layout.history_offsets.push(layout.history_length() + 1 + nested);
        }
        layout.find_awaited_done(lowered, ROOT);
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

    fn find_awaited_done(&mut self, lowered: &Lowered, state: StateId) {
        for &child in &lowered.chart[state].children {
            self.find_awaited_done(lowered, child);
        }
        if lowered.signal_code(Signal { kind: SignalKind::Done, state }).is_some()
            && !lowered.chart[state].is_tracked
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

    pub fn history_length(&self) -> usize {
        self.history_offsets[self.history_offsets.len() - 1]
    }

    pub fn timer_slot(&self, transition: &Transition) -> usize {
        self.timer_slots[transition.id.0]
    }

    pub fn kept_slot(&self, transition: &Transition) -> Option<usize> {
        self.kept_slots[transition.id.0]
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
