//! Setting one type of machine up in an app.

use std::sync::{Mutex, PoisonError};
use std::{fmt, marker::PhantomData};

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use walkon::{StateId, Step};

use crate::leaving::{Leaving, dismiss, enable};
use crate::sets::{Phase, WalkonSystems};
use crate::stage::Clock;
use crate::time_check::TimeCheck;
use crate::{
    Emitted, Inbox, OffStage, Playable, SpawnFailed, Stage, StateChange, StepFailed, marker, pace, pool,
    sleep,
};

type Setup = Box<dyn FnOnce(&mut App, InternedScheduleLabel) + Send>;

/// Runs every [`Actor<M>`](crate::Actor), by default in `FixedUpdate`. It needs Bevy's `TimePlugin`.
///
/// ```
/// use bevy_app::{App, Update};
/// use bevy_ecs::prelude::*;
/// use bevy_walkon::prelude::*;
/// use walkon::prelude::*;
///
/// statechart! {
///     chart Beacon { state Dark { after 2s => Bright; } state Bright { after 1s => Dark; } }
/// }
///
/// #[derive(Component, Default)]
/// struct Shining;
///
/// App::new().add_plugins(
///     WalkonPlugin::<Beacon>::default().in_schedule(Update).mark::<Shining>(BeaconStateId::Bright),
/// );
/// ```
#[must_use]
pub struct WalkonPlugin<M> {
    schedule: InternedScheduleLabel,
    is_real_time: bool,
    /// `Plugin::build` has to move systems out through `&self`.
    setups: Mutex<Vec<Setup>>,
    machine: PhantomData<M>,
}

impl<M: Playable> WalkonPlugin<M> {
    /// For a machine with a context. `system` has a [`Stage<M>`](Stage), and steps it once.
    pub fn new<Marker>(system: impl IntoSystem<(), (), Marker>) -> Self {
        let system = IntoSystem::into_system(system);
        let setups = Mutex::default();
        let plugin =
            Self { schedule: FixedUpdate.intern(), is_real_time: false, setups, machine: PhantomData };
        plugin.and(|app, schedule| {
            app.add_systems(schedule, system.in_set(Phase::Step(WalkonSystems::of::<M>())));
        })
    }

    /// As `default`, and writes a [`StateChange`] for each state that is entered or exited.
    pub fn watched() -> Self
    where
        M: Step<()>,
    {
        Self::new(|mut stage: Stage<M>| stage.step(|(), turn| turn.play_watched(&mut ())))
    }

    /// Steps in `schedule`, by its `Time`: fixed in a fixed schedule, and virtual in any other.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), is_real_time: false, ..self }
    }

    /// Steps in `schedule` by real time, which is neither paused nor scaled: for menus. The schedule
    /// must be one that runs once a frame, such as `Update`.
    pub fn on_real_time(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), is_real_time: true, ..self }
    }

    /// Keeps the component `C` on each entity whose machine is in `state`, for `With<C>`, `Added<C>`
    /// and observers. Given for several states, `C` stands for any of them.
    pub fn mark<C: Component + Default>(self, state: impl StateId) -> Self {
        self.and(move |app, schedule| marker::register::<M, C>(app, schedule, state))
    }

    /// Frees a machine's places in the pools of the resource `R`, when its entity is despawned or its `Actor`
    /// is removed.
    ///
    /// `release` should call [`Pool::release_all`](walkon::Pool::release_all) on each pool, with the owner that it is
    /// given. That is `entity.to_bits()`, unless you use [`owned_by`](Self::owned_by).
    pub fn with_pools<R: Resource<Mutability = Mutable>>(self, release: fn(&mut R, u64)) -> Self {
        self.and(move |app, _| pool::register::<M, R>(app, release))
    }

    /// Makes [`with_pools`](Self::with_pools) read the owner's number from the component `C`. Use it if
    /// claims are saved, since an entity's id changes on loading.
    pub fn owned_by<C: Component>(self, owner: fn(&C) -> u64) -> Self {
        self.and(move |app, _| pool::set_owner::<M, C>(app, owner))
    }

    /// Speeds up large crowds by skipping each machine until its next timer or event, or until a polled guard
    /// holds.
    ///
    /// Machines behave the same. But timers that are read through `&Actor` may [lag](crate::Actor::lag), and
    /// an actor whose polled guards are all false is not marked as changed. Add the plugin before spawning
    /// any actor of this type.
    pub fn let_sleep(self) -> Self
    where
        M: Clone,
    {
        self.and(|app, _| {
            let sleeping = sleep::register::<M>(app);
            app.world_mut().resource_mut::<Clock<M>>().sleeping = Some(sleeping);
        })
    }

    /// Registers the actors, their paces and their queued events for reflection, so that Bevy saves them with
    /// the world. The machine and its events must derive `Clone`, `Reflect`, `Serialize` and `Deserialize`.
    #[cfg(feature = "reflect")]
    pub fn reflected<Marker>(self) -> Self
    where
        M: crate::reflect::Saved<Event: crate::reflect::SavedEvent<Marker>>,
    {
        self.and(|app, _| crate::reflect::register::<M, Marker>(app))
    }

    /// Keeps an [`Overview`](crate::Overview) beside each actor, for an entity inspector to show.
    #[cfg(feature = "reflect")]
    pub fn with_overview(self) -> Self
    where
        M: bevy_reflect::TypePath,
    {
        self.and(|app, _| crate::overview::register::<M>(app))
    }

    /// Loads the tuning file at `path` as an asset, into [`Tuned<M>`](crate::Tuned). Whenever it has been loaded or
    /// reloaded, every living actor is retuned. Add the plugin after Bevy's `AssetPlugin`.
    #[cfg(feature = "assets")]
    pub fn tuned_by(self, path: impl Into<bevy_asset::AssetPath<'static>>) -> Self {
        let path = path.into();
        self.and(|app, _| crate::tuning::register::<M>(app, path))
    }

    fn and(mut self, setup: impl FnOnce(&mut App, InternedScheduleLabel) + Send + 'static) -> Self {
        self.setups.get_mut().unwrap_or_else(PoisonError::into_inner).push(Box::new(setup));
        self
    }
}

/// For a machine that needs no context.
impl<M: Playable + Step<()>> Default for WalkonPlugin<M> {
    fn default() -> Self {
        Self::new(|mut stage: Stage<M>| stage.step(|(), turn| turn.play(&mut ())))
    }
}

impl<M: Playable> Plugin for WalkonPlugin<M> {
    fn build(&self, app: &mut App) {
        let own = WalkonSystems::of::<M>();
        Inbox::<M::Event>::subscribe::<M>(app.world_mut());
        TimeCheck::register(app);
        app.insert_resource(Clock::<M> { is_real: self.is_real_time, sleeping: None })
            .init_resource::<Leaving<M>>()
            .add_message::<Emitted<M::Event>>()
            .add_message::<StateChange>()
            .add_message::<StepFailed>()
            .add_message::<SpawnFailed>()
            .add_message::<OffStage>()
            .configure_sets(self.schedule, own.in_set(WalkonSystems::ALL))
            .configure_sets(self.schedule, (Phase::Step(own), Phase::Settle(own)).chain().in_set(own))
            .add_systems(
                self.schedule,
                (pace::follow::<M>, enable::<M>).chain_ignore_deferred().in_set(own).before(Phase::Step(own)),
            )
            .add_systems(self.schedule, dismiss::<M>.in_set(Phase::Settle(own)));
        for setup in self.setups.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            setup(app, self.schedule);
        }
    }
}

impl<M> fmt::Debug for WalkonPlugin<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WalkonPlugin").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
