//! The game without its drivers: walls, tanks, shells and stations, stepped at a fixed tick.
//!
//! ```
//! use arena::world::{Map, World};
//!
//! let mut world = World::new(Map::generate(7), 2)?;
//! world.body(0).controls().fire = true;
//! world.step();
//! assert_eq!(world.tanks()[0].stats.shots, 1);
//! # Ok::<(), arena::world::TankCountError>(())
//! ```

pub mod angle;
mod body;
mod dice;
mod format;
mod generate;
mod map;
pub mod rules;
mod shell;
mod step;
mod vehicle;

use serde::{Deserialize, Serialize};
use std::fmt;

pub use body::{Body, Contact, Radar};
pub use dice::Dice;
pub use glam::Vec2;
pub use map::{Map, Station, StationKind, Tile, Walls};
pub use shell::{Impact, Shell};
pub use vehicle::{Controls, Stats, Vehicle};

/// Everything physical in a match. The same map and controls give the same world on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    format: format::Format,
    ticks: u32,
    map: Map,
    #[serde(deserialize_with = "counted_tanks")]
    tanks: Vec<Vehicle>,
    shells: Vec<Shell>,
    impacts: Vec<Impact>,
}

impl World {
    /// Puts `tanks` tanks on the map's starts.
    ///
    /// # Errors
    /// If there are fewer than [`rules::MIN_TANKS`] or more than [`rules::MAX_TANKS`].
    pub fn new(map: Map, tanks: usize) -> Result<Self, TankCountError> {
        TankCountError::check(tanks)?;
        let facing_middle = |&start: &Vec2| Vehicle::new(start, angle::of(Map::SIZE / 2.0 - start));
        let tanks = map.starts[..tanks].iter().map(facing_middle).collect();
        let room = rules::MAX_TANKS;
        let (shells, impacts) = (Vec::with_capacity(room), Vec::with_capacity(room));
        Ok(Self { format: format::Format, ticks: 0, map, tanks, shells, impacts })
    }

    /// How many ticks have passed.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The walls, stations and starts.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The tanks, wrecks included.
    pub fn tanks(&self) -> &[Vehicle] {
        &self.tanks
    }

    /// The tanks, to set a scenario up.
    pub fn tanks_mut(&mut self) -> &mut [Vehicle] {
        &mut self.tanks
    }

    /// The shells in flight.
    pub fn shells(&self) -> &[Shell] {
        &self.shells
    }

    /// Where shells ended in the last tick.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// The world as the driver of tank `index` has it.
    ///
    /// # Panics
    /// If there is no such tank.
    pub fn body(&mut self, index: usize) -> Body<'_> {
        assert!(index < self.tanks.len(), "there is no tank {index} among {}", self.tanks.len());
        Body { world: self, index }
    }

    /// Whether time is up or at most one tank is left. [`step`](Self::step) still works afterwards.
    pub fn is_over(&self) -> bool {
        self.ticks >= rules::TIME_LIMIT || self.survivors().nth(1).is_none()
    }

    /// The index of the only tank left.
    pub fn winner(&self) -> Option<usize> {
        let mut survivors = self.survivors();
        survivors.next().filter(|_| survivors.next().is_none())
    }

    fn survivors(&self) -> impl Iterator<Item = usize> {
        (0..self.tanks.len()).filter(|&index| self.tanks[index].is_alive())
    }
}

/// A match was asked for with too few or too many tanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TankCountError(usize);

impl TankCountError {
    fn check(tanks: usize) -> Result<(), Self> {
        if (rules::MIN_TANKS..=rules::MAX_TANKS).contains(&tanks) { Ok(()) } else { Err(Self(tanks)) }
    }
}

impl fmt::Display for TankCountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a match has {} to {} tanks, not {}", rules::MIN_TANKS, rules::MAX_TANKS, self.0)
    }
}

impl std::error::Error for TankCountError {}

fn counted_tanks<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Vehicle>, D::Error> {
    let tanks = Vec::deserialize(deserializer)?;
    TankCountError::check(tanks.len()).map_err(serde::de::Error::custom)?;
    Ok(tanks)
}
