//! A recorder's game time.
//!
//! Only the outermost tick advances it. A hand-written machine may tick another inside it, at any rate.
//! Such a tick catches up on time that has passed, so it is taken to end at the moment of its call.

use alloc::vec::Vec;
use core::time::Duration;

#[derive(Default)]
pub(super) struct Clock {
    now: Duration,
    /// The ticks that are under way, outermost first.
    ticks: Vec<Tick>,
}

struct Tick {
    /// The game time of its call.
    called: Duration,
    /// How much of it has yet to pass.
    left: Duration,
    /// No entry of a nested tick is earlier than this.
    earliest: Duration,
    /// For a machine with a pace, how much of its own time has yet to pass.
    own_left: Option<Duration>,
}

impl Tick {
    /// The game time in which the machine's `own` passes.
    #[inline]
    fn game_time(&mut self, own: Duration) -> Duration {
        let Some(own_left) = &mut self.own_left else { return own };
        let whole = own_left.as_nanos();
        *own_left = own_left.saturating_sub(own);
        let share = (self.left.as_nanos() * own.as_nanos().min(whole)).checked_div(whole);
        share.map_or(self.left, |share| Duration::from_nanos(share as u64))
    }
}

impl Clock {
    #[inline]
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Forgets any tick that a panic has left open.
    #[inline]
    pub fn set(&mut self, now: Duration) {
        self.now = now;
        self.ticks.clear();
    }

    #[inline]
    pub fn is_nested(&self) -> bool {
        self.ticks.len() > 1
    }

    /// `latest_entry` is the time of the last entry, since a trace never goes back in time.
    #[inline]
    pub fn begin_tick(&mut self, length: Duration, latest_entry: Duration) {
        let earliest =
            self.ticks.last().map_or(self.now, |outer| outer.earliest.max(latest_entry).min(self.now));
        self.ticks.push(Tick { called: self.now, left: length, earliest, own_left: None });
        self.elapse(Duration::ZERO);
    }

    /// Spreads `own` of the machine's time over the tick that has just begun.
    #[inline]
    pub fn scale(&mut self, own: Duration) {
        if let Some(tick) = self.ticks.last_mut() {
            tick.own_left = Some(own);
        }
        self.elapse(Duration::ZERO);
    }

    #[inline]
    pub fn elapse(&mut self, mut time: Duration) {
        if let Some(tick) = self.ticks.last_mut() {
            time = tick.game_time(time);
            tick.left = tick.left.saturating_sub(time);
        }
        self.now = match &self.ticks[..] {
            [_, .., nested] => nested.called.saturating_sub(nested.left).max(nested.earliest),
            _ => self.now.saturating_add(time),
        };
    }

    #[inline]
    pub fn end_tick(&mut self) {
        if let Some(tick) = self.ticks.pop() {
            self.now = self.now.max(tick.called);
        }
    }
}
