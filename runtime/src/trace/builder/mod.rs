//! Turns notes and details into entries, and works out the cause of each.
//!
//! Machines store no ids with their events. So the builder mirrors their queues, with the entry that
//! put each event there.

mod tasks;

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Debug, Write};
use core::time::Duration;

use walkon_model::{ROOT, StateId, TransitionId};

use super::clock::Clock;
use super::lexicon::Part;
use super::mirror::{ChartMirror, Stimulus};
use super::names::ChartNames;
use super::{Active, Candidate, Entry, Kind, Note, Refusal, Score, Standing, StateRef, Text, Trace};
use crate::host::detail::{Census, Detail, Origin};
use crate::{AnyState, Vocabulary};

/// In bytes. It makes the bound on entries a bound on memory.
const MAX_EVENT_TEXT: usize = 400;

type Listener = Box<dyn FnMut(&Entry) + Send + Sync>;

#[derive(Default)]
pub(super) struct TraceBuilder {
    pub trace: Trace,
    pub clock: Clock,
    pub listener: Option<Listener>,
    pub mirrors: Vec<ChartMirror>,
    capacity: usize,
    has_begun: bool,
    /// The emissions that an NPC has yet to deliver.
    mailbox: VecDeque<u64>,
    /// The events that an NPC is giving its components.
    round: Vec<u64>,
    current: CurrentCall,
}

/// The state of the call that is under way in one component.
#[derive(Default)]
struct CurrentCall {
    slot: Option<&'static str>,
    mirror: Option<usize>,
    /// The id of its first entry.
    first: u64,
    /// How many of the round's events it has heard.
    heard: usize,
    /// The events of this step, and which of them is at hand.
    sensed: Vec<Stimulus>,
    attending: usize,
    /// The entry that exits, entries and actions are put down to.
    actor: Option<u64>,
    /// The states inside which a choice or an `else` has taken over, each with the actor outside it.
    detours: Vec<(StateId, Option<u64>)>,
    /// The `select` that is choosing, and its children so far.
    choosing: Option<(StateId, Vec<Candidate>)>,
}

impl TraceBuilder {
    #[inline]
    pub fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    pub fn note<E: Debug>(&mut self, note: Note<'_, E>) {
        match note {
            Note::Entered(state) => {
                self.entering(StateId(state.node()));
                let id = self.act(Kind::Entered(state_ref(state)));
                self.mirror().into_iter().for_each(|mirror| mirror.entered[state.node()] = Some(id));
            }
            Note::Exited(state) => {
                let id = self.act(Kind::Exited(state_ref(state)));
                if let Some(mirror) = self.mirror() {
                    (mirror.exited[state.node()], mirror.tasks[state.node()].is_active) = (Some(id), false);
                }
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
            Detail::Scaled(own) => self.clock.scale(Duration::from_nanos(own.get())),
            Detail::Elapsed(time) => self.clock.elapse(Duration::from_nanos(time.get())),
            Detail::TickEnded => {
                self.clock.end_tick();
                self.current = CurrentCall::default();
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
            Detail::Turn => {
                self.current = CurrentCall { slot, actor: self.only_event(), ..CurrentCall::default() }
            }
            Detail::Chart(outline, vocabulary) => self.chart(slot, outline, vocabulary),
            Detail::Started => self.begin_or_end(Kind::Started),
            Detail::Stopped => self.begin_or_end(Kind::Stopped),
            Detail::Handling { origin, event, arrival } => {
                let stimulus = self.fetch(origin, event);
                self.current.sensed.truncate(arrival);
                self.current.sensed.push(stimulus);
                self.current.attending = 0;
            }
            Detail::Kept(origin, event) => {
                let stimulus = self.fetch(origin, event);
                self.store(Origin::Queued, stimulus, None);
            }
            Detail::Attending(arrival) => self.current.attending = arrival,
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
            Detail::Dropped { origin, event, newer } => {
                self.mirror().into_iter().for_each(|mirror| mirror.forget(origin, &text_of(event), newer));
            }
            Detail::Timer(transition) => self.timer(transition),
            Detail::Refused { transition, guard } => self.refused(transition, guard),
            Detail::Taken { transition, arm } => {
                if !self.takes_in_task(transition, arm) {
                    self.taken(transition, arm);
                }
            }
            Detail::Resumed(transition) => {
                self.current.detours.clear();
                self.current.actor =
                    self.mirror().and_then(|mirror| *mirror.transitions[transition].taken.iter().max()?);
            }
            Detail::Held { transition, arm, clause } => self.held(transition, arm, clause),
            Detail::Barred(clause) => self.barred(clause),
            Detail::Choosing(node) => self.current.choosing = Some((StateId(node), Vec::new())),
            Detail::LeftOut(node) => self.stands(StateId(node), Standing::LeftOut),
            Detail::Scored { node, score } => self.stands(StateId(node), Standing::Scored(Score::new(score))),
            Detail::Chosen { winner, margin } => self.chosen(winner, margin),
            Detail::Ended { node, ending } => self.ended(StateId(node), ending),
            Detail::During(node) => {
                self.current.actor = self.mirror().and_then(|mirror| mirror.entered[node])
            }
        }
    }

    #[inline]
    fn call(&mut self, census: Census<'_>) {
        self.current = CurrentCall::default();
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

    #[inline]
    fn chart(&mut self, slot: Option<&'static str>, outline: &'static str, vocabulary: &'static Vocabulary) {
        // One constant can have several addresses.
        let is_same = |mirror: &ChartMirror| {
            mirror.slot == slot && (core::ptr::eq(mirror.outline, outline) || mirror.outline == outline)
        };
        let mirror = self.mirrors.iter().position(is_same).unwrap_or_else(|| {
            let mut mirror = ChartMirror::new(slot, outline);
            mirror.catch_up(&self.trace);
            self.trace.charts.push(ChartNames::new(slot, &mirror.chart));
            self.trace.lexicon.charts.push(Part { slot, outline, vocabulary });
            self.mirrors.push(mirror);
            self.mirrors.len() - 1
        });
        let (first, heard) = (self.trace.next_id(), self.current.heard);
        self.current = CurrentCall { slot, mirror: Some(mirror), first, heard, ..CurrentCall::default() };
    }

    #[inline]
    fn begin_or_end(&mut self, kind: Kind) {
        // Only a chart that has stopped is sure to hold nothing: a load can start a part of one.
        if let (Kind::Stopped, Some(mirror)) = (&kind, self.mirror()) {
            mirror.waiting.clear();
        } else {
            self.forget_queues(self.current.mirror);
        }
        self.current.actor = Some(self.write(None, kind));
    }

    #[inline]
    fn failed(&mut self, message: String) {
        self.mailbox.clear();
        self.forget_queues(None);
        self.write_outside(self.trace.next_id().checked_sub(1), Kind::Failed(message.into()));
    }

    /// Forgets what is queued in one mirror, or else in all but those that keep their queues between calls.
    #[inline]
    fn forget_queues(&mut self, only: Option<usize>) {
        for (index, mirror) in self.mirrors.iter_mut().enumerate() {
            let is_lasting = mirror.chart.is_synchronous();
            if only.map_or(!is_lasting, |only| only == index) {
                mirror.waiting.retain(|waiting| waiting.origin != Origin::Queued);
            }
        }
    }

    fn fetch<E: Debug>(&mut self, origin: Origin, event: Option<&E>) -> Stimulus {
        let (text, now) = (text_of(event), self.clock.now());
        let cause = if origin != Origin::Outside {
            self.mirror().and_then(|mirror| mirror.fetch(origin, &text, now))
        } else if self.current.slot.is_none() {
            Some(self.write_outside(None, Kind::Event(text.clone())))
        } else {
            self.current.heard += 1;
            // A mapping may have dropped some of several events, and then there is no telling which this is.
            self.only_event().or(event.and(self.round.get(self.current.heard - 1).copied()))
        };
        Stimulus { event: text, cause }
    }

    #[inline]
    fn only_event(&self) -> Option<u64> {
        if let [only] = self.round[..] { Some(only) } else { None }
    }

    #[inline]
    fn store(&mut self, origin: Origin, stimulus: Stimulus, delay: Option<Duration>) {
        let due = self.clock.now().saturating_add(delay.unwrap_or_default());
        if let Some(mirror) = self.mirror() {
            mirror.store(origin, stimulus, due);
        }
    }

    #[inline]
    fn timer(&mut self, index: usize) {
        let id = self.trace.next_id();
        let Some(mirror) = self.mirror() else { return };
        mirror.transitions[index].timer = Some(id);
        let transition = &mirror.chart[TransitionId(index)];
        let (cause, kind) = (mirror.start_of(transition), Kind::Timer(mirror.describe(transition, None)));
        self.write(cause, kind);
    }

    #[inline]
    fn refused(&mut self, index: usize, guard: usize) {
        let event = self.current.sensed.get(self.current.attending).and_then(|stimulus| stimulus.cause);
        let Some(mirror) = self.current.mirror.map(|mirror| &mut self.mirrors[mirror]) else { return };
        let transition = &mirror.chart[TransitionId(index)];
        let cause = mirror.trigger_of(transition, event);
        let latest = &mut mirror.transitions[index].refused[guard];
        let earlier = latest.and_then(|id| self.trace.entries.get_mut(self.trace.index_of(id)?));
        if transition.is_eventless()
            && let Some(Entry { kind: Kind::Refused(refusal), .. }) =
                earlier.filter(|entry| entry.cause == cause)
        {
            (refusal.count, refusal.until) = (refusal.count + 1, refusal.until.max(self.clock.now()));
            return;
        }
        *latest = Some(self.trace.next_id());
        let code = &transition.written_guards()[guard];
        let refusal = Refusal {
            transition: mirror.describe(transition, None),
            guard: code.text.clone().unwrap_or_default(),
            file: code.location.file.clone(),
            line: code.location.line,
            count: 1,
            until: self.clock.now(),
        };
        self.write(cause, Kind::Refused(refusal));
    }

    #[inline]
    fn taken(&mut self, index: usize, arm: usize) {
        let (current, id) = (&self.current, Some(self.trace.next_id()));
        let stimulus = current.sensed.get(current.attending);
        let Some(mirror) = current.mirror.map(|mirror| &mut self.mirrors[mirror]) else { return };
        let transition = &mirror.chart[TransitionId(index)];
        let mut cause = mirror.trigger_of(transition, stimulus.and_then(|stimulus| stimulus.cause));
        if transition.is_eventless() && !transition.written_guards().is_empty() {
            // A `when` follows from what came before it in this call. Otherwise the world has changed.
            let is_recent = |id: &u64| *id >= current.first;
            let refused = mirror.transitions[index].refused.iter().max().copied().flatten();
            let is_fresh = |entry: &u64| is_recent(entry) && refused.is_none_or(|refused| refused < *entry);
            cause = cause.filter(is_fresh).or(current.actor.filter(is_recent));
        }
        if transition.is_hold() {
            cause = current.actor;
        }
        let kind = Kind::Transition(mirror.describe(transition, Some(arm)));
        if transition.defers
            && let Some(stimulus) = stimulus
        {
            mirror.store(
                Origin::Deferred,
                Stimulus { event: stimulus.event.clone(), cause: id },
                self.clock.now(),
            );
        }
        mirror.transitions[index].taken[arm] = id;
        mirror.transitions[index].refused.fill(None);
        mirror.transitions[index].held.clear();
        self.current.actor = Some(self.write(cause, kind));
    }

    #[inline]
    fn mirror(&mut self) -> Option<&mut ChartMirror> {
        self.mirrors.get_mut(self.current.mirror?)
    }

    #[inline]
    fn act(&mut self, kind: Kind) -> u64 {
        self.write(self.current.actor, kind)
    }

    #[inline]
    fn write(&mut self, cause: Option<u64>, kind: Kind) -> u64 {
        let chart = self.mirror().map(|mirror| mirror.chart[ROOT].label.clone());
        let (id, slot) = (self.trace.next_id(), self.current.slot.map(Text::from));
        self.keep(Entry { id, time: self.clock.now(), slot, chart, cause, kind })
    }

    #[inline]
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

    #[inline]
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

#[inline]
fn state_ref(state: AnyState) -> StateRef {
    StateRef { index: state.node(), name: state.name().into() }
}

fn text_of<E: Debug>(event: Option<&E>) -> Text {
    struct Bounded(String, bool);

    impl Write for Bounded {
        #[inline]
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
