use std::time::Duration;

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_walkon::prelude::*;
use walkon::prelude::*;

use crate::support::{Event, Event::*, Game, Parrot};

statechart! {
    chart Stopwatch {
        let ticks: Vec<u128>;
        during(dt) { self.ticks.push(dt.as_millis()); }
    }
}

/// The ticks of a frame of 250 ms, a paused one, and one of 100 ms at double speed.
fn ticks(plugin: WalkonPlugin<Stopwatch>) -> Vec<u128> {
    let mut game = Game::new(plugin);
    let watch = game.spawn(Actor::new(Stopwatch::new()));
    game.frame(250).clock().pause();
    game.frame(500).clock().unpause();
    game.clock().set_relative_speed(2.0);
    game.frame(100).world().get::<Actor<Stopwatch>>(watch).unwrap().data().ticks.clone()
}

#[test]
fn fixed_and_virtual_time_pause_and_scale_and_real_time_does_not() {
    assert_eq!(ticks(WalkonPlugin::default()), [100, 100, 100, 100]);
    assert_eq!(ticks(WalkonPlugin::default().in_schedule(Update)), [250, 200]);
    assert_eq!(ticks(WalkonPlugin::default().on_real_time(Update)), [250, 500, 100]);
}

#[test]
fn an_event_arrives_once_however_many_fixed_steps_a_frame_has() {
    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    let parrot = game.parrot();
    game.world().dispatch(parrot, Say(1));
    for _ in 0..9 {
        assert_eq!(game.frame(10).emitted(), []);
    }
    game.world().broadcast(Say(2));
    assert_eq!(game.frame(2010).emitted(), [Said(1), Said(2), Beat, Beat].map(|event| (parrot, event)));
    assert_eq!(game.frame(10).frame(300).emitted(), []);
}

#[test]
fn events_wait_out_a_pause() {
    for plugin in [WalkonPlugin::<Parrot>::default(), WalkonPlugin::default().in_schedule(Update)] {
        let mut game = Game::new(plugin);
        let parrot = game.parrot();
        game.frame(900).clock().pause();
        for word in 0..5 {
            game.world().dispatch(parrot, Say(word));
            assert_eq!(game.frame(1000).emitted(), []);
        }
        game.clock().unpause();
        let expected = [Said(0), Said(1), Said(2), Said(3), Said(4), Beat];
        assert_eq!(game.frame(100).emitted(), expected.map(|event| (parrot, event)));
    }
}

#[test]
fn a_machine_that_only_counts_down_is_not_changed() {
    #[derive(Resource, Default)]
    struct Changes(Vec<usize>);

    let mut game = Game::new(WalkonPlugin::<Parrot>::default());
    game.0.init_resource::<Changes>().add_systems(
        Update,
        |changed: Query<(), Changed<Actor<Parrot>>>, mut changes: ResMut<Changes>| {
            changes.0.push(changed.count());
        },
    );
    let parrot = game.parrot();
    game.frame(300).frame(300).world().broadcast(Event::Bye);
    game.frame(300).frame(300).frame(300).world().broadcast(Say(1));
    game.frame(300);
    // It starts, waits, ignores an event, beats, waits, and answers.
    assert_eq!(game.world().resource::<Changes>().0, [1, 0, 0, 1, 0, 1]);
    let left = game.world().get::<Actor<Parrot>>(parrot).unwrap().next_deadline();
    assert_eq!(left, Some(Duration::from_millis(200)));
}
