//! Layer 1. Sensors watch the world, which changes all the time, and speak when something matters.

use serde::{Deserialize, Serialize};
use std::time::Duration;
use walkon::prelude::*;

use super::Event;
use crate::world::rules::MAX_FUEL;
use crate::world::{Body, Contact};

/// Where a [`Radar`] sits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mount {
    /// It sees all round, but not far.
    #[default]
    Hull,
    /// It sees far, but only where the gun points.
    Turret,
}

statechart! {
    /// Says when fuel runs low, and when the tank has filled up.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart FuelGauge {
        context body: Body<'_>;
        events Event;
        /// The fuel that counts as low.
        let reserve: f32 = 30.0;

        state Enough { when body.tank().fuel < self.reserve => Low { emit!(FuelLow); } }
        state Low { when body.tank().fuel >= MAX_FUEL => Enough { emit!(FuelFull); } }
    }

    /// Feels each hit, and says when the damage is too much.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart DamageGauge {
        context body: Body<'_>;
        events Event;
        /// The damage that counts as high.
        let nerve: f32 = 60.0;
        /// The damage taken so far, mended or not.
        let felt: f32;

        when body.tank().stats.damage_taken > self.felt => {
            self.felt = body.tank().stats.damage_taken;
            emit!(Hit);
        }
        state Sound { when body.tank().damage >= self.nerve => Battered { emit!(DamageHigh); } }
        state Battered { when body.tank().damage <= 0.0 => Sound { emit!(Repaired); } }
    }

    /// Sweeps for enemies and stations. Nothing else sees them, so its period is the tank's reaction time.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Radar {
        context body: Body<'_>;
        events Event;
        /// Which of the two it is.
        let mount: Mount;
        /// The time between sweeps.
        let period: Duration = 200ms;
        /// The nearest enemy on the last sweep.
        let echo: Option<Contact>;

        every self.period => {
            let radar = match self.mount {
                Mount::Hull => body.hull_radar(),
                Mount::Turret => body.turret_radar(),
            };
            for station in radar.stations() {
                emit!(StationSighted(station));
            }
            self.echo = radar.nearest_enemy();
            if let Some(enemy) = self.echo {
                emit!(Echo(enemy));
            }
        }
        state Clear { when self.echo.is_some() => Tracking { emit!(EnemySighted); } }
        state Tracking { when self.echo.is_none() => Clear { emit!(EnemyOutOfSight); } }
    }
}
