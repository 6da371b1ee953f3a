//! Leaves a machine untouched until its next timer, after [`let_sleep`](crate::WalkonPlugin::let_sleep).
//!
//! A step reads only each entity's small [`Alarm`], and so the timers of a sleeper fall behind. Its `Actor` knows by how
//! much, and catches up before it is changed, cloned or saved.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy_app::App;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use walkon::__private::{Polled, reload};
use walkon::Nanos;

use crate::{Actor, OnRemove, Pace, Playable};

/// Alarms count in units of 2^20 ns, about a millisecond. Rounding down only wakes a machine early.
const SHIFT: u32 = 20;

/// No sleep is longer than this, six days, so that alarms can wrap round.
const LONGEST_SLEEP: u64 = 1 << (29 + SHIFT);

/// The nanoseconds that the stage of `M` has played. They wrap round.
pub(crate) struct SharedTime<M> {
    now: AtomicU64,
    /// `Clone::clone`, for code that has no such bound.
    pub(crate) copy: fn(&M) -> M,
}

impl<M> SharedTime<M> {
    pub(crate) fn now(&self) -> u64 {
        self.now.load(Ordering::Relaxed)
    }

    pub(crate) fn set(&self, now: u64) {
        self.now.store(now, Ordering::Relaxed);
    }
}

/// What a stage needs to let machines sleep.
pub(crate) struct Sleeping<M> {
    pub(crate) time: Arc<SharedTime<M>>,
    pub(crate) alarm: ComponentId,
    /// That of the reloads, at the last tick.
    generation: AtomicU64,
}

impl<M> Sleeping<M> {
    /// Whether anything has been reloaded since the last call, so that no alarm can be trusted.
    #[inline(always)]
    pub(crate) fn notice_reload(&self) -> bool {
        let generation = reload::generation();
        reload::IS_ON && self.generation.swap(generation, Ordering::Relaxed) != generation
    }
}

/// The time up to which a machine's timers have counted.
pub(crate) struct Stamp<M> {
    pub(crate) time: Arc<SharedTime<M>>,
    pub(crate) at: u64,
}

/// When the machine on this entity next needs a step, and which guards it asks until then.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Alarm<M: Playable> {
    due: u32,
    pub(crate) polled: Polled,
    machine: PhantomData<M>,
}

/// Awake.
impl<M: Playable> Default for Alarm<M> {
    fn default() -> Self {
        Self { due: 0, polled: Polled::BUSY, machine: PhantomData }
    }
}

impl<M: Playable> Alarm<M> {
    /// For an actor that is up to date at `now`.
    #[inline]
    pub(crate) fn of(Actor { machine, pacer, .. }: &Actor<M>, now: u64) -> Self {
        let (rest, polled) = match pacer {
            Some(pacer) => (pacer.rest(machine), Polled::NOTHING),
            None if machine.is_started() => (machine.time_left(), machine.__polled()),
            None => return Self::default(),
        };
        let due = (now.wrapping_add(rest.get().min(LONGEST_SLEEP)) >> SHIFT) as u32;
        Self { due, polled, machine: PhantomData }
    }

    pub(crate) fn is_awake(&self) -> bool {
        self.polled.is_busy()
    }

    /// Whether its machine may need a step by `now`, and not only to have its guards asked.
    #[inline(always)]
    pub(crate) fn has_rung(&self, now: u64) -> bool {
        self.polled.is_busy() | (self.due.wrapping_sub((now >> SHIFT) as u32).cast_signed() <= 0)
    }

    /// Whether alarms can tell of a tick of this length.
    pub(crate) fn covers(tick: Nanos) -> bool {
        tick.get() < LONGEST_SLEEP
    }
}

impl<M: Playable> Actor<M> {
    /// Brings the timers up to the stage's time.
    #[inline]
    pub(crate) fn catch_up(&mut self) {
        if let Some(stamp) = &self.stamp {
            self.catch_up_to(stamp.time.now());
        }
    }

    #[inline]
    pub(crate) fn catch_up_to(&mut self, now: u64) {
        let Some(stamp) = &mut self.stamp else { return };
        let lag = now.wrapping_sub(std::mem::replace(&mut stamp.at, now));
        self.pass(lag);
    }

    #[inline]
    fn pass(&mut self, lag: u64) {
        match &mut self.pacer {
            _ if lag == 0 => {}
            Some(pacer) => pacer.sleep(&mut self.machine, Nanos::new(lag)),
            None => self.machine.elapse(Nanos::new(lag).min(self.machine.time_left())),
        }
    }

    /// Reads what a tick reads first, to bring it into the cache. The value means nothing.
    #[inline]
    pub(crate) fn touch(&self) -> u64 {
        self.machine.__touch() ^ self.stamp.as_ref().map_or(0, |stamp| stamp.at)
    }

    /// Notes that it is up to date at `now`.
    #[inline]
    pub(crate) fn set_stamp(&mut self, time: &Arc<SharedTime<M>>, now: u64) {
        match &mut self.stamp {
            Some(stamp) if Arc::ptr_eq(&stamp.time, time) => stamp.at = now,
            stamp => *stamp = Some(Stamp { time: Arc::clone(time), at: now }),
        }
    }

    /// Shows `read` this actor as it is once it has caught up.
    pub(crate) fn current<R>(&self, read: impl FnOnce(&Self) -> R) -> R {
        match &self.stamp {
            Some(stamp) if !self.lag().is_zero() => read(&self.copy_with((stamp.time.copy)(&self.machine))),
            _ => read(self),
        }
    }

    /// An actor like this one, and up to date, around a clone of its machine.
    pub(crate) fn copy_with(&self, machine: M) -> Self {
        let mut copy = Self { machine, pacer: self.pacer.clone(), farewell: self.farewell, stamp: None };
        copy.pass(Nanos::from(self.lag()).get());
        copy
    }
}

/// Stops time for the machine on `entity` at `now`, until a step reaches it again.
pub(crate) fn set_aside<M: Playable>(world: &mut DeferredWorld, entity: Entity, now: u64) {
    if let Some(mut actor) = world.get_mut::<Actor<M>>(entity) {
        let actor = actor.bypass_change_detection();
        actor.catch_up_to(now);
        actor.stamp = None;
    }
    if let Some(mut alarm) = world.get_mut::<Alarm<M>>(entity) {
        *alarm = Alarm::default();
    }
}

pub(crate) fn register<M: Playable + Clone>(app: &mut App) -> Sleeping<M> {
    let time = Arc::new(SharedTime { now: AtomicU64::new(0), copy: M::clone });
    let shared = Arc::clone(&time);
    app.register_required_components::<Actor<M>, Alarm<M>>()
        .add_observer(move |remove: OnRemove<Actor<M>>, mut world: DeferredWorld| {
            set_aside::<M>(&mut world, remove.entity, shared.now());
        })
        .add_observer(|remove: OnRemove<Pace>, mut world: DeferredWorld| {
            if let Some(mut alarm) = world.get_mut::<Alarm<M>>(remove.entity) {
                *alarm = Alarm::default();
            }
        });
    Sleeping { time, alarm: app.world_mut().register_component::<Alarm<M>>(), generation: AtomicU64::new(0) }
}
