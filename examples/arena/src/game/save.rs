use serde::Deserialize;
use std::fmt;

use super::{Driver, Match};
use crate::world::World;

impl Match {
    /// The whole match as JSON: the world, and every driver's states, timers and random streams.
    pub fn save(&self) -> String {
        serde_json::to_string(self).expect("every key of a match is a string")
    }

    /// A match that plays on exactly as the saved one would have.
    ///
    /// # Errors
    /// If `json` is damaged, or of a newer format.
    pub fn load(json: &str) -> Result<Self, LoadError> {
        serde_json::from_str(json).map_err(LoadError)
    }
}

/// A saved match could not be read.
#[derive(Debug)]
pub struct LoadError(serde_json::Error);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load the match: {}", self.0)
    }
}

impl std::error::Error for LoadError {}

/// A match as it is read, before it is checked.
#[derive(Deserialize)]
pub(super) struct Saved {
    world: World,
    drivers: Vec<Driver>,
}

impl TryFrom<Saved> for Match {
    type Error = String;

    fn try_from(Saved { world, drivers }: Saved) -> Result<Self, String> {
        if drivers.len() == world.tanks().len() {
            Ok(Self { world, drivers })
        } else {
            Err(format!("it has {} tanks and {} drivers", world.tanks().len(), drivers.len()))
        }
    }
}
