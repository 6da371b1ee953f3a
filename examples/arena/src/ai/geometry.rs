//! The sums that the charts ask for. Nothing here remembers anything.

use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};
use std::time::Duration;

use crate::world::{Body, Contact, Tile, Vec2, Vehicle, Walls, angle, rules};

/// A tank this near to a place is at it.
const ARRIVAL: f32 = 0.4;
/// A place behind the tank is reversed to if it is this near.
const REVERSING_DISTANCE: f32 = 3.5;
/// How far ahead a sidestep is planned.
const STRIDE: f32 = 2.5;
/// How far away a refuge is looked for.
const FLIGHT: f32 = 7.0;
/// A little under the tank's radius, so that a tank that touches a wall can still slide along it.
pub const CLEARANCE: f32 = rules::TANK_RADIUS - 0.05;

/// How a place lies from the hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// Whether it is close behind, so that the tail should lead.
    pub in_reverse: bool,
    /// The turn that points the leading end at it. Right is positive.
    pub error: f32,
}

pub fn course(tank: &Vehicle, place: Vec2) -> Course {
    let offset = place - tank.position;
    let bearing = angle::wrap(angle::of(offset) - tank.heading);
    let in_reverse = bearing.abs() > PI / 2.0 && offset.length() < REVERSING_DISTANCE;
    Course { in_reverse, error: if in_reverse { angle::wrap(bearing + PI) } else { bearing } }
}

pub fn is_at(tank: &Vehicle, place: Vec2) -> bool {
    tank.position.distance_squared(place) < ARRIVAL * ARRIVAL
}

/// The nearest of `places`, or the tank's own if there is none.
pub fn nearest(tank: &Vehicle, places: &[Vec2]) -> Vec2 {
    let distance = |place: &Vec2| tank.position.distance_squared(*place);
    places
        .iter()
        .copied()
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
        .unwrap_or(tank.position)
}

/// Where `enemy` is after `time`, if it keeps going.
pub fn reckon(enemy: Contact, time: Duration) -> Contact {
    Contact { position: enemy.position + enemy.velocity * time.as_secs_f32(), ..enemy }
}

/// The turn that points the gun at `enemy`. With a `lead` of 1 a shell meets an enemy that keeps going.
pub fn swing(tank: &Vehicle, enemy: Contact, lead: f32) -> f32 {
    let flight_time = tank.position.distance(enemy.position) / rules::SHELL_SPEED;
    let mark = enemy.position + enemy.velocity * (flight_time * lead);
    angle::wrap(angle::of(mark - tank.position) - tank.aim())
}

/// How many tiles wide of its mark the gun points.
pub fn miss(tank: &Vehicle, enemy: Contact, lead: f32) -> f32 {
    swing(tank, enemy, lead).abs() * tank.position.distance(enemy.position)
}

/// The turret's control that swings the gun by `swing` soonest, while the hull turns at `hull_rate`.
pub fn turret_turn(swing: f32, hull_rate: f32) -> f32 {
    let time = |swing: f32| swing.abs() / (rules::TURRET_TURN_RATE + hull_rate * swing.signum());
    let long_way = swing - TAU.copysign(swing);
    let swing = if time(long_way) < time(swing) { long_way } else { swing };
    ((swing / rules::DT - hull_rate) / rules::TURRET_TURN_RATE).clamp(-1.0, 1.0)
}

/// The middle of a free tile at or near `place`.
pub fn floor_near(walls: &Walls, place: Vec2) -> Vec2 {
    let home = Walls::tile_at(place);
    let square = |reach: i32| {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| home + Tile::new(x, y)))
    };
    Walls::centre((0..Walls::WIDTH).flat_map(square).find(|&tile| !walls.is_wall(tile)).unwrap_or(home))
}

/// A stride round `centre` that tends to the distance `radius`: the other way if a wall would stop the tank or
/// hide `centre`, and towards `centre` if that is so on both sides.
pub fn sidestep(body: &Body<'_>, centre: Vec2, radius: f32, clockwise: bool) -> Vec2 {
    let here = body.tank().position;
    let outward = (here - centre).normalize_or(Vec2::X);
    let correction = outward * ((radius - here.distance(centre)) / STRIDE).clamp(-1.0, 1.0);
    let along = if clockwise { outward.perp() } else { -outward.perp() };
    let strides = [along + correction, along, correction - along, -along];
    let mut places = strides.into_iter().map(|stride| here + stride.normalize() * STRIDE);
    let is_open = |from, to| body.walls().is_clear_for(from, to, CLEARANCE);
    let keeps_sight = |place: Vec2| {
        [0.1, 0.5, 1.0].iter().all(|&part| body.walls().is_clear(here.lerp(place, part), centre))
    };
    places.find(|&place| is_open(here, place) && keeps_sight(place)).unwrap_or(centre)
}

/// Of the places a short run away, the farthest from `threat`, with a preference for one behind a wall.
pub fn refuge(body: &Body<'_>, threat: Vec2) -> Vec2 {
    let (walls, here) = (body.walls(), body.tank().position);
    let safety =
        |place: &Vec2| place.distance(threat) + if walls.is_clear(threat, *place) { 0.0 } else { FLIGHT };
    let around = (0..12).map(|hour| here + angle::direction(hour as f32 * TAU / 12.0) * FLIGHT);
    let free = around.map(Walls::tile_at).filter(|&tile| !walls.is_wall(tile)).map(Walls::centre);
    free.max_by(|one, other| safety(one).total_cmp(&safety(other))).unwrap_or(here)
}
