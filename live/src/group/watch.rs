//! The watched NPC's trace, and the copies of it that it can be rewound to.

use std::collections::VecDeque;
use std::time::Duration;

use walkon::trace::Recorder;
use walkon::{Machine, Step};

use crate::hub::Clock;

const MOST_ENTRIES: usize = 2000;
const MOST_MOMENTS: usize = 100;

pub(crate) struct Watch<T: Machine> {
    pub id: u64,
    pub label: String,
    pub recorder: Recorder,
    /// Oldest first.
    pub moments: VecDeque<Moment<T>>,
    /// From the page, for the next visit.
    pub events: VecDeque<T::Event>,
    pub rewinds_to: Option<u64>,
    /// Whether the page is waiting for a report.
    pub is_asked: bool,
    /// Whether its states have changed since the last moment.
    pub has_moved: bool,
    /// Whether the next report must have all that otherwise comes only when it changes.
    pub has_news: bool,
    /// How many entries the trace had at the last report.
    pub reported: u64,
    /// The last frame whose time the recorder has been told.
    timed: Option<u64>,
}

/// A copy of the NPC at the end of a frame.
pub(crate) struct Moment<T> {
    pub number: u64,
    pub time: Duration,
    pub text: String,
    machine: T,
}

impl<T: Machine> Watch<T> {
    pub fn new(id: u64, label: String) -> Self {
        Self {
            id,
            label,
            recorder: Recorder::new(MOST_ENTRIES),
            moments: VecDeque::new(),
            events: VecDeque::new(),
            rewinds_to: None,
            is_asked: true,
            has_moved: true,
            has_news: true,
            reported: 0,
            timed: None,
        }
    }

    pub fn restart_log(&mut self) {
        (self.recorder, self.timed, self.has_news) = (Recorder::new(MOST_ENTRIES), None, true);
    }

    pub fn wants_visit(&self) -> bool {
        self.is_asked || self.has_moved || self.rewinds_to.is_some() || !self.events.is_empty()
    }

    /// A sleeper misses ticks, so the recorder cannot keep time by itself.
    pub fn begin_turn(&mut self, clock: Clock) {
        if self.timed.replace(clock.frame) != Some(clock.frame) {
            self.recorder.set_time(clock.began);
        }
    }

    /// Queues an event from the page, which comes after the frame.
    pub fn send(&mut self, event: T::Event, clock: Clock) {
        self.timed = Some(clock.frame);
        self.recorder.set_time(clock.now);
        self.events.push_back(event);
        self.is_asked = true;
    }

    /// Keeps a copy, if the NPC has moved and is `Clone`.
    pub fn keep_moment(&mut self, machine: &T, time: Duration) {
        if std::mem::take(&mut self.has_moved) {
            self.has_news = true;
            self.keep(machine, time, leaves(machine));
        }
    }

    pub fn keep(&mut self, machine: &T, time: Duration, text: String) {
        let Some(machine) = machine.__copy() else { return };
        let number = self.moments.back().map_or(0, |last| last.number + 1);
        self.moments.drain(..self.moments.len().saturating_sub(MOST_MOMENTS - 1));
        self.moments.push_back(Moment { number, time, text, machine });
        self.has_news = true;
    }

    /// Carries out the rewind that the page has asked for, if any.
    pub fn rewind<C: ?Sized>(
        &mut self,
        machine: &mut T,
        context: &mut C,
        now: Duration,
    ) -> Option<Result<String, String>>
    where
        T: Step<C>,
    {
        let number = self.rewinds_to.take()?;
        let moment = self.moments.iter().find(|moment| moment.number == number);
        let Some((time, copy)) = moment.and_then(|moment| Some((moment.time, moment.machine.__copy()?)))
        else {
            return Some(Err(format!("That moment is gone: only the last {MOST_MOMENTS} are kept.")));
        };
        self.keep(machine, now, "before the rewind".into());
        // Stopping gives its places back, and lets exit actions undo what they have set up in the world.
        let stopped = machine.stop(context);
        *machine = copy;
        let has_places = machine.reclaim(context);
        self.restart_log();
        (self.is_asked, self.has_moved) = (true, false);
        let done = format!("Rewound to {:.1}s", time.as_secs_f64());
        Some(match stopped {
            Err(error) => Err(format!("{done}, but leaving its states failed: {error}")),
            Ok(()) if !has_places => Err(format!("{done}, but a place that it had claimed is now taken.")),
            Ok(()) => Ok(done + "."),
        })
    }
}

/// The innermost active states.
pub(crate) fn leaves(machine: &impl Machine) -> String {
    let mut names = Vec::new();
    machine.for_each_active(|state| names.extend(state.is_leaf().then(|| state.name())));
    names.join(", ")
}
