//! The tick of a run of rows. A crowd is bound by memory, so the order of its reads is what counts.

use core::hint::black_box;
use core::time::Duration;

use super::alarm::{Alarm, rung};
use super::turn::{Cue, Outcome, Played, Turn};
use super::{Key, Stamp};
use crate::Machine;

/// Rows whose due members are fetched together, and still fit in the cache when their turn comes.
const BATCH: usize = 1024;

pub struct Section<'a, T> {
    /// The index of its first row in the crowd.
    pub first: usize,
    pub members: &'a mut [Option<T>],
    pub alarms: &'a mut [Alarm],
    pub(super) stamps: &'a mut [Stamp],
}

impl<T: Machine> Section<'_, T> {
    /// `times` are the crowd's clock before and after the tick.
    pub fn tick(
        &mut self,
        times: (u64, u64),
        dt: Duration,
        outcome: &mut Outcome<T::Event>,
        play: &mut impl FnMut(Key, Turn<'_, T>) -> Played,
    ) {
        let limit = Alarm::at(times.1);
        let mut due = [0_u16; BATCH];
        for start in (0..self.alarms.len()).step_by(BATCH) {
            let alarms = &self.alarms[start..self.alarms.len().min(start + BATCH)];
            let mut count = 0;
            for (group, alarms) in alarms.chunks(64).enumerate() {
                let mut bits = rung(alarms, limit);
                while bits != 0 {
                    due[count % BATCH] = (group * 64) as u16 + bits.trailing_zeros() as u16;
                    count += 1;
                    bits &= bits - 1;
                }
            }
            // Where most are due, the processor fetches ahead by itself.
            if count < BATCH / 2 {
                self.fetch(start, &due[..count]);
            }
            for &offset in &due[..count] {
                self.give_turn(start + usize::from(offset), times, Cue::Tick(dt), outcome, play);
            }
        }
    }

    /// Reads a little of each due member in a loop with few branches, so that the cache misses overlap.
    #[inline]
    fn fetch(&self, start: usize, due: &[u16]) {
        let mut sum = 0;
        for index in due.iter().map(|&offset| start + usize::from(offset)) {
            sum ^= self.stamps[index].slept_at;
            sum ^= self.members[index].as_ref().map_or(0, Machine::touch);
        }
        black_box(sum);
    }

    #[inline(always)]
    pub fn give_turn(
        &mut self,
        index: usize,
        (before, after): (u64, u64),
        cue: Cue<'_, T::Event>,
        outcome: &mut Outcome<T::Event>,
        play: &mut impl FnMut(Key, Turn<'_, T>) -> Played,
    ) {
        let Some(member) = &mut self.members[index] else { return };
        if matches!(cue, Cue::Event(event) if !T::may_react(event) && member.is_started()) {
            return;
        }
        let alarm = &mut self.alarms[index];
        if *alarm != Alarm::AWAKE {
            member.elapse(alarm.lag(self.stamps[index].slept_at, before));
        }
        let key = Key { index: (self.first + index) as u32, generation: self.stamps[index].generation };
        let Played(()) = play(key, Turn::new(key, member, cue, outcome));
        let next = Alarm::of(member, after);
        if next != Alarm::AWAKE {
            (*alarm, self.stamps[index].slept_at) = (next, after);
        } else if *alarm != next {
            *alarm = next;
        }
    }
}
