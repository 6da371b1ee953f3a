use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{StationKind, angle, rules};

/// What a driver asks of a tank. Controls stay as they are until the driver changes them.
///
/// Each axis runs from -1 to 1. Anything beyond counts as the limit, and NaN as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// Forward is positive.
    pub throttle: f32,
    /// Right is positive. The hull carries the turret with it.
    pub hull_turn: f32,
    /// Right is positive.
    pub turret_turn: f32,
    /// Fires whenever the gun is loaded.
    pub fire: bool,
}

impl Controls {
    fn limited(self) -> Self {
        let limit = |axis: f32| if axis.is_nan() { 0.0 } else { axis.clamp(-1.0, 1.0) };
        Self {
            throttle: limit(self.throttle),
            hull_turn: limit(self.hull_turn),
            turret_turn: limit(self.turret_turn),
            fire: self.fire,
        }
    }
}

/// What a tank has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    /// Shells fired.
    pub shots: u32,
    /// Shells that hit a live tank.
    pub hits: u32,
    /// Damage done to others.
    pub damage_dealt: f32,
    /// Damage received, whether or not it was mended.
    pub damage_taken: f32,
    /// Tiles driven.
    pub distance: f32,
    /// Fuel burnt.
    pub fuel_used: f32,
    /// Visits to a fuel station that gave fuel.
    pub refuels: u32,
    /// Visits to a repair station that mended something.
    pub repairs: u32,
}

/// A tank as the world knows it: the metal, without the mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vehicle {
    /// Its centre.
    pub position: Vec2,
    /// How it moved in the last tick, per second.
    pub velocity: Vec2,
    /// Where the hull points.
    pub heading: f32,
    /// The turret's angle on the hull: 0 is straight ahead.
    pub turret: f32,
    /// From 0 to [`rules::MAX_FUEL`].
    pub fuel: f32,
    /// From 0 to [`rules::MAX_DAMAGE`], which is a wreck.
    pub damage: f32,
    /// Ticks until the gun is loaded.
    pub reload: u32,
    /// What its driver asks of it.
    pub controls: Controls,
    /// What it has done so far.
    pub stats: Stats,
    /// The kind of station that has served it since it last stood on none.
    served_by: Option<StationKind>,
}

impl Vehicle {
    pub(super) fn new(position: Vec2, heading: f32) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            heading,
            turret: 0.0,
            fuel: rules::MAX_FUEL,
            damage: 0.0,
            reload: 0,
            controls: Controls::default(),
            stats: Stats::default(),
            served_by: None,
        }
    }

    /// Whether it is not a wreck. A wreck does nothing, and stops neither tanks nor shells.
    pub fn is_alive(&self) -> bool {
        self.damage < rules::MAX_DAMAGE
    }

    /// Whether the gun can fire in the coming tick.
    pub fn is_loaded(&self) -> bool {
        self.reload <= 1
    }

    /// Where the gun points.
    pub fn aim(&self) -> f32 {
        angle::wrap(self.heading + self.turret)
    }

    /// Turns and moves for one tick, as if nothing were in the way.
    pub(super) fn drive(&mut self) {
        self.controls = self.controls.limited();
        let Controls { throttle, hull_turn, turret_turn, .. } = self.controls;
        self.heading = angle::wrap(self.heading + hull_turn * rules::HULL_TURN_RATE * rules::DT);
        self.turret = angle::wrap(self.turret + turret_turn * rules::TURRET_TURN_RATE * rules::DT);

        let top_speed = if throttle < 0.0 { rules::REVERSE_SPEED } else { rules::FORWARD_SPEED };
        let power = if self.fuel > 0.0 { 1.0 } else { rules::CRAWL };
        self.position += angle::direction(self.heading) * (throttle * top_speed * power * rules::DT);

        let burnt = self.fuel.min(throttle.abs() * rules::FUEL_BURN_RATE * rules::DT);
        self.fuel -= burnt;
        self.stats.fuel_used += burnt;
    }

    /// Takes a tick's service from the station that it stands on, if any.
    pub(super) fn take_service(&mut self, station: Option<StationKind>) {
        let visits = match station {
            Some(StationKind::Fuel) if self.fuel < rules::MAX_FUEL => {
                self.fuel = rules::MAX_FUEL.min(self.fuel + rules::REFUEL_RATE * rules::DT);
                &mut self.stats.refuels
            }
            Some(StationKind::Repair) if self.damage > 0.0 => {
                self.damage = (self.damage - rules::REPAIR_RATE * rules::DT).max(0.0);
                &mut self.stats.repairs
            }
            Some(_) => return,
            None => return self.served_by = None,
        };
        *visits = visits.saturating_add(u32::from(self.served_by != station));
        self.served_by = station;
    }
}
