//! Each layer of the AI at work, in scenes where the enemy does only what the test says.

use arena::ai::coordinators::Stabiliser;
use arena::ai::executors::HullSteering;
use arena::ai::tactics::Pathfinder;
use arena::ai::{Event, Tank, default_genes};
use arena::game::{Driver, Match};
use arena::world::{Map, Station, StationKind, Tile, Vec2, Vehicle, World, angle, rules};
use walkon::Gene;
use walkon::prelude::*;
use walkon::trace::{Note, Watch};

const HOME: Vec2 = Vec2::new(8.5, 10.5);
/// A walled-off corner, for an enemy that is out of the scene.
const HIDEOUT: Vec2 = Vec2::new(30.5, 1.5);

/// One AI tank at [`HOME`] that faces along +x, and an enemy in the [`HIDEOUT`].
struct Scene {
    game: Match,
    /// The leaf states entered and the events emitted, each after its component's or event's name.
    log: Vec<(String, String)>,
}

impl Scene {
    /// The default tank, but with each of `choices`: a component, or a chart edit.
    fn new(mut map: Map, choices: &[&str]) -> Self {
        let mut genes = default_genes(1, 0);
        for choice in choices {
            let slot = &choice[..=choice.find('.').unwrap()];
            for rival in Tank::GENES.iter().filter(|gene| gene.name().starts_with(slot)) {
                *genes.get_mut(rival.name()).unwrap() =
                    if rival.name() == *choice { Gene::MIN } else { Gene::MAX };
            }
        }
        map.walls.fill(Tile::new(29, 1), Tile::new(29, 2));
        map.walls.fill(Tile::new(29, 2), Tile::new(30, 2));
        map.starts[..2].copy_from_slice(&[HOME, HIDEOUT]);
        let mut game =
            Match::new(map, vec![Tank::from_genes(&genes).unwrap().into(), Driver::Manual]).unwrap();
        game.tanks_mut()[0].heading = 0.0;
        let mut scene = Self { game, log: Vec::new() };
        scene.step();
        scene.log.clear();
        scene
    }

    fn tank(&mut self) -> &mut Vehicle {
        &mut self.game.tanks_mut()[0]
    }

    fn enemy(&mut self) -> &mut Vehicle {
        &mut self.game.tanks_mut()[1]
    }

    fn step(&mut self) {
        let record = |note: Note<'_, Event>| match note {
            Note::Entered(state) if state.is_leaf() => {
                self.log.push((state.slot().unwrap().to_owned(), state.to_string()));
            }
            Note::Emitted { event, .. } => {
                let name = format!("{event:?}").split('(').next().unwrap().to_owned();
                let line = match event {
                    Event::NewDestination(at) | Event::NewWaypoint(at) | Event::EnemyUnsure(at) => {
                        format!("{name}({:.1}, {:.1})", at.x, at.y)
                    }
                    Event::Visit(kind) => format!("Visit({kind:?})"),
                    _ => name.clone(),
                };
                self.log.push((name, line));
            }
            _ => {}
        };
        self.game.step_with(&mut [Watch::new(&mut (), record)]).unwrap();
    }

    fn play(&mut self, seconds: u32) {
        (0..seconds * rules::TICKS_PER_SECOND).for_each(|_| self.step());
    }

    /// Plays to the end of the next tick that logs `line`.
    #[track_caller]
    fn until(&mut self, line: &str) {
        let start = self.log.len();
        while !self.log[start..].iter().any(|(_, logged)| logged == line) {
            assert!(!self.game.is_over(), "the match ended without {line}");
            self.step();
        }
    }

    /// Takes all that the log has about these components and events.
    fn trace(&mut self, about: &str) -> String {
        let is_wanted = |name: &str| about.split(' ').any(|wanted| wanted == name);
        self.log
            .drain(..)
            .filter(|(name, _)| is_wanted(name))
            .map(|(_, line)| line)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn map_with(stations: &[(StationKind, Vec2)]) -> Map {
    Map {
        stations: stations.iter().map(|&(kind, position)| Station { kind, position }).collect(),
        ..Map::empty()
    }
}

/// Both kinds of station, within reach of the hull radar.
fn depot() -> Map {
    map_with(&[
        (StationKind::Fuel, HOME + Vec2::new(0.0, 4.0)),
        (StationKind::Repair, HOME - Vec2::new(0.0, 4.0)),
    ])
}

fn ahead(tiles: f32) -> Vec2 {
    HOME + Vec2::X * tiles
}

#[test]
fn a_sighting_goes_down_all_eight_layers_in_one_tick() {
    let mut scene = Scene::new(Map::empty(), &[]);
    scene.enemy().position = HOME + Vec2::new(7.0, 3.0);
    while scene.game.drivers()[0].ai().unwrap().hull_radar().unwrap().next_deadline() > Some(rules::TICK) {
        scene.step();
    }
    scene.log.clear();
    scene.step();
    let (states, events): (Vec<_>, Vec<_>) = scene
        .log
        .iter()
        .map(|(_, line)| line.as_str())
        .partition(|line| line.starts_with(char::is_lowercase));
    assert_eq!(
        events.join(" "),
        "Echo EnemySighted ReadyToShoot EnemyAt Attack NewDestination(15.5, 13.5) AimAt NewWaypoint(15.5, 13.5) TurnRight \
         Swing TurnTurret"
    );
    assert_eq!(
        states.join(" "),
        "turret_radar.Tracking range_finder.LiningUp range_finder.LinedUp enemy_tracker.OnOneRadar pilot.Attacking \
         explore_planner.Idle attack_planner.Closing attack_planner.Ready pathfinder.AtWaypoint pathfinder.OnLeg \
         turret_steering.Aiming hull_steering.Right coordinator.HullTurningRight motor.TurningRight"
    );
}

#[test]
fn it_holds_its_fire_until_the_enemy_is_in_range() {
    let mut scene = Scene::new(Map::empty(), &[]);
    let range = scene.game.drivers()[0].ai().unwrap().params().range;
    let enemy = HOME + Vec2::new(11.0, 3.0);
    scene.enemy().position = enemy;
    scene.until("Attack");
    assert!(scene.tank().position.distance(enemy) > range + 1.0);
    scene.until("Shoot");
    assert!((range - 1.0..=range).contains(&scene.tank().position.distance(enemy)));
    assert_eq!(
        scene.trace("range_finder attack_planner"),
        "attack_planner.Closing attack_planner.Ready range_finder.LiningUp range_finder.LinedUp attack_planner.Reloading"
    );
}

#[test]
fn it_follows_and_shoots_at_once() {
    let mut scene = Scene::new(Map::empty(), &[]);
    scene.enemy().position = ahead(4.0);
    scene.until("Shoot");
    let before = scene.tank().stats;
    scene.play(5);
    let after = scene.tank().stats;
    assert_eq!((after.shots - before.shots, after.hits), (5, 5));
    assert!(after.distance - before.distance > 6.0);
}

#[test]
fn it_goes_round_a_wall_to_a_station_that_it_remembers() {
    let mut map = map_with(&[(StationKind::Fuel, ahead(2.0))]);
    map.walls.fill(Tile::new(14, 6), Tile::new(14, 13));
    let mut scene = Scene::new(map, &[]);
    scene.until("NearestStation");
    scene.log.clear();

    (scene.tank().position, scene.tank().fuel) = (ahead(10.0), 25.0);
    scene.until("Halt");
    assert_eq!(
        scene.trace("Visit NewDestination NewWaypoint WaypointReached Blocked Halt"),
        "Visit(Fuel) NewDestination(10.5, 10.5) NewWaypoint(15.5, 14.5) WaypointReached \
         NewWaypoint(13.5, 14.5) WaypointReached NewWaypoint(10.5, 10.5) Halt"
    );
    assert_eq!(scene.tank().stats.refuels, 1);
}

#[test]
fn it_hunts_where_it_last_saw_the_enemy() {
    let mut scene = Scene::new(Map::empty(), &[]);
    scene.enemy().position = ahead(11.0);
    scene.until("Attack");
    scene.enemy().position = HIDEOUT;
    scene.until("EnemyLost");
    assert!(scene.tank().position.distance(ahead(11.0)) < 0.5);
    assert_eq!(
        scene.trace("enemy_tracker pilot attack_planner"),
        "enemy_tracker.OnOneRadar pilot.Attacking attack_planner.Closing attack_planner.Ready \
         enemy_tracker.Unsure attack_planner.Hunting enemy_tracker.Lost pilot.Exploring attack_planner.Idle"
    );
}

#[test]
fn the_tracker_is_sure_while_either_radar_has_the_enemy() {
    let mut scene = Scene::new(Map::empty(), &["attack_planner.stands_ground"]);
    scene.enemy().position = ahead(4.0);
    scene.play(2);
    scene.enemy().position = scene.tank().position + angle::direction(scene.tank().aim()) * 6.0;
    scene.play(1);
    assert_eq!(
        scene.trace("hull_radar turret_radar enemy_tracker"),
        "turret_radar.Tracking enemy_tracker.OnOneRadar hull_radar.Tracking enemy_tracker.OnBothRadars \
         hull_radar.Clear enemy_tracker.OnOneRadar"
    );
}

#[test]
fn a_pilot_refuels_and_resumes_its_attack() {
    for pilot in ["pilot.Veteran", "pilot.Skirmisher", "pilot.Tactician"] {
        let mut scene = Scene::new(depot(), &[pilot]);
        scene.enemy().position = HOME + Vec2::new(3.0, 3.0);
        scene.until("Attack");
        scene.tank().fuel = 10.0;
        scene.until("Attack");
        assert!(scene.tank().fuel > 99.0 || pilot == "pilot.Tactician" && scene.tank().fuel > 45.0);
        let expected = "pilot.Attacking Attack pilot.Refuelling Visit(Fuel) pilot.Attacking Attack";
        assert_eq!(scene.trace("pilot Explore Attack Visit"), expected, "{pilot}");
    }
}

#[test]
fn a_repair_that_is_broken_off_for_fuel_is_resumed() {
    let mut scene = Scene::new(depot(), &[]);
    scene.until("NearestStation");
    scene.tank().damage = 90.0;
    scene.until("repair_planner.Docked");
    scene.tank().fuel = 20.0;
    scene.until("Explore");
    assert_eq!(
        scene.trace("DamageHigh Repaired FuelLow FuelFull Visit Explore"),
        "DamageHigh Visit(Repair) FuelLow Visit(Fuel) FuelFull Visit(Repair) Repaired Explore"
    );
    assert_eq!((scene.tank().damage, scene.tank().stats.repairs, scene.tank().stats.refuels), (0.0, 2, 1));
}

#[test]
fn with_no_repair_station_known_it_flees_behind_a_wall() {
    let mut map = Map::empty();
    map.walls.fill(Tile::new(6, 13), Tile::new(9, 13));
    let mut scene = Scene::new(map.clone(), &[]);
    (scene.enemy().position, scene.tank().damage) = (ahead(4.0), 90.0);
    scene.until("Flee");
    let is_hidden = |_| {
        scene.step();
        !map.walls.is_clear(scene.tank().position, ahead(4.0))
    };
    assert!((0..3 * rules::TICKS_PER_SECOND).any(is_hidden));
    assert_eq!(scene.trace("pilot Shoot"), "pilot.Attacking pilot.Fleeing");
}

#[test]
fn the_fuzzy_pilot_mends_slight_damage_only_when_no_enemy_is_near() {
    let trace = |pilot, enemy| {
        let mut scene = Scene::new(depot(), &[pilot]);
        scene.enemy().position = enemy;
        scene.play(1);
        scene.tank().damage = 25.0;
        scene.play(1);
        scene.trace("pilot")
    };
    assert_eq!(trace("pilot.Tactician", HIDEOUT), "pilot.Repairing");
    assert_eq!(trace("pilot.Tactician", ahead(4.0)), "pilot.Attacking");
    assert_eq!(trace("pilot.Veteran", HIDEOUT), "");
}

#[test]
fn pilots_take_a_hit_in_their_own_ways() {
    let trace = |pilot, damage| {
        let mut scene = Scene::new(depot(), &[pilot]);
        scene.enemy().position = ahead(4.0);
        scene.until("Attack");
        scene.log.clear();
        (scene.tank().damage, scene.tank().stats.damage_taken) = (damage, damage);
        scene.play(1);
        scene.trace("pilot")
    };
    assert_eq!(trace("pilot.Veteran", 20.0), "");
    assert_eq!(trace("pilot.Skirmisher", 20.0), "pilot.Withdrawing");
    assert_eq!(trace("pilot.Veteran", 90.0), "pilot.Repairing");
    assert_eq!(trace("pilot.Berserker", 90.0), "");
}

#[test]
fn a_missing_radar_is_a_handicap() {
    let notices = |variant, enemy| {
        let mut scene = Scene::new(Map::empty(), &[variant]);
        scene.enemy().position = enemy;
        (0..7).for_each(|_| scene.step());
        scene.trace("pilot") == "pilot.Attacking"
    };
    let (close_behind, far_ahead) = (ahead(-3.0), HOME + Vec2::new(9.0, 3.0));
    let seen = |variant| [notices(variant, close_behind), notices(variant, far_ahead)];
    assert_eq!(seen("variant.Complete"), [true, true]);
    assert_eq!(seen("variant.TunnelVision"), [false, true]);
    assert_eq!(seen("variant.ShortSighted"), [true, false]);
}

#[test]
fn a_chart_edit_keeps_it_shooting_as_it_retreats() {
    let shots_in_retreat = |edits| {
        let mut scene = Scene::new(Map::empty(), edits);
        scene.enemy().position = ahead(3.0);
        scene.until("Shoot");
        scene.tank().damage = 90.0;
        scene.log.clear();
        scene.play(2);
        scene.trace("pilot Shoot")
    };
    assert_eq!(shots_in_retreat(&[]), "pilot.Fleeing");
    assert_eq!(shots_in_retreat(&["attack_planner.covers_retreat"]), "pilot.Fleeing Shoot Shoot");
}

#[test]
fn a_halt_overtakes_the_route_that_was_asked_for_just_before() {
    let mut scene = Scene::new(Map::empty(), &["attack_planner.stands_ground"]);
    scene.enemy().position = ahead(4.0);
    scene.until("Attack");
    let place = scene.tank().position;
    scene.play(3);
    assert_eq!(scene.tank().position, place);
}

#[test]
fn the_pathfinder_ignores_an_answer_about_an_earlier_route() {
    let (mut world, mut said) = (World::new(Map::empty(), 2).unwrap(), Vec::new());
    let (old, new) = (ahead(1.0), ahead(5.0));
    let news = [Event::NewDestination(old), Event::NewDestination(new), Event::WaypointReached(old)];
    Pathfinder::new().dispatch_all_with(&mut world.body(0), &news, &mut said).unwrap();
    assert_eq!(said, [old, new].map(Event::NewWaypoint));
}

#[test]
fn the_hull_backs_off_when_it_makes_no_headway() {
    let mut world = World::new(Map::empty(), 2).unwrap();
    world.tanks_mut()[0].heading = 0.0;
    let (mut steering, mut said) = (HullSteering::new(), Vec::new());
    let mut body = world.body(0);
    steering.start(&mut body).unwrap();
    steering.dispatch_with(&mut body, &Event::NewWaypoint(Vec2::new(9.0, 3.5)), &mut said).unwrap();
    // The world is not stepped, so the tank stays where it is.
    steering.tick_with(&mut body, rules::TICK * 60, &mut said).unwrap();
    assert_eq!(format!("{said:?}"), "[Stop, StopTurn, Forward, Backward, TurnLeft, Blocked, Stop, StopTurn]");
}

#[test]
fn the_coordinator_holds_the_gun_steady_while_the_hull_turns() {
    let drift = |coordinator| {
        let mut scene = Scene::new(Map::empty(), &[coordinator]);
        scene.enemy().position = ahead(4.0);
        scene.until("Shoot");
        (0..2).for_each(|_| scene.step());
        let mut worst: f32 = 0.0;
        for _ in 0..90 {
            scene.step();
            let tank = scene.tank();
            worst = worst.max(angle::wrap(angle::of(ahead(4.0) - tank.position) - tank.aim()).abs());
        }
        worst
    };
    let (steady, dragged) = (drift("coordinator.Stabiliser"), drift("coordinator.Unstabilised"));
    // What is left is the tank's own movement in one tick.
    assert!(steady < 0.03 && dragged > 0.07, "{steady} and {dragged} radians");
}

#[test]
fn the_coordinator_sends_the_turret_the_long_way_when_the_hull_helps() {
    let mut said = Vec::new();
    let orders = [Event::Swing(2.0), Event::TurnLeft, Event::Swing(2.0), Event::Swing(0.5)];
    Stabiliser::new().dispatch_all_with(&mut (), &orders, &mut said).unwrap();
    assert_eq!(said, [1.0, -1.0, 1.0].map(Event::TurnTurret));
}
