//! Why a step was cut short.

mod trail;

use core::fmt;
use core::time::Duration;

use trail::Routes;
pub(crate) use trail::Trail;

/// A machine's name and the state it is in, for error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    machine: &'static str,
    state: Option<&'static str>,
    /// Where the machine is a component of an NPC.
    slot: Option<Slot>,
}

impl Place {
    /// The place of the machine called `machine`, with its state if it has states.
    #[must_use]
    pub const fn new(machine: &'static str, state: Option<&'static str>) -> Self {
        Self { machine, state, slot: None }
    }

    pub(crate) fn in_slot(self, slot: Slot) -> Self {
        Self { slot: Some(slot), ..self }
    }
}

/// One slot of an NPC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    /// The names of the NPC and of all its slots, behind one pointer to keep errors small.
    pub names: &'static (&'static str, &'static [&'static str]),
    pub index: usize,
}

impl Slot {
    fn npc(self) -> &'static str {
        self.names.0
    }

    fn name(self) -> &'static str {
        self.names.1[self.index]
    }
}

impl fmt::Debug for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "slot `{}` of `{}`", self.name(), self.npc())
    }
}

/// What went wrong in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepErrorKind {
    /// More steps were taken at one instant than `limits { steps }` allows.
    EndlessLoop,
    /// More events were waiting at once than `limits { queue }` allows.
    QueueFull,
    /// More events were deferred at once than `limits { deferred }` allows.
    DeferredFull,
    /// More events of `send!` were on their way than `limits { sent }` allows.
    SentFull,
    /// A `claim` found a free place, but the transition's own exit actions or action then changed the pool or
    /// the owner, and no place was left. The state has been entered without its data.
    PlaceLost,
}

/// A `start`, `dispatch` or `tick` that ran into a limit, or lost a claimed place.
///
/// The transition under way was completed and the machine can be used again. What was still
/// waiting is dropped, and counted here.
///
/// ```
/// use walkon::{StepErrorKind, prelude::*};
///
/// statechart! {
///     chart Dither {
///         context torn: bool;
///         state Stay { when *torn => Go; }
///         state Go { when *torn => Stay; }
///     }
/// }
///
/// let error = Dither::new().start(&mut true).unwrap_err();
/// assert_eq!(error.kind(), StepErrorKind::EndlessLoop);
/// assert_eq!((error.machine(), error.state()), ("Dither", Some("Go")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepError {
    kind: StepErrorKind,
    limit: u32,
    place: Place,
    /// Whether the limit belongs to the NPC in `place`, rather than to its component.
    is_npcs_limit: bool,
    routes: Routes,
    dropped_events: u32,
    dropped_time: Duration,
}

impl StepError {
    /// The limit is that of the NPC in `place`, if it has one.
    #[cold]
    pub(crate) fn new(kind: StepErrorKind, limit: usize, place: Place) -> Self {
        Self {
            kind,
            limit: saturated(limit),
            place,
            is_npcs_limit: place.slot.is_some(),
            routes: Routes::NONE,
            dropped_events: 0,
            dropped_time: Duration::ZERO,
        }
    }

    /// Counts `events` more as dropped.
    #[cold]
    pub(crate) fn dropping_events(mut self, events: usize) -> Self {
        self.dropped_events = self.dropped_events.saturating_add(saturated(events));
        self
    }

    #[cold]
    pub(crate) fn dropping_time(mut self, time: Duration) -> Self {
        self.dropped_time = time;
        self
    }

    /// Says which transitions were the last to be taken.
    #[cold]
    pub(crate) fn after(self, routes: Routes) -> Self {
        Self { routes, ..self }
    }

    /// Says which slot of which NPC the chart sits in. An NPC inside another keeps the blame for its own limit.
    #[cold]
    pub(crate) fn in_slot(self, slot: Slot) -> Self {
        if self.is_npcs_limit { self } else { Self { place: self.place.in_slot(slot), ..self } }
    }

    /// Which limit was reached.
    #[must_use]
    pub fn kind(&self) -> StepErrorKind {
        self.kind
    }

    /// The machine that was running: a chart, an NPC, or a hand-written component.
    #[must_use]
    pub fn machine(&self) -> &'static str {
        self.place.machine
    }

    /// The state that the chart was left in, or `None` if it has no states.
    #[must_use]
    pub fn state(&self) -> Option<&'static str> {
        self.place.state
    }

    /// The NPC that the chart is a component of.
    #[must_use]
    pub fn npc(&self) -> Option<&'static str> {
        self.place.slot.map(Slot::npc)
    }

    /// The slot of that NPC that holds the chart.
    #[must_use]
    pub fn slot(&self) -> Option<&'static str> {
        self.place.slot.map(Slot::name)
    }

    /// How many events were waiting, or found no room, and will not be handled.
    #[must_use]
    pub fn dropped_events(&self) -> usize {
        self.dropped_events as usize
    }

    /// How much of the tick did not pass for the machine.
    #[must_use]
    pub fn dropped_time(&self) -> Duration {
        self.dropped_time
    }
}

fn saturated(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

impl fmt::Display for StepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit, place: Place { machine, state, slot }, routes, .. } = *self;
        let state = fmt::from_fn(|f| state.map_or(Ok(()), |state| write!(f, " in state `{state}`")));
        let owner = slot.filter(|_| self.is_npcs_limit);
        match (owner, slot) {
            (Some(slot), _) => write!(f, "the NPC `{}`", slot.npc())?,
            (None, Some(slot)) => write!(f, "`{machine}` ({slot:?}){state}")?,
            (None, None) => write!(f, "`{machine}`{state}")?,
        }
        let (remedy, name) = match self.kind {
            StepErrorKind::PlaceLost => {
                return f.write_str(
                    " lost the place that a `claim` had found, because the transition into its state changed the \
                     pool or the owner: make that change in an earlier transition",
                );
            }
            StepErrorKind::EndlessLoop => {
                write!(f, " took more than {limit} steps at one instant")?;
                if routes.is_empty() {
                    ("break the loop, which a trace shows, or ", "steps")
                } else {
                    write!(f, ", {routes}")?;
                    ("break the loop, or ", "steps")
                }
            }
            StepErrorKind::DeferredFull => {
                write!(f, " deferred more than {limit} events")?;
                ("", "deferred")
            }
            StepErrorKind::SentFull => {
                write!(f, " has more than {limit} sends on their way")?;
                ("cancel some, or ", "sent")
            }
            StepErrorKind::QueueFull => {
                write!(f, " overfilled a queue of {limit} events")?;
                ("queue fewer at once, or ", "queue")
            }
        };
        if let Some(slot) = owner {
            write!(f, ", the last from `{machine}` (slot `{}`){state}", slot.name())?;
        }
        let whose = if owner.is_some() { "the NPC's " } else { "" };
        write!(f, ": {remedy}raise {whose}`limits {{ {name} }}`")?;
        let plural = if self.dropped_events == 1 { "" } else { "s" };
        write!(f, "; dropped {} event{plural}", self.dropped_events)?;
        if !self.dropped_time.is_zero() {
            write!(f, " and {:?} of the tick", self.dropped_time)?;
        }
        Ok(())
    }
}

impl core::error::Error for StepError {}
