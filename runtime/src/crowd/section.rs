//! The tick of a run of rows. A crowd is bound by memory, so the order of its reads is what counts.

use core::hint::black_box;
use core::time::Duration;

use super::alarm::{Alarm, rung};
use super::turn::{Cue, Outcome, Played, Turn};
use super::{Key, Stamp};
use crate::{Machine, Nanos};

/// Rows whose due members are fetched together, and still fit in the cache when their turn comes.
const BATCH: usize = 4096;

pub struct Section<'a, T> {
    /// The index of its first row in the crowd.
    pub first: usize,
    pub members: &'a mut [Option<T>],
    pub alarms: &'a mut [Alarm],
    pub(super) stamps: &'a mut [Stamp],
}

/// A tick or a broadcast under way.
pub struct Round<'a, E, F> {
    /// The crowd's clock before it and after it.
    pub times: (u64, u64),
    pub outcome: &'a mut Outcome<E>,
    pub play: F,
}

impl<T: Machine> Section<'_, T> {
    pub fn tick(self, dt: Duration, round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>) {
        let (limit, time) = (Alarm::at(round.times.1), Nanos::of_tick(dt));
        let mut due = [0_u16; BATCH];
        let batches = self
            .members
            .chunks_mut(BATCH)
            .zip(self.alarms.chunks_mut(BATCH))
            .zip(self.stamps.chunks_mut(BATCH));
        for (first, ((members, alarms), stamps)) in (self.first..).step_by(BATCH).zip(batches) {
            let due = list_due(alarms, limit, &mut due).iter().map(|&offset| usize::from(offset));
            // Reading a little of each in a loop with few branches lets the cache misses overlap.
            // Where most are due, the processor fetches ahead by itself.
            if due.len() < BATCH / 2 {
                let touch =
                    |at: usize| stamps[at].slept_at ^ members[at].as_ref().map_or(0, Machine::__touch);
                black_box(due.clone().fold(0, |sum, at| sum ^ touch(at)));
            }
            for at in due {
                round.visit(first + at, (&mut members[at], &mut alarms[at], &mut stamps[at]), |member| {
                    if !member.is_started()
                        || member.__awaits_tick()
                        || member.is_advancing()
                        || member.time_left() <= time
                    {
                        return Some(Cue::Tick(dt));
                    }
                    // Counting down needs no context, which keeps the game's closure small.
                    member.elapse(time);
                    member.is_polling().then_some(Cue::Update(dt))
                });
            }
        }
    }

    pub fn broadcast(
        self,
        event: &T::Event,
        round: &mut Round<'_, T::Event, impl FnMut(Key, Turn<'_, T>) -> Played>,
    ) {
        for (at, ((member, alarm), stamp)) in
            self.members.iter_mut().zip(self.alarms).zip(self.stamps).enumerate()
        {
            let cue =
                |member: &mut T| (T::may_react(event) || !member.is_started()).then_some(Cue::Event(event));
            round.visit(self.first + at, (member, alarm, stamp), cue);
        }
    }
}

#[inline]
fn list_due<'a>(alarms: &[Alarm], limit: Alarm, due: &'a mut [u16; BATCH]) -> &'a [u16] {
    let mut count = 0;
    for (first, alarms) in (0..).step_by(64).zip(alarms.chunks(64)) {
        let mut bits = rung(alarms, limit);
        let end = count + bits.count_ones() as usize;
        if let (u64::MAX, Some(places)) = (bits, due.get_mut(count..end)) {
            places.iter_mut().zip(0..64).for_each(|(place, offset)| *place = first + offset);
            count = end;
            continue;
        }
        // Four at a time, past the end if need be: the number of them is hard to predict.
        loop {
            for _ in 0..4 {
                if let Some(place) = due.get_mut(count) {
                    *place = first + bits.trailing_zeros() as u16;
                }
                (count, bits) = (count + 1, bits & bits.wrapping_sub(1));
            }
            if bits == 0 {
                break;
            }
        }
        count = end;
    }
    &due[..count]
}

impl<E, F> Round<'_, E, F> {
    /// Brings a member up to date, gives it the turn that `cue` finds for it, and sets its alarm.
    #[inline(always)]
    fn visit<'e, T: Machine<Event = E>>(
        &mut self,
        index: usize,
        (member, alarm, stamp): (&mut Option<T>, &mut Alarm, &mut Stamp),
        cue: impl FnOnce(&mut T) -> Option<Cue<'e, E>>,
    ) where
        E: 'e,
        F: FnMut(Key, Turn<'_, T>) -> Played,
    {
        let Some(member) = member else { return };
        let (was_awake, (before, after)) = (*alarm == Alarm::AWAKE, self.times);
        if !was_awake {
            member.elapse(alarm.lag(stamp.slept_at, before));
        }
        if let Some(cue) = cue(member) {
            let key = Key { index: index as u32, generation: stamp.generation };
            let Played(()) = (self.play)(key, Turn::new(key, member, cue, self.outcome));
        }
        let next = Alarm::of(member, after);
        if !was_awake || next != Alarm::AWAKE {
            (*alarm, stamp.slept_at) = (next, after);
        }
    }
}
