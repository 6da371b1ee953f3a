//! Reads a machine's fields by its chart's model.

use alloc::vec::Vec;
use core::time::Duration;

use walkon_model::{self as model, Call, Chart, Condition, Mark, MarkKind, Purpose, Question, ROOT};
use walkon_model::{StateId, Transition, TransitionId};

use super::snapshot::Snapshot;
use super::support::Answers;
use super::{Datum, Hold, MachineStatus, Reading, StateStatus};
use crate::chart::marks;
use crate::embedded::borrowed;
use crate::random::Stream;
use crate::{Ending, Nanos};

pub(super) struct Reader<'a> {
    pub chart: &'a Chart,
    snapshot: &'a Snapshot<'a>,
    places: Places,
    questions: Vec<Question<'a>>,
    answers: Answers<'a>,
}

/// Where a machine stores things. Generated code lists the numbers in this order.
#[derive(Default)]
struct Places {
    /// Each timer's slot, and its slot while it is kept.
    timers: Vec<(TransitionId, usize, usize)>,
    /// Each mark's bit.
    marks: Vec<(Mark, usize)>,
    /// For each state with a `resume`, where its record starts and the first region inside it.
    resumes: Vec<(StateId, usize, usize)>,
    /// The state of each stopwatch.
    stopwatches: Vec<usize>,
}

impl Places {
    #[inline]
    fn new(chart: &Chart, text: &str) -> Self {
        let (mut places, mut numbers) = (Self::default(), text.split(' ').flat_map(str::parse));
        let mut next = || numbers.next().unwrap_or_default();
        for transition in chart.transitions().into_iter().filter(|each| each.timer().is_some()) {
            places.timers.push((transition.id, next(), next()));
        }
        for mark in chart.marks() {
            places.marks.push((mark, next()));
        }
        for state in chart.ids().filter(|&state| chart.resume_of(state).is_some()) {
            places.resumes.push((state, next(), next()));
        }
        places.stopwatches.extend(numbers);
        places
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(chart: &'a Chart, snapshot: &'a Snapshot<'a>, answers: Answers<'a>) -> Self {
        let (places, questions) = (Places::new(chart, snapshot.places), chart.questions());
        Self { chart, snapshot, places, questions, answers }
    }

    #[inline]
    pub fn machine(&self) -> MachineStatus {
        let (chart, mut machine) = (self.chart, self.snapshot.machine.clone());
        let is_running = self.is_active(ROOT) && machine.ending.is_none();
        let mut waits = if is_running { self.waits() } else { Vec::new() };
        for id in chart.ids() {
            if id == ROOT || self.is_active(id) {
                let mut state = self.state(id);
                state.waits.extend(waits.extract_if(.., |(source, _)| *source == id).map(|(_, wait)| wait));
                if is_running {
                    self.add_scores(id, &mut state);
                }
                machine.states.push(state);
            } else if is_running && self.is_kept(id) {
                let depth = chart.lineage(id).take_while(|&outer| self.is_kept(outer)).count();
                machine.kept.push(StateStatus { depth, waits: self.kept_waits(id), ..self.state(id) });
            }
            for clause in chart[id].transitions.iter().filter(|clause| is_running && clause.is_cooldown()) {
                machine.cooldowns.extend(self.hold(clause, false));
            }
        }
        machine
    }

    #[inline]
    fn state(&self, id: StateId) -> StateStatus {
        let mut state = StateStatus::new(self.name(id), self.chart.ancestors(id).count());
        for &store in &self.chart[id].stores {
            let values = self.snapshot.data.iter().filter(|(owner, _)| *owner == store.0);
            for (field, (_, value)) in self.chart[store].fields.iter().zip(values) {
                let is_claim = field.is_claim && self.is_active(id);
                state.data.push(Datum { name: plain(&field.name), value: value.clone(), is_claim });
            }
        }
        let stopwatch = self.places.stopwatches.iter().position(|&node| node == id.0);
        state.elapsed = stopwatch.map(|slot| Duration::from_nanos(self.snapshot.stopwatches[slot].get()));
        let endings = [(model::Ending::Success, Ending::Success), (model::Ending::Failure, Ending::Failure)];
        let ending = endings.into_iter().find(|&(ending, _)| self.has(MarkKind::Ended(ending).of(id)));
        state.ending = ending.map(|(_, ending)| ending);
        state.retries =
            self.bit(MarkKind::Retries.of(id)).map_or(0, |bit| marks::count(self.snapshot.marks, bit));
        state
    }

    #[inline]
    pub fn name(&self, state: StateId) -> &'static str {
        self.snapshot.nodes[state.0].name
    }

    #[inline]
    pub fn is_active(&self, state: StateId) -> bool {
        let node = &self.snapshot.nodes[state.0];
        node.holds(self.snapshot.positions[usize::from(node.region)])
    }

    /// Whether a `resume` would return to `state` as it was. It enters a state with `restart` afresh,
    /// with its arguments, and so keeps nothing inside one.
    #[inline]
    fn is_kept(&self, state: StateId) -> bool {
        let (chart, Snapshot { nodes, history, .. }) = (self.chart, self.snapshot);
        self.places.resumes.iter().any(|&(owner, start, first_region)| {
            let mut around = chart.ancestors(state).take_while(|&outer| outer >= owner);
            if !chart.contains(owner, state)
                || history[start] == 0
                || around.any(|outer| chart[outer].restarts)
            {
                return false;
            }
            let region = nodes[state.0].region;
            let offset =
                if region == nodes[owner.0].region { 0 } else { 1 + usize::from(region) - first_region };
            nodes[state.0].holds(history[start + offset])
        })
    }

    #[inline]
    fn bit(&self, mark: Mark) -> Option<usize> {
        self.places.marks.iter().find(|(other, _)| *other == mark).map(|&(_, bit)| bit)
    }

    #[inline]
    pub fn has(&self, mark: Mark) -> bool {
        self.bit(mark).is_some_and(|bit| marks::is_set(self.snapshot.marks, bit))
    }

    /// What is in the slot of the timer of `transition`, or in its kept slot.
    #[inline]
    pub fn timer(&self, transition: &Transition, is_kept: bool) -> Nanos {
        let slots = self.places.timers.iter().find(|(id, ..)| *id == transition.id);
        let left = slots.and_then(|&(_, slot, kept)| match is_kept {
            true => self.snapshot.kept_timers.get(kept),
            false => self.snapshot.timers.get(slot),
        });
        left.copied().unwrap_or(Nanos::NEVER)
    }

    /// Whether `transition` has been triggered, and is held back or has yet to be sensed.
    #[inline]
    pub fn is_due(&self, transition: &Transition) -> bool {
        if self.has(MarkKind::Held(transition.id).of(transition.source)) {
            return true;
        }
        // The codes of timers follow those of signals.
        self.snapshot.sensed_codes.iter().map(|&code| usize::from(code)).any(|code| {
            let signals = self.chart.awaited_signals();
            match signals.get(code) {
                Some(&signal) => transition.signal() == Some(signal),
                None => {
                    self.places.timers.get(code - signals.len()).is_some_and(|(id, ..)| *id == transition.id)
                }
            }
        })
    }

    #[inline]
    pub fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| match condition {
            Condition::Not(inner) => !self.all_hold(inner),
            Condition::Outside(state) => !self.is_active(*state),
            Condition::Marked(mark) => self.has(*mark),
            Condition::Switch { store, name } => {
                self.ask(
                    &|asked| matches!(asked, Question::Switch(of, called) if (of, called) == (*store, name)),
                ) == Reading::Is(1.0)
            }
        })
    }

    /// The guards of `transition` that are switched on, up to the first that is not sure to hold.
    #[inline]
    pub fn guard(&self, transition: &Transition) -> Reading<bool> {
        for index in
            (0..transition.guards.len()).filter(|&index| self.all_hold(&transition.guards[index].only_if))
        {
            match self.ask(
                &|asked| matches!(asked, Question::Guard(of, at) if (of.id, at) == (transition.id, index)),
            ) {
                Reading::Is(0.0) => return Reading::Is(false),
                Reading::Is(_) => {}
                Reading::Random => return Reading::Random,
                Reading::NotAsked => return Reading::NotAsked,
            }
        }
        Reading::Is(true)
    }

    #[inline]
    pub fn amount(&self, call: &Call) -> Reading<f64> {
        self.ask(&|asked| matches!(asked, Question::Amount(amount) if core::ptr::eq(amount, call)))
    }

    /// The code gets a stream of its own. If it has not drawn from that, its answer is the machine's too.
    #[inline]
    fn ask(&self, is_meant: &dyn Fn(Question<'_>) -> bool) -> Reading<f64> {
        const SPARE: Stream = Stream::new(0, 0);
        let (number, mut stream) = (self.questions.iter().position(|&question| is_meant(question)), SPARE);
        match number.and_then(|number| (self.answers)(number, &mut stream)) {
            None => Reading::NotAsked,
            Some(_) if stream != SPARE => Reading::Random,
            Some(answer) => Reading::Is(answer),
        }
    }

    /// `clause`, if it is in the way. A `requires` or a claim counts only if `may_ask`.
    #[inline]
    pub fn hold(&self, clause: &Transition, may_ask: bool) -> Option<Hold> {
        let (source, left, mut is_certain) = (clause.source, self.timer(clause, false), true);
        let is_running = left != Nanos::ZERO && left != Nanos::NEVER;
        let bars = match clause.purpose {
            Purpose::Cooldown { .. } => is_running,
            _ if !self.all_hold(&clause.only_if) => false,
            Purpose::Commit => {
                let has_ended = self.all_hold(&[Condition::has_ended(source)]);
                self.is_active(source) && !has_ended && (is_running || clause.timer().is_none())
            }
            // Only a step can ask the pool, which takes `&mut`.
            _ if clause.claim.is_some() => {
                is_certain = self.has(MarkKind::InLine(clause.id).of(source));
                may_ask
            }
            _ if !may_ask => false,
            _ => {
                let guard = self.guard(clause);
                is_certain = guard == Reading::Is(false);
                guard != Reading::Is(true)
            }
        };
        bars.then(|| {
            let text = match &clause.claim {
                Some(key) => alloc::format!("claim {key}"),
                None => self.chart.guarded_trigger_text(clause),
            };
            Hold { state: self.name(source), text, time_left: running(left), is_certain }
        })
    }
}

/// The time in a slot whose timer has been started.
#[inline]
pub(super) fn running(left: Nanos) -> Option<Duration> {
    left.to_duration().filter(|_| left != Nanos::UNSTARTED)
}

#[inline]
pub(super) fn plain(name: &model::Name) -> &'static str {
    borrowed(&name.text).trim_start_matches("r#")
}
