use serde::{Deserialize, Serialize};
use walkon::prelude::*;
use walkon::{Host, StepError};

use crate::ai::{Event, Tank};
use crate::world::{Body, rules};

/// Who works a tank's controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Driver {
    /// The eight-layer AI.
    Ai(Box<Tank>),
    /// The yardstick, which drives and fires at random.
    Random(RandomDriver),
    /// The game, through [`Match::controls`](super::Match::controls).
    Manual,
}

impl Driver {
    /// The [`RandomDriver`] of this seed.
    pub fn random(seed: u64) -> Self {
        Self::Random(RandomDriver::new().seeded(seed))
    }

    /// The AI, if that is who drives.
    pub fn ai(&self) -> Option<&Tank> {
        if let Self::Ai(tank) = self { Some(tank) } else { None }
    }

    pub(super) fn drive(
        &mut self,
        body: &mut Body<'_>,
        host: &mut impl Host<Event>,
    ) -> Result<(), StepError> {
        match self {
            Self::Ai(tank) => tank.tick_with(body, rules::TICK, host),
            Self::Random(driver) => driver.tick(body, rules::TICK),
            Self::Manual => Ok(()),
        }
    }
}

impl From<Tank> for Driver {
    fn from(tank: Tank) -> Self {
        Self::Ai(Box::new(tank))
    }
}

statechart! {
    /// Sets every control at random, about once a second.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart RandomDriver {
        context body: Body<'_>;

        state Careering {
            entry {
                let controls = body.controls();
                controls.throttle = if chance!(0.75) { 1.0 } else { -1.0 };
                controls.hull_turn = random!(-1.0..=1.0);
                controls.turret_turn = random!(-1.0..=1.0);
                controls.fire = chance!(0.75);
            }
            after 300ms..1500ms => Careering;
        }
    }
}
