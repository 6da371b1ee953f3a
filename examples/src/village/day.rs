//! The game loop, for one villager.

use walkon::{Host, SpawnError, StepError, prelude::*};

use super::world::TICK;
use super::{Almanac, Body, Event, Outdoors, Villager};

/// A villager and its body, somewhere in their day.
#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    /// The AI.
    pub villager: Villager,
    /// What the AI acts on.
    pub body: Body,
}

impl Day {
    /// The start of `villager`'s day, in bed at home.
    pub fn new(villager: Villager) -> Self {
        let body = Body::asleep_at(villager.params().home);
        Self { villager, body }
    }

    /// The start of the day of villager `index` of `seed`.
    pub fn spawn(seed: u64, index: u64) -> Result<Self, SpawnError> {
        Villager::spawn(seed, index).map(Self::new)
    }

    /// Lives one minute, giving `host` every event that the components emit.
    pub fn step(&mut self, outdoors: Outdoors, host: &mut impl Host<Event>) -> Result<(), StepError> {
        let Self { villager, body } = self;
        body.outdoors = outdoors;
        if let Some(position) = outdoors.wolf.filter(|_| outdoors.is_howling) {
            villager.dispatch_with(body, &Event::Howl(position), host)?;
        }
        villager.tick_with(body, TICK, host)?;
        body.tally.add_minute(body.activity());
        Ok(())
    }

    /// Lives the whole day, showing `watch` the body after each minute.
    pub fn live(&mut self, almanac: &Almanac, mut watch: impl FnMut(&Body)) -> Result<(), StepError> {
        for &outdoors in almanac.minutes() {
            self.step(outdoors, &mut ())?;
            watch(&self.body);
        }
        Ok(())
    }
}
