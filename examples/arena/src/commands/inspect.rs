//! The inspector page of `fight --html`.

use arena::ai::executors::{HullSteering, TurretSteering};
use arena::ai::{Tank, memorisers::EnemyTracker, strategy::Pilot, tactics::AttackPlanner};
use arena::world::{Map, StationKind, Vec2, Vehicle, Walls, World, rules};
use walkon::Tuning;
use walkon::trace::Recorder;
use walkon_inspector::{Inspector, Population, Replay, Shape};

use super::Result;
use super::lineup::Lineup;

/// More entries than a match that runs to its time limit has.
const CAPACITY: usize = 500_000;
/// How many varied tanks the population view shows.
const POPULATION: u64 = 1000;
const TANK_COLORS: [&str; rules::MAX_TANKS] = ["#5aa9ff", "#ff7a59", "#7bd88f", "#d59bff"];

/// Plays the first match of `lineup`, recording tank 0.
pub fn first_tank(lineup: &Lineup) -> Result<Inspector> {
    let mut game = lineup.deal(lineup.seed)?;
    if game.drivers()[0].ai().is_none() {
        return Err("--html shows the AI of tank 0, so --first must be default or varied".into());
    }
    let mut recorders = [Recorder::new(CAPACITY)];
    let mut replay = Replay::new(Map::SIZE.into(), scenery(game.world().map()));
    loop {
        replay.frame(rules::TICK * game.world().ticks(), actors(game.world()));
        if game.is_over() {
            break;
        }
        game.step_with(&mut recorders)?;
    }
    Ok(Inspector::of_npc::<Tank>()
        .title(format!("Tank 0 ({}) in the match of seed {}", lineup.kinds[0].name(), lineup.seed))
        .chart::<Pilot>()
        .chart::<AttackPlanner>()
        .chart::<EnemyTracker>()
        .chart::<HullSteering>()
        .chart::<TurretSteering>()
        .trace(recorders[0].trace())
        .replay(replay)
        .population(Population::of(&Tuning::<Tank>::default(), lineup.seed, 0..POPULATION)?))
}

fn scenery(map: &Map) -> Vec<Shape> {
    let mut shapes = vec![Shape::rectangle((Map::SIZE / 2.0).into(), Map::SIZE.into(), 0.0).color("#1b2029")];
    let walls = Walls::tiles().filter(|&tile| map.walls.is_wall(tile));
    shapes.extend(
        walls.map(|tile| Shape::rectangle(Walls::centre(tile).into(), [1.0; 2], 0.0).color("#4a5464")),
    );
    for station in &map.stations {
        let (letter, color) = match station.kind {
            StationKind::Fuel => ("F", "#ffd166"),
            StationKind::Repair => ("R", "#66e0c8"),
        };
        shapes
            .push(Shape::circle(station.position.into(), rules::STATION_RADIUS).color(format!("{color}30")));
        shapes.push(Shape::text(station.position.into(), 1.1, letter).color(color));
    }
    shapes
}

fn actors(world: &World) -> impl Iterator<Item = Shape> {
    let tanks = world.tanks().iter().enumerate().flat_map(|(index, tank)| vehicle(index, tank));
    let shells =
        world.shells().iter().map(|shell| Shape::circle(shell.position.into(), 0.18).color("#ffe9a8"));
    tanks.chain(shells)
}

fn vehicle(index: usize, tank: &Vehicle) -> [Shape; 4] {
    let color = if tank.is_alive() { TANK_COLORS[index] } else { "#777" };
    let muzzle = tank.position + Vec2::new(libm::cosf(tank.aim()), libm::sinf(tank.aim()));
    let health = (1.0 - tank.damage / rules::MAX_DAMAGE).max(0.0);
    [
        Shape::rectangle(tank.position.into(), [1.1, 0.8], tank.heading).color(color),
        Shape::line(tank.position.into(), muzzle.into(), 0.18).color("#fff"),
        Shape::rectangle((tank.position + Vec2::Y).into(), [1.6 * health, 0.2], 0.0).color(color),
        Shape::text((tank.position - 1.3 * Vec2::Y).into(), 1.1, index.to_string()).color(color),
    ]
}
