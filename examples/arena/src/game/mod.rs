//! A match: a world, and a driver for each tank.
//!
//! ```
//! use arena::ai::default_tank;
//! use arena::game::{Driver, Match};
//! use arena::world::Map;
//!
//! let drivers = vec![default_tank(7, 0).into(), Driver::random(7)];
//! let outcome = Match::new(Map::generate(7), drivers)?.run()?;
//! assert_eq!(outcome.winner, Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod driver;
mod save;

use serde::{Deserialize, Serialize};
use walkon::{Host, StepError};

use crate::ai::Event;
use crate::world::{Controls, Map, Stats, TankCountError, Vehicle, World};
pub use driver::{Driver, RandomDriver};
pub use save::LoadError;

/// A match under way. The same map and drivers play the same match on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "save::Saved")]
pub struct Match {
    // It comes first because it holds the save's version.
    world: World,
    drivers: Vec<Driver>,
}

/// How a match stands, or how it ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The index of the only tank left. `None` is a draw, once the match is over.
    pub winner: Option<usize>,
    /// How many ticks have been played.
    pub ticks: u32,
    /// Each tank's figures.
    pub tanks: Vec<TankOutcome>,
}

/// One tank's part in an [`Outcome`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TankOutcome {
    /// Whether it is not a wreck.
    pub alive: bool,
    /// The damage that it has now.
    pub damage: f32,
    /// The fuel that it has left.
    pub fuel: f32,
    /// What it has done.
    #[serde(flatten)]
    pub stats: Stats,
}

impl Match {
    /// Gives each driver a tank on `map`.
    ///
    /// # Errors
    /// If there are too few or too many drivers for a [`World`].
    pub fn new(map: Map, drivers: Vec<Driver>) -> Result<Self, TankCountError> {
        Ok(Self { world: World::new(map, drivers.len())?, drivers })
    }

    /// The map, the tanks and the shells.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The tanks, to set a scenario up.
    pub fn tanks_mut(&mut self) -> &mut [Vehicle] {
        self.world.tanks_mut()
    }

    /// The drivers, in the order of their tanks.
    pub fn drivers(&self) -> &[Driver] {
        &self.drivers
    }

    /// The controls of tank `index`, if its driver is [`Driver::Manual`].
    pub fn controls(&mut self, index: usize) -> Option<&mut Controls> {
        matches!(self.drivers.get(index)?, Driver::Manual)
            .then(|| &mut self.world.tanks_mut()[index].controls)
    }

    /// Whether time is up or at most one tank is left.
    pub fn is_over(&self) -> bool {
        self.world.is_over()
    }

    /// Plays one tick: the driver of each live tank, and then the world.
    ///
    /// # Errors
    /// The first error of a driver. The tick is played to its end all the same.
    pub fn step(&mut self) -> Result<(), StepError> {
        self.step_with::<()>(&mut [])
    }

    /// [`step`](Self::step), showing `hosts[i]` what the AI of tank `i` does. There may be fewer hosts than tanks.
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_with<H: Host<Event>>(&mut self, hosts: &mut [H]) -> Result<(), StepError> {
        let mut result = Ok(());
        for (index, driver) in self.drivers.iter_mut().enumerate() {
            let mut body = self.world.body(index);
            if body.tank().is_alive() {
                result = result.and(match hosts.get_mut(index) {
                    Some(host) => driver.drive(&mut body, host),
                    None => driver.drive(&mut body, &mut ()),
                });
            }
        }
        self.world.step();
        result
    }

    /// Plays until the match is over.
    ///
    /// # Errors
    /// The first error of a driver. The match can be played on afterwards.
    pub fn run(&mut self) -> Result<Outcome, StepError> {
        self.run_with::<()>(&mut [])
    }

    /// [`run`](Self::run), with hosts as for [`step_with`](Self::step_with).
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_with<H: Host<Event>>(&mut self, hosts: &mut [H]) -> Result<Outcome, StepError> {
        while !self.is_over() {
            self.step_with(hosts)?;
        }
        Ok(self.outcome())
    }

    /// How the match stands.
    pub fn outcome(&self) -> Outcome {
        let figures = |tank: &Vehicle| TankOutcome {
            alive: tank.is_alive(),
            damage: tank.damage,
            fuel: tank.fuel,
            stats: tank.stats,
        };
        let tanks = self.world.tanks().iter().map(figures).collect();
        Outcome { winner: self.world.winner(), ticks: self.world.ticks(), tanks }
    }
}
