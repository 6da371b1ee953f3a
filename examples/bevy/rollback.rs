//! Wolves and sheep under bevy_ggrs. Its sync test rolls back seven frames in every frame, plays them again, and
//! compares the checksums.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use bevy::ecs::entity::MapEntities;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_ggrs::{
    LoadWorld, LoadWorldSystems, LocalInputs, RollbackEntityMap, RollbackFrameCount, prelude::*,
};
use bevy_walkon::{Inbox, prelude::*};
use walkon::prelude::*;

const FRAMES: i32 = 1_000;

type Config = GgrsConfig<bool>;

#[derive(Clone, Debug, Reflect)]
enum Event {
    Horn,
    Bitten,
    Bleat(Entity),
}

/// Entity ids differ between peers and after a rollback, so order and checksums go by this number.
#[derive(Component, Clone, Copy, Hash)]
struct Number(u64);

#[derive(Resource, Clone, Copy, Default, Hash)]
struct Tally {
    born: u64,
    eaten: u64,
    /// The sum over the frames of how many wolves were stalking, which shows whether markers roll back.
    stalking: usize,
}

#[derive(Component, Default)]
struct Stalking;

#[derive(Component, Default)]
struct Cowering;

struct Cx<'w, 's> {
    me: Entity,
    commands: Commands<'w, 's>,
}

statechart! {
    #[derive(Clone, Reflect)]
    chart Sheep {
        context cx: Cx<'_, '_>;
        events Event;
        state Grazing {
            every 200ms..900ms => { cx.commands.broadcast(Event::Bleat(cx.me)); }
            on Bitten => Dying;
        }
        state Dying {
            after 50ms => Dead { cx.commands.entity(cx.me).stop_and_despawn::<Sheep>(); emit!(Bitten); }
        }
        state Dead {}
    }

    #[derive(Clone, Reflect)]
    chart Wolf {
        context cx: Cx<'_, '_>;
        events Event;
        state Free {
            resume Back;
            on Horn => Cowering;
            state Listening { on Bleat(sheep) if chance!(0.3) => Stalking(*sheep); }
            state Stalking(prey: Entity) {
                after 100ms..600ms => Listening { cx.commands.dispatch(self.prey, Event::Bitten); }
            }
        }
        state Cowering { defer latest Bleat(_); after 300ms => Back; }
    }
}

fn step<M>(mut stage: Stage<M, &Number>, mut commands: Commands)
where
    M: bevy_walkon::Playable + for<'w, 's> Step<Cx<'w, 's>>,
{
    stage.step_by_key(
        |number| number.0,
        |_, turn| {
            let me = turn.entity();
            turn.play(&mut Cx { me, commands: commands.reborrow() })
        },
    );
}

fn before_step(
    inputs: Res<PlayerInputs<Config>>,
    frame: Res<RollbackFrameCount>,
    stalking: Query<(), With<Stalking>>,
    mut tally: ResMut<Tally>,
    mut commands: Commands,
) {
    tally.stalking += stalking.count();
    if inputs[0].0 {
        commands.broadcast(Event::Horn);
    }
    if frame.0 % 10 == 0 {
        tally.born += 1;
        commands.spawn((Rollback, Number(tally.born), Actor::new(Sheep::new().seeded(tally.born))));
    }
}

/// Messages are not rolled back, so they are read to the end in the frame that wrote them.
fn after_step(mut emitted: MessageReader<Emitted<Event>>, mut tally: ResMut<Tally>) {
    tally.eaten += emitted.read().count() as u64;
}

/// `update_component_with_map_entities` would pass over an entity that the rollback has itself spawned again.
fn map_wolves(mut wolves: Query<&mut Actor<Wolf>>, map: Res<RollbackEntityMap>) {
    wolves.iter_mut().for_each(|mut wolf| wolf.map_entities(&mut &*map));
}

fn checksum<M: bevy_walkon::Playable>(actor: &Actor<M>) -> u64 {
    let mut hasher = bevy_ggrs::checksum_hasher();
    actor.for_each_active(|state| state.name().hash(&mut hasher));
    actor.next_deadline().hash(&mut hasher);
    hasher.finish()
}

#[derive(Resource, Default)]
struct Mismatches(usize);

fn app(check_distance: usize) -> Result<App> {
    let session = SessionBuilder::<Config>::new().with_num_players(1)?.with_check_distance(check_distance);
    let wolves = WalkonPlugin::<Wolf>::new(step::<Wolf>).in_schedule(GgrsSchedule).let_sleep();
    let (wolf_set, sheep_set) = (WalkonSystems::of::<Wolf>(), WalkonSystems::of::<Sheep>());

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default()))
        .add_plugins(wolves.mark::<Stalking>(WolfStateId::Stalking).mark::<Cowering>(WolfStateId::Cowering))
        .add_plugins(WalkonPlugin::<Sheep>::new(step::<Sheep>).in_schedule(GgrsSchedule))
        // ggrs refuses systems whose order is left open.
        .configure_sets(GgrsSchedule, (wolf_set, sheep_set).chain())
        .add_systems(
            GgrsSchedule,
            (before_step.before(WalkonSystems::ALL), after_step.after(WalkonSystems::ALL)),
        )
        // Markers need no rollback, since they follow their machines.
        .rollback_component_with_clone::<Actor<Wolf>>()
        .rollback_component_with_clone::<Actor<Sheep>>()
        .rollback_component_with_copy::<Pace>()
        .rollback_resource_with_clone::<Inbox<Event>>()
        .update_resource_with_map_entities::<Inbox<Event>>()
        .add_systems(LoadWorld, map_wolves.in_set(LoadWorldSystems::Mapping))
        .rollback_component_with_copy::<Number>()
        .rollback_resource_with_copy::<Tally>()
        .checksum_component(checksum::<Wolf>)
        .checksum_component(checksum::<Sheep>)
        .checksum_resource_with_hash::<Tally>()
        .add_systems(ReadInputs, |frame: Res<RollbackFrameCount>, mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Config>([(0, frame.0 % 97 == 96)].into()));
        })
        .add_observer(|_: On<SyncTestMismatch>, mut mismatches: ResMut<Mismatches>| mismatches.0 += 1)
        .init_resource::<Mismatches>()
        .init_resource::<Tally>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(1_000_000_000 / 60)))
        .insert_resource(Session::SyncTest(
            session.add_player(PlayerType::Local, 0)?.start_synctest_session()?,
        ));

    for number in 0..4 {
        let wolf = Actor::new(Wolf::new().seeded(number)).with_pacer(walkon::Pacer::new(number as u32));
        app.world_mut().spawn((Rollback, Number(number), wolf, Pace::FULL.scaled(number as u32 + 2, 4)));
    }
    Ok(app)
}

fn play(mut app: App) -> Result<Tally> {
    while app.world().resource::<RollbackFrameCount>().0 < FRAMES {
        app.update();
        if app.world().resource::<Mismatches>().0 > 0 {
            return Err(
                format!("a mismatch in frame {}", app.world().resource::<RollbackFrameCount>().0).into()
            );
        }
    }
    Ok(*app.world().resource())
}

fn main() -> Result {
    let Tally { born, eaten, .. } = play(app(7)?)?;
    println!("{FRAMES} frames with no mismatch: {born} sheep were born, and {eaten} eaten");
    Ok(())
}

#[test]
fn the_game_ends_the_same_with_rollbacks_and_without() {
    let [with, without] = [7, 0].map(|distance| play(app(distance).unwrap()).unwrap());
    assert_eq!((with.born, with.eaten, with.stalking), (without.born, without.eaten, without.stalking));
    assert!(with.eaten > 50, "{}", with.eaten);
}

#[test]
fn the_sync_test_finds_what_is_not_rolled_back() {
    let mut app = app(7).unwrap();
    let forgetful = |mut wolves: Query<&mut Actor<Wolf>>, mut calls: Local<u64>| {
        *calls += 1;
        wolves.iter_mut().for_each(|mut wolf| wolf.seed(*calls));
    };
    app.add_systems(GgrsSchedule, forgetful.before(before_step));
    assert!(play(app).is_err());
}
