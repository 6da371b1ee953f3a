//! Ticks a contiguous range of a crowd's rows. The work is memory-bound, so the order of reads decides its speed.

use core::hint::black_box;
use core::ops::Range;
use core::time::Duration;

use super::alarm::Alarm;
use super::row::Row;
use super::scan::{BATCH, Scan};
use super::turn::{Cue, Outcome, Played, Turn};
use super::{Key, Stamp};
use crate::machine::poll::Polled;
use crate::{Machine, Pacer};

pub struct Section<'a, T> {
    /// The index of its first row in the crowd.
    pub first: usize,
    pub members: &'a mut [Option<T>],
    pub alarms: &'a mut [Alarm],
    pub polled: &'a mut [Polled],
    pub(super) stamps: &'a mut [Stamp],
    /// May be shorter than the other slices.
    pub pacers: &'a mut [Option<Pacer>],
}

/// A tick or a broadcast under way.
pub struct Round<'a, E, F> {
    /// The crowd's clock before and after the round.
    pub times: (u64, u64),
    pub outcome: &'a mut Outcome<E>,
    pub play: F,
}

impl<T: Machine> Section<'_, T> {
    pub fn tick(
        mut self,
        dt: Duration,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) {
        let (limit, mut scan) = (Alarm::at(round.times.1), Scan::new());
        for start in (0..self.alarms.len()).step_by(BATCH) {
            let batch = &mut self.batch(start);
            scan.read(batch.alarms, limit, T::__GUARDS > 0);
            batch.fetch(scan.rung());
            if T::__GUARDS > 0 && scan.has_pollers() {
                batch.tick_and_poll(&scan, dt, round);
            } else {
                scan.rung().iter().for_each(|&at| batch.tick_row(at.into(), dt, round));
            }
        }
    }

    pub fn broadcast(
        mut self,
        event: &T::Event,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) {
        for at in 0..self.members.len() {
            if self.members[at].as_ref().is_some_and(|member| T::may_react(event) || !member.is_started()) {
                round.visit(self.first + at, self.wake(at, round.times.0), Some(Cue::Event(event)));
            }
        }
    }

    fn batch(&mut self, start: usize) -> Section<'_, T> {
        let rows = start..self.alarms.len().min(start + BATCH);
        Section {
            first: self.first + start,
            members: &mut self.members[rows.clone()],
            alarms: &mut self.alarms[rows.clone()],
            polled: &mut self.polled[rows.clone()],
            stamps: &mut self.stamps[rows],
            pacers: self.pacers.get_mut(start..).unwrap_or_default(),
        }
    }

    /// Reads a little of each of `rows` in a loop with few branches, so that the cache misses overlap.
    #[inline]
    fn fetch(&self, rows: &[u16]) {
        // Where most are due, the processor fetches ahead by itself.
        if rows.len() >= BATCH / 2 {
            return;
        }
        let touch = |at: usize| {
            let pacer = self.pacers.get(at).and_then(Option::as_ref).map_or(0, |pacer| pacer.pace.period);
            self.stamps[at].slept_at ^ pacer ^ self.members[at].as_ref().map_or(0, Machine::__touch)
        };
        black_box(rows.iter().fold(0, |sum, &at| sum ^ touch(at.into())));
    }

    /// The row at `at`, brought up to `now`.
    #[inline(always)]
    fn wake(&mut self, at: usize, now: u64) -> Row<'_, T> {
        let (member, alarm, stamp) = (&mut self.members[at], &mut self.alarms[at], &mut self.stamps[at]);
        let mut row = Row { member, alarm, polled: &mut self.polled[at], stamp, pacer: None };
        row.wake(now, || self.pacers.get_mut(at));
        row
    }

    #[inline(always)]
    fn tick_row(
        &mut self,
        at: usize,
        dt: Duration,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) {
        let (index, mut row) = (self.first + at, self.wake(at, round.times.0));
        let cue = row.cue_for_tick(dt);
        round.visit(index, row, cue);
    }

    /// The hot loop over polling members. Everything else is out of line, so that its few values stay in registers.
    #[inline(never)]
    fn tick_and_poll(
        &mut self,
        scan: &Scan,
        dt: Duration,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) {
        // One assertion here removes the bounds checks from the loop.
        assert!(self.stamps.len() == self.polled.len() && self.members.len() == self.polled.len());
        for (start, word) in (0..).step_by(64).zip(scan.words()) {
            let mut bits = word.polling | word.rung;
            while bits != 0 {
                let first = bits.trailing_zeros();
                let pollers = ((bits & !word.rung) >> first).trailing_ones();
                let mut rows = start + first as usize..start + (first + pollers) as usize;
                bits &= u64::MAX.unbounded_shl(first + pollers.max(1));
                if rows.is_empty() {
                    self.tick_row_apart(rows.start, dt, round);
                }
                while let Some(stepped) = self.poll(rows.clone(), &dt, round) {
                    self.set_alarm(stepped, round.times.1);
                    rows.start = stepped + 1;
                }
            }
        }
    }

    /// Polls the guards of `rows` until a member takes a step, and returns that member's row.
    #[inline(always)]
    fn poll(
        &mut self,
        rows: Range<usize>,
        dt: &Duration,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) -> Option<usize> {
        for at in rows {
            let (member, polled, stamp) = (&mut self.members[at], self.polled[at], &self.stamps[at]);
            let key = Key { index: (self.first + at) as u32, generation: stamp.generation };
            let cue = Cue::Poll { polled, dt, stamp, now: &round.times.1 };
            if (round.play)(key, Turn::new(key, member, None, cue, round.outcome)).has_stepped {
                return Some(at);
            }
        }
        None
    }

    #[cold]
    #[inline(never)]
    fn tick_row_apart(
        &mut self,
        at: usize,
        dt: Duration,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) {
        self.tick_row(at, dt, round);
    }

    #[cold]
    #[inline(never)]
    fn set_alarm(&mut self, at: usize, now: u64) {
        let (member, alarm, stamp) = (&mut self.members[at], &mut self.alarms[at], &mut self.stamps[at]);
        Row { member, alarm, polled: &mut self.polled[at], stamp, pacer: None }.set_alarm(now);
    }
}

impl<E, F> Round<'_, E, F> {
    /// Gives a member that is up to date its turn, if it has a `cue`, and sets its alarm.
    #[inline(always)]
    fn visit<T: Machine<Event = E>>(&mut self, index: usize, mut row: Row<'_, T>, cue: Option<Cue<'_, E>>)
    where
        F: FnMut(Key, Turn<'_, T>) -> Played,
    {
        if let Some(cue) = cue {
            let key = Key { index: index as u32, generation: row.stamp.generation };
            let (member, pacer) = row.parts();
            (self.play)(key, Turn::new(key, member, pacer, cue, self.outcome));
        }
        row.set_alarm(self.times.1);
    }
}
