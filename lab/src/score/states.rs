//! Which states an NPC entered, and how long it stayed.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::trace::{Note, Watch};
use walkon::{AnyState, Host, Machine};

/// Records one NPC's states during a trial, for [`Measures::with_states`](super::Measures::with_states).
///
/// ```
/// use std::time::Duration;
/// use walkon::prelude::*;
/// use walkon_lab::score::{Measures, StateLog};
///
/// statechart! { chart Lamp { state On { after 1s => Off; } state Off {} } }
///
/// let (mut lamp, dt) = (Lamp::new(), Duration::from_millis(100));
/// let mut log = StateLog::new(&lamp);
/// for _ in 0..40 {
///     lamp.tick_with(&mut (), dt, &mut log.host())?;
///     log.elapse(dt);
/// }
/// let measures = Measures::new().with_states(log);
/// # Ok::<(), walkon::StepError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StateLog {
    // Its order is never seen: totals are integers, kept by name.
    visits: HashMap<AnyState, Visits>,
    now: Duration,
    /// The host that `Watch` passes emitted events on to.
    discard: (),
}

#[derive(Clone, Copy, Debug, Default)]
struct Visits {
    entries: u64,
    time: Duration,
    since: Option<Duration>,
}

impl StateLog {
    /// Lists the states that `machine` has. Those that are already active count as entered.
    pub fn new(machine: &impl Machine) -> Self {
        let mut log = Self { visits: HashMap::new(), now: Duration::ZERO, discard: () };
        machine.for_each_state(|state| _ = log.visits.entry(state).or_default());
        machine.for_each_active(|state| log.note::<()>(Note::Entered(state)));
        log
    }

    /// The last argument for the machine's `_with` calls. It discards emitted events.
    pub fn host<E>(&mut self) -> impl Host<E> {
        let Self { visits, now, discard } = self;
        Watch::new(discard, move |note: Note<'_, E>| record(visits, *now, &note))
    }

    /// Takes a note from a [`Watch`] of your own, for a trial that wants the emitted events too.
    pub fn note<E>(&mut self, note: Note<'_, E>) {
        record(&mut self.visits, self.now, &note);
    }

    /// Counts `dt` towards the states that are active. Without it, every share of time is 0.
    pub fn elapse(&mut self, dt: Duration) {
        self.now = self.now.saturating_add(dt);
    }
}

fn record<E>(visits: &mut HashMap<AnyState, Visits>, now: Duration, note: &Note<'_, E>) {
    let (Note::Entered(state) | Note::Exited(state)) = note else { return };
    let visits = visits.entry(*state).or_default();
    visits.time += visits.since.take().map_or(Duration::ZERO, |since| now - since);
    if let Note::Entered(_) = note {
        visits.entries += 1;
        visits.since = Some(now);
    }
}

/// An NPC's use of one state, over all its trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StateUse {
    /// How often it was entered: 0 for a state that was never reached.
    pub entries: u64,
    /// The share of the time for which it was active, from 0 to 1.
    pub share: f64,
}

/// The sum of many logs. It is all integers, so shards add up to the same in any order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StateTotals {
    nanos: u128,
    /// Entries and nanoseconds, by name.
    states: BTreeMap<String, (u64, u128)>,
}

impl StateTotals {
    pub fn of(log: &StateLog) -> Self {
        let mut totals = Self { nanos: log.now.as_nanos(), states: BTreeMap::new() };
        for (state, visits) in &log.visits {
            // Alternatives for one slot may have states of the same name, so the chart is named too.
            let name = match state.slot() {
                Some(slot) => [slot, state.chart(), state.name()].join("."),
                None => [state.chart(), state.name()].join("."),
            };
            let time = visits.time + visits.since.map_or(Duration::ZERO, |since| log.now - since);
            totals.count(name, visits.entries, time.as_nanos());
        }
        totals
    }

    pub fn add(&mut self, other: Self) {
        self.nanos = self.nanos.saturating_add(other.nanos);
        other.states.into_iter().for_each(|(name, (entries, nanos))| self.count(name, entries, nanos));
    }

    fn count(&mut self, name: String, entries: u64, nanos: u128) {
        let total = self.states.entry(name).or_default();
        *total = (total.0.saturating_add(entries), total.1.saturating_add(nanos));
    }

    pub fn uses(self) -> BTreeMap<String, StateUse> {
        let whole = self.nanos.max(1) as f64;
        let named = self.states.into_iter();
        named
            .map(|(name, (entries, nanos))| (name, StateUse { entries, share: nanos as f64 / whole }))
            .collect()
    }
}
