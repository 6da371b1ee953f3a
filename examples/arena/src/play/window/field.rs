//! Draws the match, in tiles.

use macroquad::color::Color;
use std::f32::consts::PI;

use super::palette::{self, mix};
use super::pen::Pen;
use crate::play::{Plans, Readout, Session};
use crate::world::{Map, Station, StationKind, Tile, Vec2, Vehicle, Walls, angle, rules};

pub fn draw(pen: Pen<'_>, session: &Session) {
    let world = session.world();
    let walls = &world.map().walls;
    let lag = session.lag() * rules::DT;
    let tanks: Vec<_> = world.tanks().iter().map(|tank| rewound(tank, lag)).collect();
    let each_tank = || tanks.iter().zip(session.readouts()).zip(palette::TANKS);

    floor(pen);
    world.map().stations.iter().for_each(|it| station(pen, it));
    for ((tank, readout), color) in each_tank().filter(|((tank, _), _)| tank.is_alive()) {
        if readout.has_hull_radar {
            radar(pen, walls, tank, PI, rules::HULL_RADAR_RANGE, color.with_alpha(0.06));
        }
        if readout.has_turret_radar {
            let half_angle = rules::TURRET_RADAR_HALF_ANGLE;
            radar(pen, walls, tank, half_angle, rules::TURRET_RADAR_RANGE, color.with_alpha(0.17));
        }
    }
    for ((tank, its_plans), color) in tanks.iter().zip(session.plans()).zip(palette::TANKS) {
        if tank.is_alive() {
            plans(pen, tank, &its_plans, color);
        }
    }
    solid_tiles(pen, walls);
    for shell in world.shells() {
        let position = shell.position - shell.direction * rules::SHELL_SPEED * lag;
        let tail = position - shell.direction * (rules::SHELL_RANGE - shell.range - 0.5).clamp(0.0, 1.1);
        let side = shell.direction.perp() * 0.1;
        pen.triangle([tail, position + side, position - side], palette::TANKS[shell.owner]);
        pen.disc(position, 0.12, palette::FIRE);
    }
    each_tank().for_each(|((tank, _), color)| vehicle(pen, tank, color));
    for (impact, age) in session.bursts() {
        let size = if impact.victim.is_some() { 0.9 } else { 0.35 };
        pen.disc(impact.position, size * (1.0 - age) * 0.6, palette::FIRE.with_alpha(1.0 - age));
        pen.ring(impact.position, size * (0.4 + age), 0.07, palette::FUEL.with_alpha(1.0 - age));
    }
    for ((tank, readout), color) in each_tank().filter(|((tank, _), _)| tank.is_alive()) {
        tag(pen, tank, readout, color);
    }
}

/// The tank as it was `seconds` ago, so that it moves smoothly between ticks.
fn rewound(tank: &Vehicle, seconds: f32) -> Vehicle {
    let mut tank = tank.clone();
    if tank.is_alive() {
        tank.position -= tank.velocity * seconds;
        tank.heading -= tank.controls.hull_turn * rules::HULL_TURN_RATE * seconds;
        tank.turret -= tank.controls.turret_turn * rules::TURRET_TURN_RATE * seconds;
    }
    tank
}

fn floor(pen: Pen<'_>) {
    pen.rectangle(Vec2::ZERO, Map::SIZE, palette::FLOOR);
    for x in 1..Walls::WIDTH {
        pen.rectangle(Vec2::X * x as f32, Map::SIZE.with_x(0.04), palette::GRID);
    }
    for y in 1..Walls::HEIGHT {
        pen.rectangle(Vec2::Y * y as f32, Map::SIZE.with_y(0.04), palette::GRID);
    }
}

fn solid_tiles(pen: Pen<'_>, walls: &Walls) {
    const EDGE: f32 = 0.08;
    for tile in Walls::tiles().filter(|&tile| walls.is_wall(tile)) {
        pen.rectangle(tile.as_vec2(), Vec2::ONE, palette::WALL);
        if !walls.is_wall(tile - Tile::Y) {
            pen.rectangle(tile.as_vec2(), Vec2::new(1.0, EDGE), palette::WALL_EDGE);
        }
        if !walls.is_wall(tile + Tile::Y) {
            pen.rectangle(
                tile.as_vec2() + Vec2::Y,
                Vec2::new(1.0, 2.0 * EDGE),
                palette::PAGE.with_alpha(0.6),
            );
        }
    }
}

fn station(pen: Pen<'_>, &Station { kind, position }: &Station) {
    let color = palette::station(kind);
    pen.disc(position, rules::STATION_RADIUS, color.with_alpha(0.1));
    pen.ring(position, rules::STATION_RADIUS, 0.05, color.with_alpha(0.6));
    match kind {
        StationKind::Fuel => {
            pen.disc(position + Vec2::Y * 0.14, 0.28, color);
            pen.triangle(
                [(-0.245, 0.0), (0.245, 0.0), (0.0, -0.45)].map(|it| position + Vec2::from(it)),
                color,
            );
        }
        StationKind::Repair => {
            for along in [Vec2::X, Vec2::Y] {
                pen.turned_rectangle(position, Vec2::new(0.8, 0.26), along, color);
            }
        }
    }
}

/// The floor that a radar sees.
fn radar(pen: Pen<'_>, walls: &Walls, tank: &Vehicle, half_angle: f32, range: f32, color: Color) {
    const RAYS: u16 = 240;
    let end_of = |ray: u16| {
        let off_aim = half_angle * (2.0 * f32::from(ray) / f32::from(RAYS) - 1.0);
        let line = angle::direction(tank.aim() + off_aim) * range;
        tank.position + line * walls.cast(tank.position, tank.position + line).unwrap_or(1.0)
    };
    let mut previous = end_of(0);
    for end in (1..=RAYS).map(end_of) {
        pen.triangle([tank.position, previous, end], color);
        previous = end;
    }
}

/// The path that a tank means to take, and where it believes its enemy to be.
fn plans(pen: Pen<'_>, tank: &Vehicle, plans: &Plans, color: Color) {
    let mut from = tank.position;
    for &to in &plans.path {
        // Counted from the far end, so that the dots stay put while the tank drives.
        for dot in 0..(from.distance(to) / 0.35) as u16 {
            pen.disc(to.move_towards(from, f32::from(dot) * 0.35), 0.055, color.with_alpha(0.8));
        }
        from = to;
    }
    if let Some(&goal) = plans.path.last() {
        pen.ring(goal, 0.22, 0.06, color);
    }
    if let Some(enemy) = plans.enemy {
        for corner in [Vec2::ONE, -Vec2::ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()] {
            let point = enemy + corner * 0.68;
            for arm in [corner.with_x(0.0), corner.with_y(0.0)] {
                pen.line(point, point - arm * 0.28, 0.06, color);
            }
        }
    }
}

fn vehicle(pen: Pen<'_>, tank: &Vehicle, color: Color) {
    let color = if tank.is_alive() { color } else { mix(color, palette::FLOOR, 0.75) };
    let shade = |share| mix(color, palette::PAGE, share);
    let (ahead, gun) = (angle::direction(tank.heading), angle::direction(tank.aim()));
    for side in [ahead.perp(), -ahead.perp()] {
        pen.turned_rectangle(tank.position + side * 0.31, Vec2::new(0.96, 0.22), ahead, shade(0.62));
    }
    pen.turned_rectangle(tank.position, Vec2::new(0.82, 0.52), ahead, shade(0.25));
    pen.turned_rectangle(tank.position + ahead * 0.37, Vec2::new(0.08, 0.52), ahead, color);
    let light = mix(color, palette::TEXT, if tank.is_alive() { 0.45 } else { 0.0 });
    pen.disc(tank.position, 0.27, shade(0.6));
    pen.line(tank.position, tank.position + gun * 0.75, 0.13, light);
    pen.disc(tank.position, 0.22, light);
}

/// Armour, fuel and the tank's strategy, beside it.
fn tag(pen: Pen<'_>, tank: &Vehicle, readout: &Readout, color: Color) {
    let (corner, size) = (tank.position + Vec2::new(-0.6, 0.82), Vec2::new(1.2, 0.11));
    pen.bar(corner, size, 1.0 - tank.damage / rules::MAX_DAMAGE, palette::ARMOUR);
    pen.bar(corner + Vec2::Y * 0.17, size, tank.fuel / rules::MAX_FUEL, palette::FUEL);
    pen.anchored_text(
        readout.headline,
        tank.position - Vec2::Y * 0.9,
        0.5,
        0.47,
        mix(color, palette::TEXT, 0.5),
    );
}
