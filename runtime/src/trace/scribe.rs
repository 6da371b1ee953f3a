//! Turns notes and details into entries, and works out the cause of each.
//!
//! Machines store no ids with their events. So the scribe mirrors their queues, with the entry that
//! put each event there.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Write};
use core::time::Duration;

use super::clock::Clock;
use super::lane::{Lane, Stimulus, describe};
use super::lexicon::Part;
use super::names::ChartNames;
use super::{Active, Entry, Kind, Note, Refusal, StateRef, Text, Trace};
use crate::host::detail::{Census, Detail, Origin};
use crate::outline::{Semantics, Trigger};
use crate::{AnyState, Vocabulary};

/// In bytes. It makes the bound on entries a bound on memory.
const MAX_EVENT_TEXT: usize = 400;

type Listener = Box<dyn FnMut(&Entry) + Send + Sync>;

#[derive(Default)]
pub(super) struct Scribe {
    pub trace: Trace,
    pub clock: Clock,
    pub listener: Option<Listener>,
    pub lanes: Vec<Lane>,
    capacity: usize,
    has_begun: bool,
    /// The emissions that an NPC has yet to deliver.
    mailbox: VecDeque<u64>,
    /// The events that an NPC is giving its components.
    round: Vec<u64>,
    turn: Turn,
}

/// The state of the call that is under way in one component.
#[derive(Default)]
struct Turn {
    slot: Option<&'static str>,
    lane: Option<usize>,
    /// The id of its first entry.
    first: u64,
    /// How many of the round's events it has heard.
    heard: usize,
    /// The events of this step, and which of them is at hand.
    sensed: Vec<Stimulus>,
    attending: usize,
    /// The entry that exits, entries and actions are put down to.
    actor: Option<u64>,
}

impl Scribe {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn note<E: Debug>(&mut self, note: Note<'_, E>) {
        match note {
            Note::Entered(state) => {
                let id = self.act(Kind::Entered(state_ref(state)));
                self.lane().into_iter().for_each(|lane| lane.entered[state.node()] = Some(id));
            }
            Note::Exited(state) => {
                let id = self.act(Kind::Exited(state_ref(state)));
                self.lane().into_iter().for_each(|lane| lane.exited[state.node()] = Some(id));
            }
            Note::Emitted { event, slot } => {
                let id = self.act(Kind::Emitted(text_of(Some(event))));
                self.mailbox.extend(slot.map(|_| id));
            }
        }
    }

    pub fn detail<E: Debug>(&mut self, slot: Option<&'static str>, detail: &Detail<'_, E>) {
        match *detail {
            Detail::Call(census) => self.call(census),
            Detail::TickBegan(length) => {
                let latest = self.trace.entries.back().map_or(self.trace.start, |entry| entry.time);
                self.clock.begin_tick(Duration::from_nanos(length.get()), latest);
                self.trace.lexicon.is_wrapped |= self.clock.is_nested();
            }
            Detail::Elapsed(time) => self.clock.elapse(Duration::from_nanos(time.get())),
            Detail::TickEnded => {
                self.clock.end_tick();
                self.turn = Turn::default();
            }
            Detail::Npc(repertoire) => self.trace.lexicon.npc = Some(repertoire),
            Detail::Failed(error) => self.failed(error.to_string()),
            Detail::Round(events) => {
                self.round = events
                    .iter()
                    .map(|event| self.write_outside(None, Kind::Event(text_of(Some(event)))))
                    .collect();
            }
            Detail::Delivering => self.round = Vec::from_iter(self.mailbox.pop_front()),
            Detail::Turn => self.turn = Turn { slot, actor: self.only_event(), ..Turn::default() },
            Detail::Chart(outline, vocabulary) => self.chart(slot, outline, vocabulary),
            Detail::Started => self.begin_or_end(Kind::Started),
            Detail::Stopped => self.begin_or_end(Kind::Stopped),
            Detail::Handling { origin, event, arrival } => {
                let stimulus = self.fetch(origin, event);
                self.turn.sensed.truncate(arrival);
                self.turn.sensed.push(stimulus);
                self.turn.attending = 0;
            }
            Detail::Kept(origin, event) => {
                let stimulus = self.fetch(origin, event);
                self.store(Origin::Queued, stimulus, None);
            }
            Detail::Attending(arrival) => self.turn.attending = arrival,
            Detail::Raised(event) => {
                let event = text_of(event);
                let cause = Some(self.act(Kind::Raised(event.clone())));
                self.store(Origin::Queued, Stimulus { event, cause }, None);
            }
            Detail::Sent(event, delay) => {
                let event = text_of(event);
                let cause = Some(self.act(Kind::Sent(event.clone(), delay)));
                self.store(Origin::Sent, Stimulus { event, cause }, delay);
            }
            Detail::Timer(transition) => self.timer(transition),
            Detail::Refused { transition, guard } => self.refused(transition, guard),
            Detail::Taken { transition, arm } => self.taken(transition, arm),
            Detail::Resumed(transition) => {
                self.turn.actor =
                    self.lane().and_then(|lane| *lane.transitions[transition].taken.iter().max()?);
            }
            Detail::During(node) => self.turn.actor = self.lane().and_then(|lane| lane.entered[node]),
        }
    }

    fn call(&mut self, census: Census<'_>) {
        self.turn = Turn::default();
        if !core::mem::replace(&mut self.has_begun, true) {
            self.trace.start = self.clock.now();
        }
        // A hand-written machine may list no states, where a chart inside it does.
        if self.trace.next_id() == 0 && self.trace.active_at_start.is_empty() {
            census(&mut |state| {
                let (slot, chart) = (state.slot().map(Text::from), state.chart().into());
                self.trace.active_at_start.push(Active { slot, chart, state: state_ref(state) });
            });
        }
    }

    fn chart(&mut self, slot: Option<&'static str>, text: &'static str, vocabulary: &'static Vocabulary) {
        // One constant can have several addresses.
        let is_same =
            |lane: &Lane| lane.slot == slot && (core::ptr::eq(lane.text, text) || lane.text == text);
        let lane = self.lanes.iter().position(is_same).unwrap_or_else(|| {
            let lane = Lane::new(slot, text);
            self.trace.charts.push(ChartNames::new(slot, &lane.outline));
            self.trace.lexicon.charts.push(Part { slot, outline: text, vocabulary });
            self.lanes.push(lane);
            self.lanes.len() - 1
        });
        let (first, heard) = (self.trace.next_id(), self.turn.heard);
        self.turn = Turn { slot, lane: Some(lane), first, heard, ..Turn::default() };
    }

    fn begin_or_end(&mut self, kind: Kind) {
        // Only a chart that has stopped is sure to hold nothing: a load can start a part of one.
        if let (Kind::Stopped, Some(lane)) = (&kind, self.lane()) {
            lane.waiting.clear();
        } else {
            self.forget_queues(self.turn.lane);
        }
        self.turn.actor = Some(self.write(None, kind));
    }

    fn failed(&mut self, message: String) {
        self.mailbox.clear();
        self.forget_queues(None);
        self.write_outside(self.trace.next_id().checked_sub(1), Kind::Failed(message.into()));
    }

    /// Forgets what is queued in one lane, or else in all but those that keep their queues between calls.
    fn forget_queues(&mut self, only: Option<usize>) {
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let is_lasting = lane.outline.semantics == Semantics::StatemateSynchronous;
            if only.map_or(!is_lasting, |only| only == index) {
                lane.waiting.retain(|waiting| waiting.origin != Origin::Queued);
            }
        }
    }

    fn fetch<E: Debug>(&mut self, origin: Origin, event: Option<&E>) -> Stimulus {
        let (text, now) = (text_of(event), self.clock.now());
        let cause = if origin != Origin::Outside {
            self.lane().and_then(|lane| lane.fetch(origin, &text, now))
        } else if self.turn.slot.is_none() {
            Some(self.write_outside(None, Kind::Event(text.clone())))
        } else {
            self.turn.heard += 1;
            // A mapping may have dropped some of several events, and then there is no telling which this is.
            self.only_event().or(event.and(self.round.get(self.turn.heard - 1).copied()))
        };
        Stimulus { event: text, cause }
    }

    fn only_event(&self) -> Option<u64> {
        if let [only] = self.round[..] { Some(only) } else { None }
    }

    fn store(&mut self, origin: Origin, stimulus: Stimulus, delay: Option<Duration>) {
        let due = self.clock.now().saturating_add(delay.unwrap_or_default());
        if let Some(lane) = self.lane() {
            lane.store(origin, stimulus, due);
        }
    }

    fn timer(&mut self, index: usize) {
        let id = self.trace.next_id();
        let Some(lane) = self.lane() else { return };
        lane.transitions[index].timer = Some(id);
        let cause = lane.entered[lane.outline.transitions[index].source];
        let kind = Kind::Timer(describe(&lane.outline, index, None));
        self.write(cause, kind);
    }

    fn refused(&mut self, index: usize, guard: usize) {
        let event = self.turn.sensed.get(self.turn.attending).and_then(|stimulus| stimulus.cause);
        let Some(lane) = self.turn.lane.map(|lane| &mut self.lanes[lane]) else { return };
        let (transition, cause) = (&lane.outline.transitions[index], lane.trigger_of(index, event));
        let latest = &mut lane.transitions[index].refused[guard];
        let earlier = latest.and_then(|id| self.trace.entries.get_mut(self.trace.index_of(id)?));
        if transition.trigger == Trigger::Eventless
            && let Some(Entry { kind: Kind::Refused(refusal), .. }) =
                earlier.filter(|entry| entry.cause == cause)
        {
            (refusal.count, refusal.until) = (refusal.count + 1, refusal.until.max(self.clock.now()));
            return;
        }
        *latest = Some(self.trace.next_id());
        let code = &transition.guards[guard];
        let refusal = Refusal {
            transition: describe(&lane.outline, index, None),
            guard: code.text.into(),
            file: code.location.file.into(),
            line: code.location.line,
            count: 1,
            until: self.clock.now(),
        };
        self.write(cause, Kind::Refused(refusal));
    }

    fn taken(&mut self, index: usize, arm: usize) {
        let (turn, id) = (&self.turn, Some(self.trace.next_id()));
        let stimulus = turn.sensed.get(turn.attending);
        let Some(lane) = turn.lane.map(|lane| &mut self.lanes[lane]) else { return };
        let mut cause = lane.trigger_of(index, stimulus.and_then(|stimulus| stimulus.cause));
        let transition = &lane.outline.transitions[index];
        if transition.trigger == Trigger::Eventless && !transition.guards.is_empty() {
            // A `when` follows from what came before it in this call. Otherwise the world has changed.
            let is_recent = |id: &u64| *id >= turn.first;
            let refused = lane.transitions[index].refused.iter().max().copied().flatten();
            let is_fresh = |entry: &u64| is_recent(entry) && refused.is_none_or(|refused| refused < *entry);
            cause = cause.filter(is_fresh).or(turn.actor.filter(is_recent));
        }
        if let (Trigger::Defer(_), Some(stimulus)) = (&transition.trigger, stimulus) {
            lane.store(
                Origin::Deferred,
                Stimulus { event: stimulus.event.clone(), cause: id },
                self.clock.now(),
            );
        }
        lane.transitions[index].taken[arm] = id;
        lane.transitions[index].refused.fill(None);
        let kind = Kind::Transition(describe(&lane.outline, index, Some(arm)));
        self.turn.actor = Some(self.write(cause, kind));
    }

    fn lane(&mut self) -> Option<&mut Lane> {
        self.lanes.get_mut(self.turn.lane?)
    }

    fn act(&mut self, kind: Kind) -> u64 {
        self.write(self.turn.actor, kind)
    }

    fn write(&mut self, cause: Option<u64>, kind: Kind) -> u64 {
        let chart = self.lane().map(|lane| lane.outline.name.into());
        let (id, slot) = (self.trace.next_id(), self.turn.slot.map(Text::from));
        self.keep(Entry { id, time: self.clock.now(), slot, chart, cause, kind })
    }

    fn write_outside(&mut self, cause: Option<u64>, kind: Kind) -> u64 {
        self.keep(Entry {
            id: self.trace.next_id(),
            time: self.clock.now(),
            slot: None,
            chart: None,
            cause,
            kind,
        })
    }

    fn keep(&mut self, entry: Entry) -> u64 {
        let id = entry.id;
        if let Some(listener) = &mut self.listener {
            listener(&entry);
        }
        if self.trace.entries.len() == self.capacity {
            self.trace.drop_oldest();
        }
        self.trace.entries.push_back(entry);
        id
    }
}

fn state_ref(state: AnyState) -> StateRef {
    StateRef { index: state.node(), name: state.name().into() }
}

fn text_of<E: Debug>(event: Option<&E>) -> Text {
    struct Bounded(String, bool);

    impl Write for Bounded {
        fn write_str(&mut self, part: &str) -> fmt::Result {
            let room = if self.1 { 0 } else { part.floor_char_boundary(MAX_EVENT_TEXT - self.0.len()) };
            self.0.push_str(&part[..room]);
            self.1 |= room < part.len();
            if self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }

    let Some(event) = event else { return "_".into() };
    let mut text = Bounded(String::new(), false);
    if write!(text, "{event:?}").is_err() {
        text.0.push('…');
    }
    text.0.into()
}
