//! The step: waiting events, and then a tick, for every machine of one type.

use std::sync::{Mutex, PoisonError};
use std::{fmt, marker::PhantomData, time::Duration};

use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter, QueryItem, ROQueryItem};
use bevy_ecs::system::SystemParam;
use bevy_time::{Real, Time};
use walkon::Nanos;

use crate::leaving::Leaving;
use crate::outbox::{News, Outbox};
use crate::turn::Cue;
use crate::{Actor, Inbox, Pace, Playable, Played, Turn};

/// Which time the machines of type `M` follow.
#[derive(Resource)]
pub(crate) struct Clock<M: Playable> {
    pub(crate) is_real: bool,
    pub(crate) machine: PhantomData<M>,
}

/// `Has` borrows nothing, so the game's system is free to change a `Pace`.
type Row<M, D> = (Entity, &'static mut Actor<M>, Has<Pace>, D);

/// The system parameter that steps every [`Actor<M>`](Actor). `D` and `F` are as in a `Query`.
///
/// The system goes to [`WalkonPlugin::new`](crate::WalkonPlugin::new). An entity that does not match
/// `D` and `F` stands still, and its events wait for it: see [`OffStage`](crate::OffStage).
///
/// ```
/// use bevy_ecs::prelude::*;
/// use bevy_walkon::prelude::*;
/// use walkon::prelude::*;
///
/// #[derive(Component)]
/// struct Fuel(u32);
///
/// statechart! {
///     chart Torch {
///         context fuel: Mut<'_, Fuel>;
///         state Lit { every 1s => { fuel.0 -= 1; } when fuel.0 == 0 => Out; }
///         state Out {}
///     }
/// }
///
/// fn burn(mut torches: Stage<Torch, &mut Fuel>) {
///     torches.step(|mut fuel, turn| turn.play(&mut fuel));
/// }
///
/// bevy_app::App::new().add_plugins(WalkonPlugin::<Torch>::new(burn));
/// ```
#[derive(SystemParam)]
pub struct Stage<'w, 's, M: Playable, D: IterQueryData + 'static = (), F: QueryFilter + 'static = ()> {
    actors: Query<'w, 's, Row<M, D>, F>,
    #[system_param(validation_message = "a `Stage<M>` needs the `WalkonPlugin<M>` of the same machine")]
    clock: Res<'w, Clock<M>>,
    /// Optional, because Bevy would report a missing resource in every frame.
    time: Option<Res<'w, Time>>,
    real_time: Option<Res<'w, Time<Real>>>,
    inbox: Res<'w, Inbox<<M as walkon::Machine>::Event>>,
    leaving: Res<'w, Leaving<M>>,
    outbox: Deferred<'s, Outbox<M>>,
}

impl<'s, M: Playable, D: IterQueryData, F: QueryFilter> Stage<'_, 's, M, D, F> {
    /// Delivers the waiting events in the order they were sent, and then ticks every machine, in the
    /// query's order. While time stands still it does neither.
    ///
    /// `lend` makes an entity's context and plays the turn in it. It is not called for a machine
    /// that is only waiting for a timer, or for the next poll of its [`Pace`].
    #[inline]
    pub fn step(&mut self, lend: impl FnMut(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played) {
        self.run(None, lend);
    }

    /// As [`step`](Self::step), with broadcasts and ticks in the order of `key`. With a key that
    /// is unique and saved, the result does not depend on how Bevy has stored the entities.
    pub fn step_by_key<K: Ord>(
        &mut self,
        mut key: impl FnMut(ROQueryItem<'_, 's, D>) -> K,
        lend: impl FnMut(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played,
    ) {
        let mut keyed: Vec<_> = self.actors.iter().map(|(entity, _, _, data)| (key(data), entity)).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        let order: Vec<_> = keyed.into_iter().map(|(_, entity)| entity).collect();
        self.run(Some(&order), lend);
    }

    /// As [`step`](Self::step), with the ticks on Bevy's task pool. Events are still delivered one by one.
    ///
    /// The messages of the ticks are in the order of their entities' indices, on any number of threads.
    pub fn par_step(&mut self, lend: impl Fn(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played + Sync) {
        let Some(dt) = self.deliver(None, &mut &lend) else { return };
        let (time, all) = ((dt, Nanos::from(dt)), Mutex::new(News::default()));
        self.actors.par_iter_mut().for_each_init(
            || Share { own: News::default(), all: &all },
            |share, (entity, actor, has_pace, data)| {
                if let Some(turn) = tick(entity, paced(actor, has_pace), time, &mut share.own) {
                    lend(data, turn);
                }
            },
        );
        let mut all = all.into_inner().unwrap_or_else(PoisonError::into_inner);
        all.sort_by_entity();
        self.outbox.news.append(&mut all);
    }

    #[inline]
    fn run(
        &mut self,
        order: Option<&[Entity]>,
        mut lend: impl FnMut(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played,
    ) {
        let Some(dt) = self.deliver(order, &mut lend) else { return };
        let (time, news) = ((dt, Nanos::from(dt)), &mut self.outbox.news);
        visit(&mut self.actors, order, |entity, actor, data| {
            if let Some(turn) = tick(entity, actor, time, news) {
                lend(data, turn);
            }
        });
    }

    /// Begins a step, unless time stands still, and returns the length of its tick.
    #[inline]
    fn deliver(
        &mut self,
        order: Option<&[Entity]>,
        lend: &mut impl FnMut(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played,
    ) -> Option<Duration> {
        let (Some(time), Some(real_time)) = (&self.time, &self.real_time) else {
            self.outbox.lacks_time = true;
            return None;
        };
        let dt = if self.clock.is_real { real_time.delta() } else { time.delta() };
        if dt.is_zero() {
            return None;
        }
        let outbox = &mut *self.outbox;
        let before = std::mem::take(&mut outbox.progress);
        outbox.first_new_event.get_or_insert(before.next);
        outbox.progress.next = self.inbox.end();
        for (number, (to, event)) in self.inbox.after(before) {
            let mut reached = 0;
            visit(
                &mut self.actors,
                to.as_ref().map(std::slice::from_ref).or(order),
                |entity, actor, data| {
                    reached += 1;
                    if let Some(turn) = hear(entity, actor, event, &mut outbox.news) {
                        lend(data, turn);
                    }
                },
            );
            match *to {
                Some(entity) if reached == 0 => outbox.progress.held.push((number, entity)),
                Some(_) => {}
                None => outbox.audience = Some(reached),
            }
        }
        let bidden = &self.leaving.bidden[outbox.bidden..];
        outbox.absent.extend(bidden.iter().filter(|&&entity| !self.actors.contains(entity)));
        outbox.bidden += bidden.len();
        Some(dt)
    }
}

/// The news of one batch of a parallel step, which it hands in as it ends.
struct Share<'a, M: Playable> {
    own: News<M>,
    all: &'a Mutex<News<M>>,
}

impl<M: Playable> Drop for Share<'_, M> {
    fn drop(&mut self) {
        self.all.lock().unwrap_or_else(PoisonError::into_inner).append(&mut self.own);
    }
}

/// `actor`, back at full pace if its entity has lost its [`Pace`].
#[inline(always)]
fn paced<M: Playable>(mut actor: Mut<'_, Actor<M>>, has_pace: bool) -> Mut<'_, Actor<M>> {
    if !has_pace && let Some(pacer) = &mut actor.bypass_change_detection().pacer {
        pacer.set_pace(walkon::Pace::FULL);
    }
    actor
}

/// Shows `each` those of `entities` that match, or with `None` all that do.
#[inline(always)]
fn visit<'s, M: Playable, D: IterQueryData, F: QueryFilter>(
    actors: &mut Query<'_, 's, Row<M, D>, F>,
    entities: Option<&[Entity]>,
    mut each: impl FnMut(Entity, Mut<'_, Actor<M>>, QueryItem<'_, 's, D>),
) {
    let mut each =
        |(entity, actor, has_pace, data): (Entity, Mut<'_, Actor<M>>, bool, QueryItem<'_, 's, D>)| {
            each(entity, paced(actor, has_pace), data);
        };
    let Some(entities) = entities else {
        return actors.iter_mut().for_each(each);
    };
    for &entity in entities {
        if let Ok(row) = actors.get_mut(entity) {
            each(row);
        }
    }
}

/// The turn that `event` gives, unless the machine is sure to ignore it.
#[inline(always)]
fn hear<'a, M: Playable>(
    entity: Entity,
    actor: Mut<'a, Actor<M>>,
    event: &'a M::Event,
    news: &'a mut News<M>,
) -> Option<Turn<'a, M>> {
    if actor.is_started() && (actor.is_finished() || !M::may_react(event)) {
        return None;
    }
    Some(Turn { entity, actor: actor.into_inner(), cue: Cue::Event(event), news })
}

/// The turn that a tick gives, unless it only counts timers down, which is not marked as a change.
#[inline(always)]
fn tick<'a, M: Playable>(
    entity: Entity,
    mut actor: Mut<'a, Actor<M>>,
    (dt, time): (Duration, Nanos),
    news: &'a mut News<M>,
) -> Option<Turn<'a, M>> {
    let cue = if let Some(farewell) = actor.farewell {
        news.stopped.push((entity, farewell));
        Cue::Stop
    } else if skip(actor.bypass_change_detection(), (dt, time)) {
        return None;
    } else {
        Cue::Tick(dt)
    };
    Some(Turn { entity, actor: actor.into_inner(), cue, news })
}

/// Lets a tick pass, if it needs no context.
#[inline(always)]
fn skip<M: Playable>(Actor { machine, pacer, .. }: &mut Actor<M>, (dt, time): (Duration, Nanos)) -> bool {
    if let Some(pacer) = pacer {
        return pacer.skip(machine, dt);
    }
    let is_idle = machine.is_started() && !machine.is_polling() && machine.time_left() > time;
    if is_idle {
        machine.elapse(time);
    }
    is_idle
}

impl<M: Playable, D: IterQueryData, F: QueryFilter> fmt::Debug for Stage<'_, '_, M, D, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").finish_non_exhaustive()
    }
}
