//! The tick of a run of rows. A crowd is bound by memory, so the order of its reads is what counts.

use core::hint::black_box;
use core::time::Duration;

use super::alarm::{Alarm, rung};
use super::turn::{Cue, Outcome, Played, Turn};
use super::{Key, Stamp};
use crate::{Machine, Nanos, Pacer};

/// Rows whose due members are fetched together, and still fit in the cache when their turn comes.
const BATCH: usize = 4096;

pub struct Section<'a, T> {
    /// The index of its first row in the crowd.
    pub first: usize,
    pub members: &'a mut [Option<T>],
    pub alarms: &'a mut [Alarm],
    pub(super) stamps: &'a mut [Stamp],
    /// It may end before the other three.
    pub pacers: &'a mut [Option<Pacer>],
}

/// One row of a section.
struct Row<'a, T> {
    index: usize,
    member: &'a mut Option<T>,
    alarm: &'a mut Alarm,
    stamp: &'a mut Stamp,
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
                let row = Row {
                    index: first + at,
                    member: &mut members[at],
                    alarm: &mut alarms[at],
                    stamp: &mut stamps[at],
                };
                round.visit(
                    row,
                    || self.pacers.get_mut(first - self.first + at),
                    |member, pacer| {
                        if let Some(pacer) = pacer {
                            return (!pacer.skip(member, dt)).then_some(Cue::Tick(dt));
                        }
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
                    },
                );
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
            let row = Row { index: self.first + at, member, alarm, stamp };
            round.visit(
                row,
                || self.pacers.get_mut(at),
                |member, _| (T::may_react(event) || !member.is_started()).then_some(Cue::Event(event)),
            );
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
    ///
    /// Paced members share this one call of the game's closure, since a second would stop it being inlined.
    #[inline(always)]
    fn visit<'e, 'p, T: Machine<Event = E>>(
        &mut self,
        Row { index, member, alarm, stamp }: Row<'_, T>,
        find_pacer: impl FnOnce() -> Option<&'p mut Option<Pacer>>,
        cue: impl FnOnce(&mut T, Option<&mut Pacer>) -> Option<Cue<'e, E>>,
    ) where
        E: 'e,
        F: FnMut(Key, Turn<'_, T>) -> Played,
    {
        let Some(member) = member else { return };
        let (was_awake, (before, after)) = (*alarm == Alarm::AWAKE, self.times);
        let mut place = None;
        if !was_awake {
            place = find_pacer();
            let lag = alarm.lag(stamp.slept_at, before);
            match pacer_in(&mut place) {
                Some(pacer) => pacer.sleep(member, lag),
                None => member.elapse(lag),
            }
        }
        if let Some(cue) = cue(member, pacer_in(&mut place)) {
            let key = Key { index: index as u32, generation: stamp.generation };
            let Played(()) =
                (self.play)(key, Turn::new(key, member, pacer_in(&mut place), cue, self.outcome));
        }
        let mut next = Alarm::of(member, after);
        if was_awake && next == Alarm::AWAKE {
            return;
        }
        if let Some(place) = place {
            place.take_if(|pacer| pacer.is_spent());
            next = place.as_ref().map_or(next, |pacer| Alarm::of_paced(member, pacer, after));
        }
        (*alarm, stamp.slept_at) = (next, after);
    }
}

#[inline(always)]
fn pacer_in<'a>(place: &'a mut Option<&mut Option<Pacer>>) -> Option<&'a mut Pacer> {
    place.as_mut()?.as_mut()
}
