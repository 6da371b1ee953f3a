//! The ground that the soldier guards, and the raiders who cross it.

use std::error::Error;
use std::time::Duration;

use glam::{Vec2, vec2};
use walkon::steering::Vehicle;

use crate::duel::Fighter;

pub const HOME: Vec2 = vec2(0.0, 0.0);
pub const BEAT: [Vec2; 4] = [vec2(25.0, -20.0), vec2(70.0, -20.0), vec2(70.0, 25.0), vec2(25.0, 25.0)];
pub const ROCKS: [(Vec2, f32); 3] =
    [(vec2(14.0, -9.0), 3.0), (vec2(48.0, -19.0), 4.0), (vec2(45.0, 5.0), 5.0)];
pub const RIFLE_RANGE: f32 = 15.0;
pub const FULL_HEALTH: f32 = 100.0;
pub const FULL_AMMO: u8 = 30;

const RAIDERS_GATE: Vec2 = vec2(100.0, 0.0);
/// Raiders give up when the soldier is this near home.
const SANCTUARY: f32 = 12.0;
const LULL: Duration = Duration::from_secs(12);

pub struct Unit {
    pub legs: Vehicle<Vec2>,
    pub fighter: Fighter,
}

impl Unit {
    /// Goes where `force` leads, but round the rocks first.
    pub fn steer(&mut self, force: Vec2, dt: Duration) {
        let force = self.legs.prioritise([self.legs.avoid(ROCKS), force]);
        self.legs.apply(force, dt);
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.legs.position.distance(point)
    }

    /// Runs `other` down, and stands once it is well within range.
    pub fn close_with(&mut self, other: &Self, dt: Duration) {
        let Vehicle { position, velocity, .. } = other.legs;
        let is_near = self.distance_to(position) < 0.95 * RIFLE_RANGE;
        self.steer(if is_near { self.legs.brake() } else { self.legs.pursue(position, velocity) }, dt);
    }
}

pub struct Field {
    pub own: Unit,
    pub raider: Option<Unit>,
    pub is_firing: bool,
    pub raiders_met: u64,
    pub raiders_beaten: u64,
    seed: u64,
    quiet_for: Duration,
}

impl Field {
    pub fn new(seed: u64, speed: f32) -> Result<Self, Box<dyn Error>> {
        let own = Unit { legs: legs(HOME, speed), fighter: Fighter::draw(seed, 0)? };
        let quiet_for = Duration::ZERO;
        Ok(Self { own, raider: None, is_firing: false, raiders_met: 0, raiders_beaten: 0, seed, quiet_for })
    }

    /// Infinite while there is no raider.
    pub fn raider_distance(&self) -> f32 {
        self.raider.as_ref().map_or(f32::INFINITY, |raider| self.own.distance_to(raider.legs.position))
    }

    /// Everything but the soldier's own decisions.
    pub fn tick(&mut self, dt: Duration) -> Result<(), Box<dyn Error>> {
        let is_in_range = self.raider_distance() < RIFLE_RANGE;
        let is_safe = self.own.distance_to(HOME) < SANCTUARY;
        let Some(raider) = &mut self.raider else {
            self.quiet_for += if is_safe { Duration::ZERO } else { dt };
            if self.quiet_for >= LULL {
                self.raiders_met += 1;
                let fighter = Fighter::draw(self.seed, self.raiders_met)?;
                self.raider = Some(Unit { legs: legs(RAIDERS_GATE, 2.0), fighter });
                self.quiet_for = Duration::ZERO;
            }
            return Ok(());
        };
        raider.close_with(&self.own, dt);
        if is_in_range {
            if self.is_firing {
                self.own.fighter.fire_at(&mut raider.fighter, dt)?;
            }
            raider.fighter.fire_at(&mut self.own.fighter, dt)?;
        }
        self.raiders_beaten += u64::from(raider.fighter.is_down());
        self.raider.take_if(|raider| raider.fighter.is_down() || is_safe);
        Ok(())
    }
}

fn legs(position: Vec2, speed: f32) -> Vehicle<Vec2> {
    Vehicle::new(position).with_mass(80.0).with_max_force(500.0).with_max_speed(speed).with_radius(0.5)
}
