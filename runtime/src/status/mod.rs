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
    /// The slot of the NPC that holds it.
    pub slot: Option<&'static str>,
    /// As [`Machine::is_started`].
    pub is_started: bool,
    /// As [`Machine::ending`].
    pub ending: Option<Ending>,
    /// The machine itself, and then its active states in document order.
    pub states: Vec<StateStatus>,
    /// The states that a `resume` keeps, in document order. Their waits are their timers, which stand still.
    pub kept: Vec<StateStatus>,
    /// The cooldowns that are running.
    pub cooldowns: Vec<Hold>,
    /// The events that it has deferred, sent to itself or has yet to sense.
    pub stored: Vec<StoredEvent>,
}

/// A state, or the machine itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateStatus {
    /// As in traces and saves.
    pub name: &'static str,
    /// 0 for the machine, 1 for a top-level state, and so on. Kept states count from 1 at the state with the `resume`.
    pub depth: usize,
    /// Its arguments and data.
    pub data: Vec<Datum>,
    /// How long it has been active, if its code reads `self.elapsed()`.
    pub elapsed: Option<Duration>,
    /// How it has ended, if it is a task that has.
    pub ending: Option<Ending>,
    /// How many of its retries it has used, with the one that it waits for.
    pub retries: u32,
    /// Its transitions and clauses that can still act, in written order.
    pub waits: Vec<Wait>,
    /// For a `select`, one for each child.
    pub scores: Vec<Score>,
    /// For a `select` that has a `margin` and a running child.
    pub margin: Option<Reading<f64>>,
}

/// One argument, `claim` or `let`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Datum {
    /// Without `self.`.
    pub name: &'static str,
    /// What its `Debug` writes, or `None` if its type has none.
    pub value: Option<String>,
    /// Whether it is the key of a place that its state holds. A kept state has given its places back.
    pub is_claim: bool,
}

/// A transition, a `defer`, a `commit` or a `retry`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// What it waits for.
    pub kind: WaitKind,
    /// Such as `on Hit(damage) if *damage > 3 => Reeling`, without what is switched off.
    pub text: String,
    /// Where it is written. A hand-written machine's timer has none.
    pub location: Option<Location>,
    /// The variants that reach it, with `_` for any.
    pub events: Vec<&'static str>,
    /// On its timer, while that is running.
    pub time_left: Option<Duration>,
    /// Whether its time or its ending has come, and it has yet to be taken.
    pub is_due: bool,
    /// Whether a transition that is tried before it would be taken in its place.
    pub is_overruled: bool,
    /// The value of its guard, if it has one.
    pub guard: Option<Reading<bool>>,
    /// What keeps it from being taken now.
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
pub enum Reading<T> {
    /// The machine would get this now.
    Is(T),
    /// It draws, so it is not settled until the machine asks.
    Random,
    /// The machine would not ask now, so its code was not run.
    NotAsked,
}

/// A `requires`, `claim`, `cooldown` or `commit` that is in the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hold {
    /// The state that it is written on.
    pub state: &'static str,
    /// Such as `cooldown 20s`, `claim bed` or `requires cx.has_ammo()`.
    pub text: String,
    /// How much longer it lasts, if it has a timer.
    pub time_left: Option<Duration>,
    /// False if it may not be in the way when the machine asks: a `requires` that draws, or a claim
    /// for which the machine does not stand in line.
    pub is_certain: bool,
}

/// How a child of a `select` stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The child.
    pub state: &'static str,
    /// Its score. That of a child which is left out or held back is not asked for.
    pub value: Reading<f64>,
    /// Whether it is the active child.
    pub is_running: bool,
    /// Whether it is left out because it has been tried.
    pub is_tried: bool,
    /// What keeps it from being chosen.
    pub held_by: Vec<Hold>,
}

/// An event that a chart holds for later.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredEvent {
    /// What its `Debug` writes. Without one, the name of its variant, or `_` if the chart never names that.
    pub event: String,
    /// The state that holds it, if it is deferred.
    pub deferred_by: Option<&'static str>,
    /// The rest of its delay, if it was sent with one. With neither field, it comes at the next tick.
    pub time_left: Option<Duration>,
}

impl Status {
    /// The active state called `Searching`, or `brain.Searching` to say which component is meant.
    #[inline]
    #[must_use]
    pub fn state(&self, name: &str) -> Option<&StateStatus> {
        self.machines.iter().find_map(|machine| {
            let short = machine.slot.and_then(|slot| name.strip_prefix(slot)?.strip_prefix('.'));
            machine.states.iter().skip(1).find(|state| state.name == name || Some(state.name) == short)
        })
    }

    /// The variants on which a transition would be taken now if its guard agreed, each once. `_` stands for any.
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
        let (data, waits, scores) = Default::default();
        Self { name, depth, data, elapsed: None, ending: None, retries: 0, waits, scores, margin: None }
    }
}

impl Wait {
    #[inline]
    fn new(kind: WaitKind, text: String) -> Self {
        let (location, events, time_left, guard, held_by) = Default::default();
        Self { kind, text, location, events, time_left, is_due: false, is_overruled: false, guard, held_by }
    }
}
