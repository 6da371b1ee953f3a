//! What a machine is waiting for: see [`Step::status`](crate::Step::status).
//!
//! ```
//! use core::time::Duration;
//! use walkon::prelude::*;
//! use walkon::status::Reading;
//!
//! statechart! {
//!     chart Torch {
//!         context fuel: u32;
//!         state Lit { after 5s => Out; when *fuel == 0 => Out; }
//!         state Out {}
//!     }
//! }
//!
//! let mut torch = Torch::new();
//! torch.tick(&mut 3, Duration::from_secs(1))?;
//! let status = torch.status(&3);
//! println!("{status}");
//!
//! let waits = &status.state("Lit").unwrap().waits;
//! assert_eq!(waits[0].time_left, Some(Duration::from_secs(4)));
//! assert_eq!(waits[1].guard, Some(Reading::Is(false)));
//! # Ok::<(), walkon::StepError>(())
//! ```

pub(crate) mod lines;
mod reader;
mod scores;
mod snapshot;
pub(crate) mod support;
mod text;
mod waits;

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use crate::outline::Location;
use crate::{Ending, Machine};

/// What a chart or an NPC was waiting for at one moment. It displays as an indented list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The chart itself, or the components that the NPC has, in the order of their slots.
    pub machines: Vec<MachineStatus>,
}

/// One chart, or one hand-written machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MachineStatus {
    /// The name of its slot, if the machine is a component of an NPC.
    pub slot: Option<&'static str>,
    /// As [`Machine::is_started`].
    pub is_started: bool,
    /// As [`Machine::ending`].
    pub ending: Option<Ending>,
    /// The machine itself, and then its active states in document order.
    pub states: Vec<StateStatus>,
    /// The interrupted states that a `resume` will return to, in document order. Their `waits` list only
    /// their timers, which are paused.
    pub kept: Vec<StateStatus>,
    /// The cooldowns that are running.
    pub cooldowns: Vec<Hold>,
    /// The events that it has deferred or sent to itself, and those that a STATEMATE chart will see at its
    /// next step.
    pub stored: Vec<StoredEvent>,
}

/// The data, timers and transitions of one state, or of the machine itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateStatus {
    /// The name of the state, as traces and saves spell it.
    pub name: &'static str,
    /// 0 for the machine, 1 for a top-level state, and so on. Kept states count from 1 at the state with the `resume`.
    pub depth: usize,
    /// Its arguments and data.
    pub data: Vec<Datum>,
    /// How long it has been active, if its code reads `self.elapsed()`.
    pub elapsed: Option<Duration>,
    /// Whether it succeeded or failed, if it is a task that has ended.
    pub ending: Option<Ending>,
    /// How many retries it has used, including one whose delay is still running.
    pub retries: u32,
    /// Its transitions and clauses that can still act, in written order.
    pub waits: Vec<Wait>,
    /// The children of a `select`, with their scores. Empty for any other state.
    pub candidates: Vec<Candidate>,
    /// The `margin` of a `select`, if it has one and a child is running.
    pub margin: Option<Reading<f64>>,
}

/// One argument, `claim` or `let`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Datum {
    /// The name as it is declared, without `self.`.
    pub name: &'static str,
    /// The value in `Debug` format, or `None` if its type does not implement `Debug`.
    pub value: Option<String>,
    /// Whether the value is the key of a place that the state holds in a pool. Always false in a
    /// [kept](MachineStatus::kept) state, which has released its places.
    pub is_claim: bool,
}

/// One thing that an active state is waiting for: a transition, a `defer`, a `commit` or a `retry`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// What it waits for.
    pub kind: WaitKind,
    /// Its source text, such as `on Hit(damage) if *damage > 3 => Reeling`. Parts that are switched off are
    /// omitted.
    pub text: String,
    /// Where it is written. A hand-written machine's timer has none.
    pub location: Option<Location>,
    /// The names of the event variants that trigger it. `_` stands for any event.
    pub events: Vec<&'static str>,
    /// The time left on its timer, if that is running.
    pub time_left: Option<Duration>,
    /// Whether its timer has run out, or the task that it waits for has ended, but it has not been taken yet.
    pub is_due: bool,
    /// Whether a transition that is tried before it would be taken in its place.
    pub is_overruled: bool,
    /// The value of its guard, if it has one.
    pub guard: Option<Reading<bool>>,
    /// The clauses that block it now.
    pub held_by: Vec<Hold>,
}

/// What a [`Wait`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaitKind {
    /// `on` an event.
    Event,
    /// `defer`.
    Defer,
    /// `on done`, `on entered` or `on exited`.
    Signal,
    /// `after` or `every`.
    Timer,
    /// `when` or `always`, or a move of a `sequence` or `select` that is still to be made.
    Polled,
    /// A `commit` that is in force.
    Commit,
    /// The delay before a retry.
    Retry,
}

/// The value of a guard or a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reading<T> {
    /// The value that the machine would get now.
    Is(T),
    /// The code draws a random number, so its value is unknown until the machine runs it.
    Random,
    /// The code was not run, because the machine would not run it now either.
    NotAsked,
}

/// A `requires`, `claim`, `cooldown` or `commit` that blocks a transition or a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hold {
    /// The state that it is written on.
    pub state: &'static str,
    /// Its source text, such as `cooldown 20s`, `claim bed` or `requires cx.has_ammo()`.
    pub text: String,
    /// How much longer it lasts, if it has a timer.
    pub time_left: Option<Duration>,
    /// Whether it is sure to block. False for a `requires` that draws a random number, and for a `claim` that
    /// the machine is not queuing for.
    pub is_certain: bool,
}

/// A child of a `select`, with its score and whatever keeps it from being chosen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The name of the child.
    pub state: &'static str,
    /// Its score, or [`Reading::NotAsked`] if it has been tried or is blocked.
    pub score: Reading<f64>,
    /// Whether it is the active child.
    pub is_running: bool,
    /// Whether the `select` skips it because it has already been tried.
    pub is_tried: bool,
    /// The clauses that keep it from being chosen.
    pub held_by: Vec<Hold>,
}

/// An event that a chart holds for later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredEvent {
    /// The event in `Debug` format. If its type does not implement `Debug`, this is the name of its variant,
    /// or `_` for a variant that the chart never mentions.
    pub event: String,
    /// The state that holds it, if it is deferred.
    pub deferred_by: Option<&'static str>,
    /// The rest of its delay, if it was sent with one. An event that is neither deferred nor delayed arrives
    /// at the next tick.
    pub time_left: Option<Duration>,
}

impl Status {
    /// Finds an active state by name, such as `Searching`. Write `brain.Searching` to look in one component
    /// only.
    #[inline]
    #[must_use]
    pub fn state(&self, name: &str) -> Option<&StateStatus> {
        self.machines.iter().find_map(|machine| {
            let short = machine.slot.and_then(|slot| name.strip_prefix(slot)?.strip_prefix('.'));
            machine.states.iter().skip(1).find(|state| state.name == name || Some(state.name) == short)
        })
    }

    /// The names of the event variants that would trigger a transition now, provided that its guard holds.
    /// Each is listed once, and `_` stands for any event.
    #[inline]
    #[must_use]
    pub fn events(&self) -> Vec<&'static str> {
        let mut events = Vec::new();
        for wait in self.machines.iter().flat_map(|machine| &machine.states).flat_map(|state| &state.waits) {
            let is_open = wait.kind == WaitKind::Event && !is_held(&wait.held_by);
            for &event in &wait.events {
                if is_open && !events.contains(&event) {
                    events.push(event);
                }
            }
        }
        events
    }

    /// What the methods of [`Machine`] tell of one that is not a chart.
    pub(crate) fn of_hand_written<M: Machine + ?Sized>(machine: &M) -> Self {
        let path = core::any::type_name::<M>();
        let name = path.split('<').next().and_then(|plain| plain.rsplit("::").next()).unwrap_or(path);
        let mut states = Vec::from([StateStatus::new(name, 0)]);
        if let time_left @ Some(_) = machine.next_deadline() {
            states[0].waits.push(Wait { time_left, ..Wait::new(WaitKind::Timer, "next timer".into()) });
        }
        machine.for_each_active(|state| {
            let depth = core::iter::successors(Some(state), |state| state.parent()).count();
            states.push(StateStatus::new(state.name(), depth));
        });
        let status = MachineStatus::new(machine.is_started(), machine.ending());
        Self { machines: Vec::from([MachineStatus { states, ..status }]) }
    }
}

/// Whether any of `holds` is sure to be in the way.
#[inline]
fn is_held(holds: &[Hold]) -> bool {
    holds.iter().any(|hold| hold.is_certain)
}

impl MachineStatus {
    #[inline]
    fn new(is_started: bool, ending: Option<Ending>) -> Self {
        let (states, kept, cooldowns, stored) = Default::default();
        Self { slot: None, is_started, ending, states, kept, cooldowns, stored }
    }
}

impl StateStatus {
    #[inline]
    fn new(name: &'static str, depth: usize) -> Self {
        let (data, waits, candidates) = Default::default();
        Self { name, depth, data, elapsed: None, ending: None, retries: 0, waits, candidates, margin: None }
    }
}

impl Wait {
    #[inline]
    fn new(kind: WaitKind, text: String) -> Self {
        let (location, events, time_left, guard, held_by) = Default::default();
        Self { kind, text, location, events, time_left, is_due: false, is_overruled: false, guard, held_by }
    }
}
