use glam::Vec2;

use super::{Controls, Station, Vehicle, Walls, World, angle, rules};

/// What a driver has of the world: its own tank, the walls and two radars. It can change only its controls.
#[derive(Debug)]
pub struct Body<'a> {
    pub(super) world: &'a mut World,
    pub(super) index: usize,
}

impl Body<'_> {
    /// Which tank this is.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its own tank.
    pub fn tank(&self) -> &Vehicle {
        &self.world.tanks[self.index]
    }

    /// Its own controls.
    pub fn controls(&mut self) -> &mut Controls {
        &mut self.world.tanks[self.index].controls
    }

    /// The walls. Stations and enemies have to be found by radar.
    pub fn walls(&self) -> &Walls {
        &self.world.map.walls
    }

    /// The short radar that sees all round.
    pub fn hull_radar(&self) -> Radar<'_> {
        Radar { world: self.world, index: self.index, range: rules::HULL_RADAR_RANGE, is_cone: false }
    }

    /// The long radar that sees a cone round the gun.
    pub fn turret_radar(&self) -> Radar<'_> {
        Radar { world: self.world, index: self.index, range: rules::TURRET_RADAR_RANGE, is_cone: true }
    }
}

/// An enemy on a radar.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Contact {
    /// Which tank it is.
    pub index: usize,
    /// Its centre.
    pub position: Vec2,
    /// How it moves, per second.
    pub velocity: Vec2,
    /// From centre to centre.
    pub distance: f32,
}

/// One of a tank's radars. It sees a thing whose centre is in reach and behind no wall.
#[derive(Clone, Copy, Debug)]
pub struct Radar<'a> {
    world: &'a World,
    index: usize,
    range: f32,
    is_cone: bool,
}

impl Radar<'_> {
    /// Whether it would see something at `point`.
    pub fn sees(self, point: Vec2) -> bool {
        let tank = &self.world.tanks[self.index];
        let offset = point - tank.position;
        let in_cone = || angle::wrap(angle::of(offset) - tank.aim()).abs() <= rules::TURRET_RADAR_HALF_ANGLE;
        offset.length_squared() <= self.range * self.range
            && (!self.is_cone || in_cone())
            && self.world.map.walls.is_clear(tank.position, point)
    }

    /// The live enemies that it sees, by index.
    pub fn enemies(self) -> impl Iterator<Item = Contact> {
        let origin = self.world.tanks[self.index].position;
        let tanks = self.world.tanks.iter().enumerate();
        tanks
            .filter(move |(index, tank)| *index != self.index && tank.is_alive() && self.sees(tank.position))
            .map(move |(index, &Vehicle { position, velocity, .. })| Contact {
                index,
                position,
                velocity,
                distance: origin.distance(position),
            })
    }

    /// The nearest live enemy that it sees.
    pub fn nearest_enemy(self) -> Option<Contact> {
        self.enemies().min_by(|one, other| one.distance.total_cmp(&other.distance))
    }

    /// The stations that it sees.
    pub fn stations(self) -> impl Iterator<Item = Station> {
        self.world.map.stations.iter().copied().filter(move |station| self.sees(station.position))
    }
}
