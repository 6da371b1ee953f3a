//! What an event or a tick does to one entity.

use std::hint::black_box;
use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::prelude::*;
use walkon::__private::Polled;
use walkon::Nanos;

use crate::outbox::News;
use crate::sleep::{Alarm, Sleeping};
use crate::turn::Cue;
use crate::{Actor, Pace, Playable, Played, Turn};

/// What a stage borrows of each entity. `Has` borrows nothing, so the game's system is free to change a `Pace`.
pub(crate) type Parts<M> = (Entity, &'static mut Actor<M>, Has<Pace>, Option<&'static mut Alarm<M>>);

pub(crate) type Scanned<M> = (Entity, Ref<'static, Actor<M>>, Option<&'static Alarm<M>>);

pub(crate) type Row<'a, M> = (Entity, Mut<'a, Actor<M>>, bool, Option<Mut<'a, Alarm<M>>>);

/// Gives `play` the turn for `event`, unless the machine is sure to ignore it.
#[inline(always)]
pub(crate) fn hear<M: Playable>(
    (entity, mut actor, has_pace, alarm): Row<'_, M>,
    event: &M::Event,
    news: &mut News<M>,
    play: impl FnOnce(Turn<'_, M>) -> Played,
) {
    if actor.is_started() && (actor.is_finished() || !M::may_react(event)) {
        return;
    }
    prepare(&mut actor, has_pace);
    if let Some(mut alarm) = alarm {
        *alarm = Alarm::default();
    }
    play(Turn { entity, actor, cue: Cue::Event(event), news });
}

/// Brings `actor` up to date, and back to full pace if its entity has lost its [`Pace`].
#[inline(always)]
fn prepare<M: Playable>(actor: &mut Actor<M>, has_pace: bool) {
    actor.catch_up();
    if !has_pace && let Some(pacer) = &mut actor.pacer {
        pacer.set_pace(walkon::Pace::FULL);
    }
}

/// The entities that a tick concerns. It is kept for its memory.
#[derive(Default)]
pub(crate) struct Busy {
    pub(crate) entities: Vec<Entity>,
    /// Their rows in one table, and those of them that need a step.
    rows: Vec<usize>,
    woken: Vec<usize>,
}

/// One tick of a stage.
pub(crate) struct Tick<'a, M> {
    /// Its length, and the stage's time at its end.
    times: (Duration, u64),
    length: Nanos,
    sleeping: Option<&'a Sleeping<M>>,
    /// An alarm holds only if its actor has not changed since the first of these, Bevy's tick of the last step.
    change_ticks: (ChangeTick, ChangeTick),
    wakes_all: bool,
}

impl<'a, M: Playable> Tick<'a, M> {
    pub(crate) fn new(
        dt: Duration,
        sleeping: Option<&'a Sleeping<M>>,
        change_ticks: (ChangeTick, ChangeTick),
    ) -> Self {
        let length = Nanos::from(dt);
        let end = sleeping.map_or(0, |sleeping| sleeping.time.now().wrapping_add(length.get()));
        let wakes_all = sleeping.is_some_and(Sleeping::notice_reload) || !Alarm::<M>::covers(length);
        Self { times: (dt, end), length, sleeping, change_ticks, wakes_all }
    }

    /// Moves the stage's time on.
    pub(crate) fn end(self) {
        if let Some(sleeping) = self.sleeping {
            sleeping.time.set(self.times.1);
        }
    }

    /// Lists the entities that may have anything to do, from their alarms and change ticks alone. False
    /// if the stage's query is not over whole tables.
    #[inline(never)]
    pub(crate) fn find_busy(&self, tables: Query<Scanned<M>>, busy: &mut Busy) -> bool {
        let Ok(tables) = tables.contiguous_iter() else { return false };
        busy.entities.clear();
        for (entities, actors, alarms) in tables {
            let Some(alarms) = alarms else { return false };
            busy.woken.clear();
            busy.rows.clear();
            let words = alarms.chunks(64).zip(actors.changed_ticks_slice().chunks(64));
            for (start, (alarms, changes)) in (0..).step_by(64).zip(words) {
                let woken =
                    word(alarms.iter().zip(changes).map(|(alarm, &changed)| self.wakes(changed, alarm)));
                let polling = word(alarms.iter().map(|alarm| alarm.polled != Polled::NOTHING));
                busy.woken.extend(bits(woken).map(|row| start + row));
                busy.rows.extend(bits(woken | polling).map(|row| start + row));
            }
            // Reading in loops of their own lets the cache misses overlap.
            busy.entities.extend(busy.rows.iter().map(|&row| entities[row]));
            black_box(busy.woken.iter().fold(0, |sum, &row| sum ^ actors[row].touch()));
        }
        true
    }

    #[inline(always)]
    fn wakes(&self, changed: ChangeTick, alarm: &Alarm<M>) -> bool {
        let age = |tick: ChangeTick| self.change_ticks.1.get().wrapping_sub(tick.get());
        self.wakes_all | alarm.has_rung(self.times.1) | (age(changed) < age(self.change_ticks.0))
    }

    /// Gives `play` the entity's turn, if the tick needs a context.
    #[inline(always)]
    pub(crate) fn give(
        &self,
        (entity, mut actor, has_pace, alarm): Row<'_, M>,
        news: &mut News<M>,
        play: impl FnOnce(Turn<'_, M>) -> Played,
    ) {
        let Some(mut alarm) = alarm else { return self.give_awake(entity, actor, has_pace, news, play) };
        if self.wakes(actor.last_changed(), &alarm) {
            self.give_apart(entity, actor.reborrow(), has_pace, news, play);
        } else if alarm.polled == Polled::NOTHING
            || !play(Turn {
                entity,
                actor: actor.reborrow(),
                cue: Cue::Poll(alarm.polled, &self.times),
                news,
            })
            .has_stepped
        {
            return;
        }
        self.set_alarm(actor.bypass_change_detection(), alarm.bypass_change_detection());
    }

    #[inline(never)]
    fn set_alarm(&self, actor: &mut Actor<M>, alarm: &mut Alarm<M>) {
        if let Some(sleeping) = self.sleeping {
            actor.set_stamp(&sleeping.time, self.times.1);
            *alarm = Alarm::of(actor, self.times.1);
        }
    }

    #[inline(never)]
    fn give_apart(
        &self,
        entity: Entity,
        actor: Mut<'_, Actor<M>>,
        has_pace: bool,
        news: &mut News<M>,
        play: impl FnOnce(Turn<'_, M>) -> Played,
    ) {
        self.give_awake(entity, actor, has_pace, news, play);
    }

    /// A tick that only counts timers down is not marked as a change.
    #[inline(always)]
    fn give_awake(
        &self,
        entity: Entity,
        mut actor: Mut<'_, Actor<M>>,
        has_pace: bool,
        news: &mut News<M>,
        play: impl FnOnce(Turn<'_, M>) -> Played,
    ) {
        prepare(actor.bypass_change_detection(), has_pace);
        let cue = if let Some(farewell) = actor.farewell {
            news.stopped.push((entity, farewell));
            Cue::Stop
        } else if self.skip(actor.bypass_change_detection()) {
            return;
        } else {
            Cue::Tick(self.times.0)
        };
        play(Turn { entity, actor, cue, news });
    }

    /// Lets the tick pass, if it needs no context.
    #[inline(always)]
    fn skip(&self, Actor { machine, pacer, .. }: &mut Actor<M>) -> bool {
        if let Some(pacer) = pacer {
            return pacer.skip(machine, self.times.0);
        }
        let is_idle = machine.is_started() && !machine.is_polling() && machine.time_left() > self.length;
        if is_idle {
            machine.elapse(self.length);
        }
        is_idle
    }
}

/// A bit for each of up to 64 `flags`. It is written so that the compiler works out many at once.
#[inline(always)]
fn word(flags: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(flags).for_each(|(byte, flag)| *byte = u8::from(flag));
    // The product gathers a bit from each byte.
    let gather = |&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().map(gather).rev().fold(0, |word, byte| word << 8 | byte)
}

/// The positions of the set bits.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
