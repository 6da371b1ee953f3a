use std::path::Path;
use std::time::{Duration, Instant};
use std::{cell::RefCell, fs};

use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, UntypedAssetLoadFailedEvent};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use bevy_walkon::{Tuned, prelude::*};
use walkon::prelude::*;

statechart! {
    chart Bow { let draw: Duration = 1s; state Drawing { after self.draw => Drawing; } }
}

variants! {
    npc Archer { params { arrows: u8 in 5..=20; } components { bow: Bow; } }
}

/// What the asset server has logged.
#[derive(Resource, Default)]
struct Failures(Vec<String>);

fn app(folder: &Path) -> App {
    let file_path = folder.to_str().unwrap().to_owned();
    let mut app = App::new();
    app.set_error_handler(|error, _| panic!("{error}"))
        .add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .add_plugins(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..Default::default() })
        .add_plugins(WalkonPlugin::<Archer>::default().tuned_by("archer.toml"))
        .add_plugins(WalkonPlugin::<Bow>::default().tuned_by("bow.toml"))
        .init_resource::<Failures>()
        .add_systems(
            Update,
            |mut failed: MessageReader<UntypedAssetLoadFailedEvent>, mut all: ResMut<Failures>| {
                all.0.extend(failed.read().map(|failed| failed.error.to_string()));
            },
        );
    app
}

/// Files load on other threads.
fn run_until(app: &mut App, is_done: impl Fn(&World) -> bool) {
    let start = Instant::now();
    while !is_done(app.world()) {
        assert!(start.elapsed() < Duration::from_secs(60), "{:?}", app.world().resource::<Failures>().0);
        app.update();
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn numbers(world: &World, archer: Entity) -> (u8, u64) {
    let archer = world.get::<Actor<Archer>>(archer).unwrap();
    (archer.params().arrows, archer.bow().data().draw.as_secs())
}

#[test]
fn saving_the_file_retunes_the_living_and_a_faulty_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("archer.toml", "\u{feff}[params]\r\narrows = 50\r\n");
    write("bow.toml", "[data]\ndraw = \"7s\"");
    let app = &mut app(folder.path());
    let early = app.world_mut().spawn(Actor::<Archer>::spawn(1, 0).unwrap()).id();
    let pooled = app.world_mut().spawn((Actor::<Archer>::spawn(1, 1).unwrap(), Disabled)).id();
    let bow = app.world_mut().spawn(Actor::new(Bow::new())).id();
    run_until(app, |world| {
        world.resource::<Tuned<Archer>>().is_loaded() && world.resource::<Tuned<Bow>>().is_loaded()
    });
    assert_eq!([early, pooled].map(|archer| numbers(app.world(), archer)), [(50, 1); 2]);
    assert_eq!(app.world().get::<Actor<Bow>>(bow).unwrap().data().draw, Duration::from_secs(7));

    write("archer.toml", "[params]\narrows = 60\n[components.bow]\ndraw = \"3s\"");
    run_until(app, |world| numbers(world, early) == (60, 3));

    write("archer.toml", "[params]\narows = 70");
    run_until(app, |world| !world.resource::<Failures>().0.is_empty());
    let failure = &app.world().resource::<Failures>().0[0];
    assert!(
        ["archer.toml", "line 2", "did you mean `arrows`"].iter().all(|part| failure.contains(part)),
        "{failure}"
    );
    let late = app.world_mut().commands().spawn_empty().insert_npc::<Archer>(1, 2).id();
    app.world_mut().flush();
    app.update();
    assert_eq!([early, pooled, late].map(|archer| numbers(app.world(), archer)), [(60, 3); 3]);

    write("archer.toml", "[params]\narrows = 80");
    run_until(app, |world| numbers(world, late).0 == 80);
}

#[test]
fn an_app_without_assets_is_told_so() {
    thread_local!(static ERRORS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });
    let mut app = App::new();
    app.set_error_handler(|error, _| {
        ERRORS.with_borrow_mut(|all| all.extend(error.to_string().lines().take(1).map(String::from)))
    })
    .edit_schedule(bevy_app::Startup, |startup| {
        _ = startup.set_executor(bevy_ecs::schedule::SingleThreadedExecutor::new())
    })
    .add_plugins((TimePlugin, WalkonPlugin::<Archer>::default().tuned_by("archer.toml")))
    .update();
    assert_eq!(
        ERRORS.take(),
        ["`archer.toml` is not loaded: add `AssetPlugin` before the `WalkonPlugin` that it tunes"]
    );
}
