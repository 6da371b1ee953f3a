//! The link to the workbench.

use std::any::type_name;
use std::fmt::{self, Debug};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bevy_app::{App, First, Last, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy_ecs::system::ScheduleSystem;
use bevy_time::{Time, TimeSystems, Virtual};
use serde::{Serialize, de::DeserializeOwned};
use walkon::{Step, Tuning};
use walkon_live::__private::{IS_ON, Members};
use walkon_live::{Link, Probe};

use crate::outbox::News;
use crate::tick::{Parts, hear};
use crate::turn::Cue;
use crate::{Actor, Playable, Played, Stage, Turn};

type Setting<M> = Box<dyn FnOnce(Probe<M>) -> Probe<M> + Send>;

/// Shows every [`Actor<M>`] to the workbench, `cargo walkon open`. In a release build it does nothing.
///
/// Add it beside the [`WalkonPlugin`](crate::WalkonPlugin) of the same machine. `docs/live.md` is the manual.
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
///         state Lit { when fuel.0 == 0 => Out; }
///         state Out {}
///     }
/// }
///
/// fn burn(mut torches: Stage<Torch, &mut Fuel>) {
///     torches.step(|mut fuel, turn| turn.play(&mut fuel));
/// }
///
/// bevy_app::App::new().add_plugins((WalkonPlugin::<Torch>::new(burn), LivePlugin::<Torch>::new(burn)));
/// ```
#[must_use]
pub struct LivePlugin<M: Playable> {
    file: Option<PathBuf>,
    /// `Plugin::build` has to move these out through `&self`.
    parts: Mutex<(Option<ScheduleSystem>, Vec<Setting<M>>)>,
}

/// Insert this on an actor's entity to have the workbench watch it, as when the player clicks on it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Picked;

impl<M: Playable> LivePlugin<M> {
    /// For a machine with a context. Pass the same `system` as to `WalkonPlugin::new`.
    ///
    /// While the workbench has paused the game, this plugin runs `system` to borrow the watched NPC's
    /// context. Its [`Stage`] then ticks nothing.
    pub fn new<Marker>(system: impl IntoSystem<(), (), Marker>) -> Self {
        let system = IS_ON.then(|| Box::new(IntoSystem::into_system(system)) as ScheduleSystem);
        Self { file: None, parts: Mutex::new((system, Vec::new())) }
    }

    /// Lets the workbench edit the watched NPC's data, and find NPCs by their parameters.
    pub fn with_data(self) -> Self
    where
        M: Serialize + DeserializeOwned,
    {
        self.and(Probe::with_data)
    }

    /// Lets the workbench send events to the watched NPC.
    pub fn with_events(self) -> Self
    where
        M::Event: DeserializeOwned,
    {
        self.and(Probe::with_events)
    }

    /// Tells the workbench which tuning the actors are spawned with. It then shows those numbers instead of
    /// the declared ones.
    pub fn with_tuning(self, tuning: &Tuning<M>) -> Self {
        let tuning = tuning.clone();
        self.and(move |probe| probe.with_tuning(&tuning))
    }

    /// Reads the workbench's address from `file`. The workbench writes it to `walkon/live.json` in the
    /// project's target folder. All `LivePlugin`s of an app share one connection, so call this on the first.
    pub fn at(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    fn and(mut self, setting: impl FnOnce(Probe<M>) -> Probe<M> + Send + 'static) -> Self {
        if IS_ON {
            self.parts.get_mut().unwrap_or_else(PoisonError::into_inner).1.push(Box::new(setting));
        }
        self
    }
}

/// For a machine that needs no context.
impl<M: Playable + Step<()>> Default for LivePlugin<M> {
    fn default() -> Self {
        Self::new(|mut stage: Stage<M>| stage.step(|(), turn| turn.play(&mut ())))
    }
}

impl<M: Playable<Event: Debug>> Plugin for LivePlugin<M> {
    fn build(&self, app: &mut App) {
        if !IS_ON {
            return;
        }
        let (Some(system), settings) =
            std::mem::take(&mut *self.parts.lock().unwrap_or_else(PoisonError::into_inner))
        else {
            return;
        };
        if !app.world().contains_resource::<Linked>() {
            let link = self.file.as_ref().map_or_else(Link::new, Link::at);
            app.insert_resource(Linked { link, is_paused: false, has_stopped_time: false })
                .add_systems(First, listen.before(TimeSystems));
        }
        let name = type_name::<M>().split('<').next().and_then(|path| path.rsplit("::").next());
        let probe = app.world().resource::<Linked>().link.probe(name.unwrap_or_default());
        let is_needed =
            |linked: Res<Linked>, probed: Res<Probed<M>>| linked.is_paused && probed.0.__visited().is_some();
        app.insert_resource(Probed(settings.into_iter().fold(probe, |probe, setting| setting(probe))))
            .add_systems(Last, (serve::<M>, system.run_if(is_needed)).chain());
    }
}

impl<M: Playable> Debug for LivePlugin<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LivePlugin").field("file", &self.file).finish_non_exhaustive()
    }
}

#[derive(Resource)]
pub(crate) struct Linked {
    link: Link,
    /// It changes only between frames, so that machines of every type take the same steps.
    pub(crate) is_paused: bool,
    /// A pause that the game has made is left to the game.
    has_stopped_time: bool,
}

fn listen(mut linked: ResMut<Linked>, time: Option<ResMut<Time<Virtual>>>) {
    linked.is_paused = !linked.link.__listen();
    let Some(mut time) = time else { return };
    if linked.is_paused && !time.is_paused() {
        time.pause();
        linked.has_stopped_time = true;
    } else if !linked.is_paused && std::mem::take(&mut linked.has_stopped_time) {
        time.unpause();
    }
}

#[derive(Resource)]
pub(crate) struct Probed<M: Playable>(Probe<M>);

impl<M: Playable> Probed<M> {
    /// Begins a stage's step: has its turns report to the probe, and lends the watched NPC's context if need be.
    pub(crate) fn visit<'s, D: IterQueryData, F: QueryFilter>(
        &self,
        actors: &mut Query<'_, 's, (Parts<M>, D), F>,
        news: &mut News<M>,
        lend: &mut impl FnMut(QueryItem<'_, 's, D>, Turn<'_, M>) -> Played,
    ) {
        news.probe = self.0.clone();
        let Some(entity) = self.0.__visited().and_then(Entity::try_from_bits) else { return };
        while let Ok((row, data)) = actors.get_mut(entity) {
            let Some(event) = self.0.__next_event() else {
                lend(data, Turn { entity, actor: row.1, cue: Cue::Look, news });
                return;
            };
            hear(row, &event, news, |turn| lend(data, turn));
        }
    }

    pub(crate) fn advance(&self, dt: Duration, now: Duration) {
        if !dt.is_zero() {
            self.0.__advance(now.saturating_sub(dt), now);
        }
    }
}

fn serve<M: Playable>(
    probed: Res<Probed<M>>,
    actors: Query<(Entity, &'static mut Actor<M>)>,
    picked: Query<Entity, Changed<Picked>>,
) {
    picked
        .iter()
        .filter(|&entity| actors.contains(entity))
        .for_each(|entity| probed.0.__pick(entity.to_bits()));
    probed.0.__serve(&mut Actors(actors));
}

struct Actors<'w, 's, M: Playable>(Query<'w, 's, (Entity, &'static mut Actor<M>)>);

impl<M: Playable> Members<M> for Actors<'_, '_, M> {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn for_each(&self, mut visit: impl FnMut(u64, &M)) {
        self.0.iter().for_each(|(entity, actor)| visit(entity.to_bits(), actor));
    }

    fn contains(&self, id: u64) -> bool {
        Entity::try_from_bits(id).is_some_and(|entity| self.0.contains(entity))
    }

    fn change<R>(&mut self, id: u64, change: impl FnOnce(&mut M) -> R) -> Option<R> {
        let (_, mut actor) = self.0.get_mut(Entity::try_from_bits(id)?).ok()?;
        Some(change(&mut actor))
    }

    fn label(id: u64) -> String {
        Entity::try_from_bits(id).map_or_else(|| id.to_string(), |entity| entity.to_string())
    }
}
