use std::cell::RefCell;
use std::time::Duration;

use bevy_app::{App, FixedUpdate, Last, Plugins, PostStartup, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use bevy_walkon::prelude::*;
use walkon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Say(u32),
    Said(u32),
    Beat,
    Bye,
}

statechart! {
    pub chart Parrot {
        events Event;
        state Perched {
            on Say(word) => { emit!(Said(*word)); }
            every 1s => { emit!(Beat); }
            exit { emit!(Bye); }
        }
    }
}

#[derive(Resource)]
struct Log<T: Message>(Vec<T>);

thread_local! {
    static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// An app whose fixed step is 100 ms.
pub struct Game(pub App);

impl Game {
    /// With no plugin, not even for time.
    pub fn bare() -> Self {
        let mut app = App::new();
        app.set_error_handler(|error, _| {
            let text = error.to_string().lines().next().unwrap().to_owned();
            ERRORS.with_borrow_mut(|errors| errors.push(format!("{:?}: {text}", error.severity())));
        });
        // Errors are collected by thread.
        for schedule in [PostStartup.intern(), FixedUpdate.intern(), Update.intern()] {
            app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        }
        Self(app)
    }

    pub fn new<Marker>(plugins: impl Plugins<Marker>) -> Self {
        let mut game = Self::bare();
        game.0.add_plugins(TimePlugin).add_plugins(plugins);
        game.0.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(100)));
        game.clock().set_max_delta(Duration::MAX);
        game.log::<Emitted<Event>>()
            .log::<StateChange>()
            .log::<StepFailed>()
            .log::<SpawnFailed>()
            .log::<OffStage>();
        game.frame(0);
        game
    }

    fn log<T: Message + Clone>(&mut self) -> &mut Self {
        self.0.add_message::<T>().insert_resource(Log::<T>(Vec::new()));
        self.0.add_systems(Last, |mut messages: MessageReader<T>, mut log: ResMut<Log<T>>| {
            log.0.extend(messages.read().cloned());
        });
        self
    }

    pub fn frame(&mut self, milliseconds: u64) -> &mut Self {
        let dt = Duration::from_millis(milliseconds);
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(dt)).update();
        self
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn clock(&mut self) -> Mut<'_, Time<Virtual>> {
        self.world().resource_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn parrot(&mut self) -> Entity {
        self.spawn(Actor::new(Parrot::new()))
    }

    pub fn command(&mut self, entity: Entity, command: impl FnOnce(&mut EntityCommands)) {
        command(&mut self.world().commands().entity(entity));
        self.world().flush();
    }

    pub fn has<C: Component>(&mut self, entity: Entity) -> bool {
        self.world().get::<C>(entity).is_some()
    }

    /// The messages since the last call.
    pub fn take<T: Message>(&mut self) -> Vec<T> {
        std::mem::take(&mut self.world().resource_mut::<Log<T>>().0)
    }

    pub fn emitted(&mut self) -> Vec<(Entity, Event)> {
        self.take::<Emitted<Event>>().into_iter().map(|emitted| (emitted.sender, emitted.event)).collect()
    }

    /// What Bevy's error handler has been told since the last call.
    pub fn errors(&mut self) -> Vec<String> {
        ERRORS.take()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let errors = self.errors();
        assert!(errors.is_empty() || std::thread::panicking(), "unexpected errors: {errors:?}");
    }
}
