//! The world's rules, without any AI.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use arena::world::rules::*;
use arena::world::{Controls, Dice, Map, Station, StationKind, Tile, Vec2, Walls, World, angle};

const FORWARD: Controls = Controls { throttle: 1.0, hull_turn: 0.0, turret_turn: 0.0, fire: false };
const HERE: Vec2 = Vec2::new(5.5, 10.5);

/// Tank 0 at `HERE`, facing east, and tank 1 `distance` ahead of it, facing back.
fn face_off(map: Map, distance: f32) -> World {
    let mut world = World::new(map, 2).unwrap();
    for (tank, pose) in world.tanks_mut().iter_mut().zip([(HERE, 0.0), (HERE + Vec2::X * distance, PI)]) {
        (tank.position, tank.heading) = pose;
    }
    world
}

/// A wall from top to bottom, whose near face is 1.5 ahead of `HERE`.
fn divided() -> Map {
    let mut map = Map::empty();
    map.walls.fill(Tile::new(7, 0), Tile::new(7, Walls::HEIGHT));
    map
}

fn run(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step());
}

fn run_at_random(world: &mut World, dice: &mut Dice, ticks: u32, mut check: impl FnMut(&World)) {
    for tick in 0..ticks {
        for index in (0..world.tanks().len()).filter(|_| tick % 10 == 0) {
            let [throttle, hull_turn, turret_turn] =
                [-3, -9, -9].map(|low| dice.between(low, 9) as f32 / 9.0);
            *world.body(index).controls() = Controls { throttle, hull_turn, turret_turn, fire: dice.flip() };
        }
        world.step();
        check(world);
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

#[test]
fn maps_are_symmetric_and_differ_by_seed() {
    let mut seen = BTreeSet::new();
    for seed in 0..100 {
        let Map { walls, stations, starts } = Map::generate(seed);
        let solid: Vec<_> = Walls::tiles().map(|tile| walls.is_wall(tile)).collect();
        assert!(solid.iter().eq(solid.iter().rev()), "seed {seed}");
        assert_eq!([starts[0] + starts[1], starts[2] + starts[3]], [Map::SIZE; 2]);
        for kind in [StationKind::Fuel, StationKind::Repair] {
            let pair: Vec<_> = stations.iter().filter(|it| it.kind == kind).map(|it| it.position).collect();
            assert_eq!(pair, [pair[0], Map::SIZE - pair[0]]);
        }
        assert!(seen.insert(solid), "seed {seed} repeats a map");
    }
}

#[test]
fn a_square_of_two_tiles_can_sweep_the_whole_floor() {
    for seed in 0..100 {
        let map = Map::generate(seed);
        let square = |corner: Tile| [Tile::ZERO, Tile::X, Tile::Y, Tile::ONE].map(|offset| corner + offset);
        let (mut visited, mut swept) = (BTreeSet::new(), BTreeSet::new());
        let mut corners = vec![Walls::tile_at(map.starts[0])];
        while let Some(corner) = corners.pop() {
            if visited.insert(corner.to_array())
                && !square(corner).iter().any(|&tile| map.walls.is_wall(tile))
            {
                swept.extend(square(corner).map(|tile| tile.to_array()));
                corners.extend([Tile::X, Tile::Y, -Tile::X, -Tile::Y].map(|step| corner + step));
            }
        }
        assert_eq!(
            swept.len(),
            Walls::tiles().filter(|&tile| !map.walls.is_wall(tile)).count(),
            "seed {seed}"
        );
        for place in map.stations.iter().map(|station| station.position).chain(map.starts) {
            assert!(swept.contains(&Walls::tile_at(place).to_array()), "seed {seed}");
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_wall() {
    let walls = Map::generate(3).walls;
    let mut dice = Dice::new(1);
    let mut point = || Vec2::new(dice.between(0, 31_000) as f32, dice.between(0, 19_000) as f32) / 997.0;
    for _ in 0..500 {
        let (from, to) = (point(), point());
        let is_wall = |along| walls.is_wall(Walls::tile_at(from.lerp(to, along)));
        let hit = walls.cast(from, to);
        let end = hit.unwrap_or(1.0);
        assert_eq!(is_wall(end + 1e-5), hit.is_some(), "{from} to {to}");
        assert!(end == 0.0 || (0..100).all(|step| !is_wall(end * step as f32 / 100.0)), "{from} to {to}");
    }
    let walls = divided().walls;
    assert_eq!(walls.cast(HERE, HERE + Vec2::X * 3.0), Some(0.5));
    assert_eq!(walls.cast(HERE, HERE), None);
    assert_eq!(walls.cast(HERE, Vec2::NAN), Some(0.0));
}

#[test]
fn driving_burns_fuel_and_an_empty_tank_crawls() {
    let mut world = face_off(Map::empty(), 20.0);
    *world.body(0).controls() = FORWARD;
    *world.body(1).controls() = FORWARD;
    world.tanks_mut()[1].fuel = 0.0;
    run(&mut world, TICKS_PER_SECOND);
    let [full, empty] = world.tanks() else { unreachable!() };
    assert_near(full.position.x - HERE.x, FORWARD_SPEED);
    assert_near(full.fuel, MAX_FUEL - FUEL_BURN_RATE);
    assert_near(full.stats.fuel_used, FUEL_BURN_RATE);
    assert_near(empty.stats.distance, FORWARD_SPEED * CRAWL);
    assert_eq!(empty.fuel, 0.0);
}

#[test]
fn the_hull_carries_the_turret_and_wild_controls_are_limited() {
    let mut world = face_off(Map::empty(), 20.0);
    *world.body(0).controls() =
        Controls { throttle: f32::NAN, hull_turn: 9.0, turret_turn: -0.5, fire: false };
    world.step();
    let tank = &world.tanks()[0];
    assert_eq!(tank.position, HERE);
    assert_near(tank.heading, HULL_TURN_RATE * DT);
    assert_near(tank.aim(), (HULL_TURN_RATE - TURRET_TURN_RATE / 2.0) * DT);
}

#[test]
fn a_tank_slides_along_a_wall() {
    let mut world = face_off(divided(), 20.0);
    world.tanks_mut()[0].heading = FRAC_PI_4;
    *world.body(0).controls() = FORWARD;
    run(&mut world, 2 * TICKS_PER_SECOND);
    assert_near(world.tanks()[0].position.x, 7.0 - TANK_RADIUS);
    assert_near(world.tanks()[0].position.y, HERE.y + 2.0 * FORWARD_SPEED * angle::direction(FRAC_PI_4).y);
}

#[test]
fn tanks_do_not_drive_through_each_other() {
    let mut world = face_off(Map::empty(), 2.0);
    *world.body(0).controls() = FORWARD;
    run(&mut world, TICKS_PER_SECOND);
    assert_near(world.tanks()[1].position.x - world.tanks()[0].position.x, 2.0 * TANK_RADIUS);
}

#[test]
fn no_tank_is_ever_in_a_wall() {
    for seed in 0..10 {
        let mut world = World::new(Map::generate(seed), 4).unwrap();
        // In a heap, so that they shove each other into a corner.
        let floor = Walls::tiles().find(|&tile| !world.map().walls.is_wall(tile));
        let heap = Walls::centre(floor.unwrap());
        world.tanks_mut().iter_mut().for_each(|tank| tank.position = heap);
        run_at_random(&mut world, &mut Dice::new(seed), 600, |world| {
            for (tank, eighth) in
                world.tanks().iter().flat_map(|tank| (0..8).map(move |eighth| (tank, eighth)))
            {
                let rim = tank.position + angle::direction(eighth as f32 * FRAC_PI_4) * (TANK_RADIUS - 1e-3);
                assert!(!world.map().walls.is_wall(Walls::tile_at(rim)), "seed {seed}: {tank:?}");
            }
        });
    }
}

/// Fires one shell from tank 0, and gives the tick, the distance and the victim of its impact.
fn shoot(world: &mut World) -> (u32, f32, Option<usize>) {
    world.body(0).controls().fire = true;
    world.step();
    world.body(0).controls().fire = false;
    while !world.shells().is_empty() {
        world.step();
    }
    let [impact] = world.impacts() else { panic!("{:?}", world.impacts()) };
    (world.ticks(), impact.position.distance(HERE), impact.victim)
}

#[test]
fn a_shell_takes_time_to_hit() {
    let mut world = face_off(Map::empty(), 6.0);
    let (ticks, distance, victim) = shoot(&mut world);
    assert_near(distance, 6.0 - TANK_RADIUS);
    assert_eq!((ticks, victim), ((distance / (SHELL_SPEED * DT)).ceil() as u32, Some(1)));
    let [shooter, target] = world.tanks() else { unreachable!() };
    assert_eq!((shooter.stats.shots, shooter.stats.hits, shooter.damage), (1, 1, 0.0));
    assert_eq!([shooter.stats.damage_dealt, target.stats.damage_taken, target.damage], [SHELL_DAMAGE; 3]);
}

#[test]
fn a_shell_ends_at_a_wall_or_at_its_range() {
    for (map, enemy, expected) in [(divided(), 4.0, 1.5), (Map::empty(), SHELL_RANGE + 1.0, SHELL_RANGE)] {
        let (_, distance, victim) = shoot(&mut face_off(map, enemy));
        assert_near(distance, expected);
        assert_eq!(victim, None);
    }
}

#[test]
fn the_gun_waits_for_its_reload() {
    let mut world = face_off(divided(), 20.0);
    world.body(0).controls().fire = true;
    run(&mut world, RELOAD_TICKS);
    assert_eq!(world.tanks()[0].stats.shots, 1);
    world.step();
    assert_eq!(world.tanks()[0].stats.shots, 2);
}

#[test]
fn a_match_ends_in_a_win_a_double_wreck_or_at_the_time_limit() {
    let ending = |fire: [bool; 2]| {
        let mut world = face_off(Map::empty(), 6.0);
        (0..2).for_each(|index| world.body(index).controls().fire = fire[index]);
        while !world.is_over() {
            world.step();
        }
        (world.winner(), world.ticks() == TIME_LIMIT)
    };
    let endings = [[true, false], [false, true], [true, true], [false, false]].map(ending);
    assert_eq!(endings, [(Some(0), false), (Some(1), false), (None, false), (None, true)]);
}

#[test]
fn radars_have_their_reach_and_walls_block_them() {
    let seen = |map, distance, turret, damage| {
        let mut world = face_off(map, distance);
        world.tanks_mut()[0].turret = turret;
        world.tanks_mut()[1].damage = damage;
        let body = world.body(0);
        [body.hull_radar(), body.turret_radar()].map(|radar| radar.nearest_enemy().is_some())
    };
    assert_eq!(seen(Map::empty(), 3.0, 0.0, 0.0), [true, true]);
    assert_eq!(seen(Map::empty(), 3.0, FRAC_PI_2, 0.0), [true, false]);
    assert_eq!(
        seen(Map::empty(), HULL_RADAR_RANGE + 0.1, TURRET_RADAR_HALF_ANGLE - 0.01, 0.0),
        [false, true]
    );
    assert_eq!(seen(Map::empty(), TURRET_RADAR_RANGE + 0.1, 0.0, 0.0), [false, false]);
    assert_eq!(seen(divided(), 3.0, 0.0, 0.0), [false, false]);
    assert_eq!(seen(Map::empty(), 3.0, 0.0, MAX_DAMAGE), [false, false]);

    let mut map = divided();
    map.stations =
        [-3.0, 3.0].map(|x| Station { kind: StationKind::Fuel, position: HERE + Vec2::X * x }).into();
    let mut world = face_off(map.clone(), 20.0);
    assert_eq!(world.body(0).hull_radar().stations().collect::<Vec<_>>(), map.stations[..1]);
}

#[test]
fn a_station_serves_a_tank_that_stands_on_it_and_counts_each_visit_once() {
    let served = |kind| {
        let mut world =
            face_off(Map { stations: vec![Station { kind, position: HERE }], ..Map::empty() }, 20.0);
        for position in [HERE, HERE + Vec2::X * (STATION_RADIUS + 0.1), HERE] {
            let tank = &mut world.tanks_mut()[0];
            (tank.position, tank.fuel, tank.damage) = (position, 1.0, 50.0);
            run(&mut world, 30 * TICKS_PER_SECOND);
        }
        let tank = &world.tanks()[0];
        (tank.fuel, tank.damage, tank.stats.refuels, tank.stats.repairs)
    };
    assert_eq!(served(StationKind::Fuel), (MAX_FUEL, 50.0, 2, 0));
    assert_eq!(served(StationKind::Repair), (1.0, 0.0, 0, 2));
}

#[test]
fn a_world_saved_halfway_ends_the_same() {
    let (mut world, mut dice) = (World::new(Map::generate(u64::MAX), 4).unwrap(), Dice::new(5));
    run_at_random(&mut world, &mut dice, 500, |_| {});
    let mut loaded: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    run_at_random(&mut loaded, &mut dice.clone(), 500, |_| {});
    run_at_random(&mut world, &mut dice, 500, |_| {});
    assert_eq!(loaded, world);
}

#[test]
fn a_save_of_format_1_loads_and_pins_the_map_of_its_seed() {
    let world: World = serde_json::from_str(include_str!("../fixtures/world-1.json")).unwrap();
    assert_eq!((world.ticks(), world.shells().len()), (1, 1));
    assert_eq!(*world.map(), Map::generate(1));
}

#[test]
fn a_newer_format_and_a_wrong_number_of_tanks_are_refused() {
    let refusal = |field: &str, value: serde_json::Value| {
        let mut save = serde_json::to_value(face_off(Map::empty(), 2.0)).unwrap();
        save[field] = value;
        serde_json::from_value::<World>(save).unwrap_err().to_string()
    };
    assert_eq!(refusal("format", 2.into()), "the save has format 2, and this arena reads only format 1");
    assert_eq!(refusal("tanks", serde_json::json!([])), "a match has 2 to 4 tanks, not 0");
    assert_eq!(World::new(Map::empty(), 5).unwrap_err().to_string(), "a match has 2 to 4 tanks, not 5");
}
