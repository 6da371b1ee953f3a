//! `Row`: one member and its bookkeeping, borrowed while a tick or a broadcast visits it.

use core::time::Duration;

use super::Stamp;
use super::alarm::Alarm;
use super::turn::Cue;
use crate::machine::poll::Polled;
use crate::{Machine, Nanos, Pacer};

pub(super) struct Row<'a, T> {
    pub member: &'a mut Option<T>,
    pub alarm: &'a mut Alarm,
    pub polled: &'a mut Polled,
    pub stamp: &'a mut Stamp,
    /// The member's entry in the list of pacers. It is looked up only when a sleeping member wakes.
    pub pacer: Option<&'a mut Option<Pacer>>,
}

impl<'a, T: Machine> Row<'a, T> {
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut Option<T>, Option<&mut Pacer>) {
        (self.member, self.pacer.as_mut().and_then(|place| place.as_mut()))
    }

    /// Brings the member up to `now`.
    #[inline(always)]
    pub fn wake(&mut self, now: u64, find_pacer: impl FnOnce() -> Option<&'a mut Option<Pacer>>) {
        if *self.alarm == Alarm::AWAKE {
            return;
        }
        self.pacer = find_pacer();
        let lag = self.alarm.lag(self.stamp.slept_at, now);
        match self.parts() {
            (Some(member), Some(pacer)) => pacer.sleep(member, lag),
            (Some(member), None) => member.elapse(lag),
            (None, _) => {}
        }
    }

    /// The turn that a woken member needs in a tick of `dt`. Work that needs no context is done here, and gives `None`.
    #[inline(always)]
    pub fn cue_for_tick<'e>(&mut self, dt: Duration) -> Option<Cue<'e, T::Event>> {
        let ((member, pacer), time) = (self.parts(), Nanos::of_tick(dt));
        let member = member.as_mut()?;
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
        let polled = member.__polled();
        if polled != Polled::NOTHING && !polled.is_busy() {
            return Some(Cue::Tick(dt));
        }
        member.elapse(time);
        polled.is_busy().then_some(Cue::Update(dt))
    }

    /// Sets the alarm of a member that is up to date at `now`.
    #[inline(always)]
    pub fn set_alarm(self, now: u64) {
        let Some(member) = self.member else { return };
        let polled = member.__polled();
        let mut next = Alarm::of(member, polled, now);
        if next == Alarm::AWAKE && *self.alarm == Alarm::AWAKE {
            return;
        }
        if let Some(place) = self.pacer {
            place.take_if(|pacer| pacer.is_spent());
            next = place.as_ref().map_or(next, |pacer| Alarm::of_paced(member, pacer, now));
        }
        (*self.alarm, self.stamp.slept_at) = (next, now);
        if T::__GUARDS > 0 {
            *self.polled = polled;
        }
    }
}
