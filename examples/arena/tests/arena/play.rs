//! The charts behind the window, without the window.

use std::time::Duration;

use arena::ai::{self, Tank, TankVariant, default_tank};
use arena::game::{Driver, Match};
use arena::play::Event::{self, *};
use arena::play::Key::{self, *};
use arena::play::{Player, Screen, ScreenStateId, Session};
use arena::world::{Controls, Map, rules::TICK};
use walkon::prelude::*;

/// The controls after each event.
fn controls_after(events: &[Event]) -> Vec<Controls> {
    let (mut player, mut controls) = (Player::spawn(0, 0).unwrap(), Controls::default());
    let after = |event| {
        player.dispatch(&mut controls, event).unwrap();
        controls
    };
    events.iter().map(after).collect()
}

#[test]
fn opposed_keys_cancel_and_the_one_left_down_takes_over() {
    type Only = fn(f32) -> Controls;
    let pairs: [(Key, Key, Only); 3] = [
        (Back, Forward, |throttle| Controls { throttle, ..Controls::default() }),
        (HullLeft, HullRight, |hull_turn| Controls { hull_turn, ..Controls::default() }),
        (TurretLeft, TurretRight, |turret_turn| Controls { turret_turn, ..Controls::default() }),
    ];
    for (less, more, only) in pairs {
        let (events, values): (Vec<_>, Vec<_>) = [
            (Released(less), 0.0),
            (Pressed(more), 1.0),
            (Pressed(more), 1.0),
            (Pressed(less), 0.0),
            (Released(more), -1.0),
            (Pressed(more), 0.0),
            (Released(less), 1.0),
            (Released(more), 0.0),
            (Pressed(less), -1.0),
            (Released(less), 0.0),
        ]
        .into_iter()
        .map(|(event, value)| (event, only(value)))
        .unzip();
        assert_eq!(controls_after(&events), values);
    }
}

#[test]
fn a_tap_fires_for_one_tick_and_a_held_key_until_it_comes_up() {
    let fire = |events: &[Event]| controls_after(events).iter().map(|it| it.fire).collect::<Vec<_>>();
    assert_eq!(fire(&[Pressed(Fire), Released(Fire), Advance]), [true, true, false]);
    assert_eq!(fire(&[Pressed(Fire), Advance, Advance, Released(Fire)]), [true, true, true, false]);
    assert_eq!(fire(&[Pressed(Fire), Released(Fire), Pressed(Fire), Advance]), [true; 4]);
}

#[test]
fn losing_the_focus_lets_go_of_every_key() {
    let controls = controls_after(&[
        Pressed(Forward),
        Pressed(HullLeft),
        Pressed(TurretRight),
        Pressed(Fire),
        FocusLost,
    ]);
    assert_eq!(controls[3], Controls { throttle: 1.0, hull_turn: -1.0, turret_turn: 1.0, fire: true });
    assert_eq!(controls[4], Controls::default());
}

#[test]
fn the_screen_paces_pauses_and_resumes_at_its_old_speed() {
    // After each event: the state, and how many ticks of the match four ticks of real time bring.
    let script = [
        (Pressed(OneTick), "Normal", 4),
        (Pressed(Slower), "Slow", 1),
        (Pressed(Slower), "Slow", 1),
        (Pressed(Faster), "Normal", 4),
        (Pressed(Faster), "Fast", 16),
        (Pressed(Pause), "Paused", 0),
        (Released(Pause), "Paused", 0),
        (Pressed(OneTick), "Paused", 1),
        (Pressed(Pause), "Fast", 16),
        (FocusLost, "Paused", 0),
        (MatchOver, "Over", 0),
        (Pressed(Pause), "Over", 0),
        (Pressed(Replay), "Fast", 16),
        (Pressed(Slower), "Normal", 4),
        (Pressed(Next), "Normal", 4),
        (Pressed(Quit), "Closed", 0),
    ];
    let mut screen = Screen::new();
    let trace = script.map(|(event, ..)| {
        let mut emitted = Vec::new();
        screen.dispatch_with(&mut (), &event, &mut emitted).unwrap();
        screen.tick_with(&mut (), TICK * 4, &mut emitted).unwrap();
        let ticks = emitted.iter().filter(|&&event| event == Advance).count();
        (event, screen.active().last().unwrap().name(), ticks)
    });
    assert_eq!(trace, script);
}

fn session(drivers: impl Fn(u64) -> Vec<Driver> + 'static) -> Session {
    Session::new(1, move |seed| Ok(Match::new(Map::generate(seed), drivers(seed))?)).unwrap()
}

#[test]
fn a_watched_match_is_the_one_that_runs_without_a_window() {
    let drivers = |seed| vec![default_tank(seed, 0).into(), Driver::random(seed)];
    let mut session = session(drivers);
    session.handle(Pressed(Faster)).unwrap();
    while !session.screen().is_in(ScreenStateId::Over) {
        session.pass(Duration::from_millis(95)).unwrap();
    }
    let mut unwatched = Match::new(Map::generate(1), drivers(1)).unwrap();
    unwatched.run().unwrap();
    assert_eq!(session.world(), unwatched.world());

    for (key, seed) in [(Replay, 1), (Next, 2)] {
        session.handle(Pressed(key)).unwrap();
        assert_eq!((session.seed(), session.world().ticks()), (seed, 0));
        assert_eq!(*session.world().map(), Map::generate(seed));
    }
}

#[test]
fn the_keys_drive_tank_0_and_show_in_its_panel() {
    let mut session = session(|_| vec![Driver::Manual; 3]);
    session.pass(TICK).unwrap();
    for event in [Pressed(Forward), Pressed(HullLeft), Pressed(HullRight), Pressed(Fire), Released(Fire)] {
        session.handle(event).unwrap();
    }
    let rows = session.readouts()[0].rows.iter().map(|row| (row.component, row.states[0], row.changed));
    let expected = [
        ("throttle", "Positive", Some(1)),
        ("hull", "Both", Some(1)),
        ("turret", "Neither", None),
        ("trigger", "Tapped", Some(1)),
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);

    session.pass(Duration::from_secs(2)).unwrap();
    let deeds = session.world().tanks().iter().map(|tank| (tank.stats.shots, tank.stats.distance > 0.0));
    assert_eq!(deeds.collect::<Vec<_>>(), [(1, true), (0, false), (0, false)]);

    let pages = [(); 3].map(|()| {
        session.handle(Pressed(Panels)).unwrap();
        session.shown_tanks()
    });
    assert_eq!(pages, [[1, 2], [2, 0], [0, 1]]);
}

#[test]
fn a_readout_has_the_eight_layers_and_shows_a_missing_radar() {
    let handicapped = |seed| Tank::spawn_as(TankVariant::TunnelVision, seed, 0).unwrap().into();
    let mut session = session(move |seed| vec![handicapped(seed), Driver::Manual]);
    session.pass(TICK).unwrap();
    let readout = &session.readouts()[0];
    let mut layers: Vec<_> = readout.rows.iter().map(|row| row.layer).collect();
    layers.dedup();
    assert_eq!(
        layers.join(" "),
        "sensors analysers memorisers strategy tactics executors coordinators actuators"
    );
    assert_eq!(
        (readout.headline, readout.has_hull_radar, readout.has_turret_radar),
        ("Exploring", false, true)
    );
    assert!(readout.rows.iter().any(|row| row.component == "hull_radar" && row.states.is_empty()));
}

#[test]
fn the_path_on_screen_leads_to_the_waypoint_that_the_tank_steers_for() {
    let drivers = |seed| vec![default_tank(seed, 0).into(), default_tank(seed, 1).into()];
    let (mut session, mut twin) = (session(drivers), Match::new(Map::generate(1), drivers(1)).unwrap());
    let mut longest = 0;
    while !twin.is_over() {
        let mut said = [Vec::new()];
        twin.step_with(&mut said).unwrap();
        session.pass(TICK).unwrap();
        let path = &session.plans()[0].path;
        let last_order = said[0].iter().rev().find_map(|event| match event {
            ai::Event::NewWaypoint(waypoint) => Some(Some(waypoint)),
            ai::Event::Halt => Some(None),
            _ => None,
        });
        assert_eq!(last_order.unwrap_or(path.first()), path.first(), "tick {}", twin.world().ticks());
        longest = longest.max(path.len());
    }
    assert!(longest > 1);
}
