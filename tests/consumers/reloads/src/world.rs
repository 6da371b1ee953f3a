//! What the random charts are written against.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use walkon::{Pool, Step};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    A,
    B,
    C,
    D,
    Hit(u32),
    /// Only emitted: the number of an action, and one that it has read.
    Did(u32, u32),
}

/// The charts' computed delay.
pub fn delay(number: u32) -> Duration {
    Duration::from_millis(2 * u64::from(number))
}

pub struct World {
    pub n: u32,
    #[allow(dead_code, reason = "only a chart with a claim reads it, and the chosen seeds may have none")]
    pub me: u32,
    pub pool: Pool<()>,
}

impl World {
    /// Some lives have too few places, or none, so that they stand in line.
    pub fn of(life: u64) -> Self {
        Self { n: 0, me: 7, pool: Pool::from_iter([((), [0, 1, 4, 4][life as usize % 4])]) }
    }
}

/// A random chart, or an NPC that has one.
pub trait Subject: Step<World, Event = Event> + Clone + Serialize {
    fn made(life: u64) -> Self;

    /// Sets the two switches that a derived chart may use.
    fn switch(&mut self, on: [bool; 2]);
}

walkon::statechart! {
    /// The other component of each NPC, which is never reloaded.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Bystander {
        events Event;
        entry { emit!(Did(1000, 0)); }
        exit { emit!(Did(1001, 0)); }
        state Watching { every 7ms => { emit!(B); } }
    }
}
