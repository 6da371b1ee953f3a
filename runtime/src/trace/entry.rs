//! A recorded trace as plain data.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::time::Duration;

use super::lexicon::Lexicon;
use super::names::ChartNames;
use super::{Choice, Hold};
use crate::Ending;

/// Borrowed from the program while recording, and owned in a trace that has been read back.
pub type Text = Cow<'static, str>;

/// What a [`Recorder`](super::Recorder) has kept. It displays as a log.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The game time at which [`active_at_start`](Self::active_at_start) held.
    pub start: Duration,
    /// The states that were active before the first entry, each after its parent. Empty if the
    /// trace goes back to the machine's start.
    pub active_at_start: Vec<Active>,
    /// How many older entries have been dropped, which is also the id of the first that is kept.
    pub dropped: u64,
    /// Oldest first, with consecutive ids.
    pub entries: VecDeque<Entry>,
    /// The charts that have had a turn.
    pub(super) charts: Vec<ChartNames>,
    pub(super) lexicon: Lexicon,
}

/// An active state, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Active {
    /// The NPC's slot, or `None` in a chart on its own.
    pub slot: Option<Text>,
    /// The name of the chart.
    pub chart: Text,
    /// The state.
    pub state: StateRef,
}

/// One thing that happened. It displays as `brain: enter Searching`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Counts from 0 at the start of the recording.
    pub id: u64,
    /// Game time.
    pub time: Duration,
    /// The NPC's slot. `None` in a chart on its own, and for an NPC as a whole.
    pub slot: Option<Text>,
    /// The name of the chart. `None` for an event from the game, an error, or a hand-written component.
    pub chart: Option<Text>,
    /// The id of the earlier entry that led to this one. That may have been dropped.
    pub cause: Option<u64>,
    /// What happened.
    pub kind: Kind,
}

/// What an [`Entry`] records. Events are in their `Debug` form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A chart is starting.
    Started,
    /// A chart is being stopped from outside.
    Stopped,
    /// An event came from the game.
    Event(Text),
    /// `raise!`. Behind a mapping, the event is `_`.
    Raised(Text),
    /// `send!`, with its delay. Behind a mapping, the event is `_`.
    Sent(Text, Option<Duration>),
    /// `emit!`, as the event is after any mapping.
    Emitted(Text),
    /// The timer of this transition fell due.
    Timer(TransitionRef),
    /// A transition is being taken, or an event deferred.
    Transition(TransitionRef),
    /// A guard said no.
    Refused(Refusal),
    /// A state is being entered.
    Entered(StateRef),
    /// A state is being exited.
    Exited(StateRef),
    /// A step was cut short, with the message of its [`StepError`](crate::StepError).
    Failed(Text),
    /// A task has succeeded or failed. State 0 is the chart itself.
    Ended(StateRef, Ending),
    /// A `requires`, `cooldown` or `commit` blocked a transition or an entry.
    Held(Box<Hold>),
    /// A `select` has scored its children.
    Chose(Choice),
}

/// A state of a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateRef {
    /// Its index in [`Outline::states`](crate::outline::Outline::states).
    pub index: usize,
    /// Its name.
    pub name: Text,
}

/// A transition of a chart. It displays as `Shut on Push => Open`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TransitionRef {
    /// Its index in [`Outline::transitions`](crate::outline::Outline::transitions).
    pub index: usize,
    /// The index of the arm that was taken. `None` for a timer or a refusal.
    pub arm: Option<usize>,
    /// The name of the state that it is written in.
    pub source: Text,
    /// Such as `on Push`, `after 5s` or `when *fuel == 0`.
    pub trigger: Text,
    /// The names of the states and histories that the arm leads to or, without one, that any arm does.
    pub targets: Vec<Text>,
    /// What the arms do that have no target: `succeed`, `fail` or `reconsider`. It is `choose` when a
    /// `select` picks again because its child has ended.
    pub verbs: Vec<Text>,
    /// The file that it is written in.
    pub file: Text,
    /// Its line, from 1.
    pub line: usize,
}

/// A guard that said no, once or many times.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The transition that was not taken.
    pub transition: TransitionRef,
    /// The guard's source text.
    pub guard: Text,
    /// The file of the guard, which an edit may have added from elsewhere.
    pub file: Text,
    /// The guard's line, from 1.
    pub line: usize,
    /// How often. Above 1 only for a `when`, until its state is left or the guard's transition is taken.
    pub count: u64,
    /// The game time of the last of them.
    pub until: Duration,
}

impl Trace {
    /// The entry with this id, unless it has been dropped.
    #[must_use]
    #[inline]
    pub fn get(&self, id: u64) -> Option<&Entry> {
        self.entries.get(self.index_of(id)?)
    }

    /// The states that are active after the last entry, each after its parent.
    #[must_use]
    #[inline]
    pub fn active(&self) -> Vec<Active> {
        let mut active = self.active_at_start.clone();
        self.entries.iter().for_each(|entry| entry.apply_to(&mut active));
        active
    }

    #[inline]
    pub(super) fn index_of(&self, id: u64) -> Option<usize> {
        id.checked_sub(self.dropped)?.try_into().ok()
    }

    #[inline]
    pub(super) fn next_id(&self) -> u64 {
        self.dropped.saturating_add(self.entries.len() as u64)
    }

    /// Folds the oldest entry into the start.
    #[inline]
    pub(super) fn drop_oldest(&mut self) {
        if let Some(entry) = self.entries.pop_front() {
            entry.apply_to(&mut self.active_at_start);
            self.start = entry.time;
            self.dropped += 1;
        }
    }
}

impl Kind {
    /// How many times this happened, and the game time of the last. `None` for the kinds whose repeats are
    /// not merged into one entry.
    #[must_use]
    #[inline]
    pub fn repeats(&self) -> Option<(u64, Duration)> {
        match self {
            Self::Refused(refusal) => Some((refusal.count, refusal.until)),
            Self::Held(hold) => Some((hold.count, hold.until)),
            Self::Chose(choice) => Some((choice.count, choice.until)),
            _ => None,
        }
    }
}

impl Entry {
    #[inline]
    fn apply_to(&self, active: &mut Vec<Active>) {
        let (Kind::Entered(state) | Kind::Exited(state)) = &self.kind else { return };
        let chart = self.chart.clone().unwrap_or_default();
        let changed = Active { slot: self.slot.clone(), chart, state: state.clone() };
        active.retain(|other| *other != changed);
        if let Kind::Entered(_) = self.kind {
            active.push(changed);
        }
    }
}
