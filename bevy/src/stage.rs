//! The step: waiting events, and then a tick, for every machine of one type.

use std::sync::{Mutex, PoisonError};
use std::{fmt, hint::black_box, time::Duration};

use bevy_ecs::archetype::Archetypes;
use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::entity::Entities;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter, QueryItem, ROQueryItem};
use bevy_ecs::system::{SystemChangeTick, SystemParam};
use bevy_time::{Real, Time};

use crate::inbox::Progress;
use crate::leaving::Leaving;
use crate::outbox::{News, Outbox};
use crate::sleep::Sleeping;
use crate::tick::{Busy, Parts, Row, Tick, hear};
use crate::{Inbox, Playable, Played, Turn};

/// Which time the machines of type `M` follow.
#[derive(Resource)]
pub(crate) struct Clock<M: Playable> {
    pub(crate) is_real: bool,
    pub(crate) sleeping: Option<Sleeping<M>>,
}

/// The system parameter that steps every [`Actor<M>`](crate::Actor). `D` and `F` are as in a `Query`.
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
    actors: Query<'w, 's, (Parts<M>, D), F>,
    #[system_param(validation_message = "a `Stage<M>` needs the `WalkonPlugin<M>` of the same machine")]
    clock: Res<'w, Clock<M>>,
    /// Optional, because Bevy would report a missing resource in every frame.
    time: Option<Res<'w, Time>>,
    real_time: Option<Res<'w, Time<Real>>>,
    inbox: Res<'w, Inbox<<M as walkon::Machine>::Event>>,
    leaving: Res<'w, Leaving<M>>,
    outbox: Deferred<'s, Outbox<M>>,
    /// A plain reference would keep the stage from being `Send` and `Sync`.
    archetypes: ParamSet<'w, 's, (&'static Archetypes,)>,
    change_tick: SystemChangeTick,
    last_step: Local<'s, ChangeTick>,
    busy: Local<'s, Busy>,
    entities: &'w Entities,
    #[cfg(feature = "live")]
    live: (Option<Res<'w, crate::live::Linked>>, Option<Res<'w, crate::live::Probed<M>>>),
}

impl<'s, M: Playable, D: IterQueryData, F: QueryFilter> Stage<'_, 's, M, D, F> {
    /// Delivers the waiting events in the order they were sent, and then ticks every machine, in the
    /// query's order. While time stands still it does neither.
    ///
    /// `lend` makes an entity's context and plays the turn in it. It is not called for a machine
    /// that is only waiting for a timer, or for the next poll of its [`Pace`](crate::Pace).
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
        let mut keyed: Vec<_> = self.actors.iter().map(|((entity, ..), data)| (key(data), entity)).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        let order: Vec<_> = keyed.into_iter().map(|(_, entity)| entity).collect();
        self.run(Some(&order), lend);
    }

    /// As [`step`](Self::step), with the ticks on Bevy's task pool. Events are still delivered one by one.
    ///
    /// The messages of the ticks are in the order of their entities' indices, on any number of threads.
    pub fn par_step(&mut self, lend: impl Fn(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played + Sync) {
        let Some(dt) = self.deliver(None, &mut &lend) else { return };
        let (tick, all) =
            (Tick::new(dt, self.clock.sleeping.as_ref(), self.change_ticks()), Mutex::default());
        let probe = &self.outbox.news.probe;
        self.actors.par_iter_mut().for_each_init(
            || Share { own: News { probe: Clone::clone(probe), ..News::default() }, all: &all },
            |share, (row, data)| tick.give(row, &mut share.own, |turn| lend(data, turn)),
        );
        tick.end();
        *self.last_step = self.change_tick.this_run();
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
        let tick = Tick::new(dt, self.clock.sleeping.as_ref(), self.change_ticks());
        let news = &mut self.outbox.news;
        let may_sleep = self.clock.sleeping.is_some();
        let is_listed = may_sleep
            && order.is_none()
            && tick.find_busy(self.actors.transmute_lens().query(), &mut self.busy);
        if may_sleep || order.is_some() {
            let entities = if is_listed { Some(&self.busy.entities[..]) } else { order };
            // This brings the entities' places into the cache.
            let place =
                |&entity| self.entities.get_spawned(entity).map_or(0, |place| place.table_row.index());
            black_box(entities.into_iter().flatten().map(place).fold(0, usize::wrapping_add));
            visit(&mut self.actors, entities, |(row, data)| tick.give(row, news, |turn| lend(data, turn)));
        } else {
            for ((entity, actor, has_pace, _), data) in &mut self.actors {
                tick.give((entity, actor, has_pace, None), news, |turn| lend(data, turn));
            }
        }
        tick.end();
        *self.last_step = self.change_tick.this_run();
    }

    fn change_ticks(&self) -> (ChangeTick, ChangeTick) {
        (*self.last_step, self.change_tick.this_run())
    }

    /// Lists the sleepers that are off the stage, since no time may pass for them.
    fn note_absent_sleepers(&mut self) {
        let Some(Sleeping { time, alarm, .. }) = &self.clock.sleeping else { return };
        for archetype in self.archetypes.p0().iter().filter(|archetype| archetype.contains(*alarm)) {
            let entities = archetype.entities().iter().map(|each| each.id());
            let is_absent = |&entity: &Entity| !self.actors.contains(entity);
            if !(D::IS_ARCHETYPAL && F::IS_ARCHETYPAL)
                || entities.clone().take(1).any(|first| is_absent(&first))
            {
                self.outbox.set_aside.extend(entities.filter(is_absent).map(|entity| (entity, time.now())));
            }
        }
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
        #[cfg(feature = "live")]
        if walkon_live::__private::IS_ON
            && let (Some(linked), Some(probed)) = &self.live
        {
            probed.visit(&mut self.actors, &mut self.outbox.news, lend);
            if linked.is_paused {
                return None;
            }
            probed.advance(dt, if self.clock.is_real { real_time.elapsed() } else { time.elapsed() });
        }
        if dt.is_zero() {
            return None;
        }
        self.note_absent_sleepers();
        let outbox = &mut *self.outbox;
        // The inbox hears of a step only when its system has ended.
        let before = match outbox.first_new_event {
            Some(_) => std::mem::take(&mut outbox.progress),
            None => self.inbox.progress::<M>(),
        };
        outbox.first_new_event.get_or_insert(before.next);
        outbox.progress = Progress { next: self.inbox.end(), held: Vec::new() };
        for (number, (to, event)) in self.inbox.after(before) {
            let mut reached = 0;
            visit(&mut self.actors, to.as_ref().map(std::slice::from_ref).or(order), |(row, data)| {
                reached += 1;
                hear(row, event, &mut outbox.news, |turn| lend(data, turn));
            });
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

/// Shows `each` those of `entities` that match, or with `None` all that do.
#[inline(always)]
fn visit<'s, M: Playable, D: IterQueryData, F: QueryFilter>(
    actors: &mut Query<'_, 's, (Parts<M>, D), F>,
    entities: Option<&[Entity]>,
    mut each: impl for<'a> FnMut((Row<'a, M>, QueryItem<'a, 's, D>)),
) {
    let Some(entities) = entities else {
        return actors.iter_mut().for_each(each);
    };
    let mut rows = actors.iter_many_mut(entities);
    while let Some(row) = rows.fetch_next() {
        row.matched().into_iter().for_each(&mut each);
    }
}

/// Bevy 0.19 passes over the entities that do not match, and 0.20 gives an error for each.
trait Fetched<T> {
    fn matched(self) -> Option<T>;
}

impl<A, B> Fetched<(A, B)> for (A, B) {
    #[inline(always)]
    fn matched(self) -> Option<Self> {
        Some(self)
    }
}

impl<T, E> Fetched<T> for Result<T, E> {
    #[inline(always)]
    fn matched(self) -> Option<T> {
        self.ok()
    }
}

impl<M: Playable, D: IterQueryData, F: QueryFilter> fmt::Debug for Stage<'_, '_, M, D, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").finish_non_exhaustive()
    }
}
