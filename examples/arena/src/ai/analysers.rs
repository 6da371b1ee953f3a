//! Layer 2. An analyser notices what no single sensor can.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::{Event, geometry};
use crate::world::{Body, Contact};

statechart! {
    /// Sets the radars' echoes against the gun, and says when a shot is worth taking.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart RangeFinder {
        context body: Body<'_>;
        events Event;
        /// The farthest that it will shoot.
        let range: f32 = 8.0;
        /// How many tiles the gun may be off its mark.
        let tolerance: f32 = 0.5;
        /// How much of the enemy's movement the mark allows for.
        let lead: f32 = 1.0;

        state Seeking { on Echo(enemy) if enemy.distance <= self.range => InRange(*enemy); }

        state InRange(enemy: Contact) {
            on Echo(enemy) if enemy.distance <= self.range => { self.enemy = *enemy; }
            on Echo | EnemyOutOfSight => Seeking;
            during(dt) { self.enemy = geometry::reckon(self.enemy, dt); }

            state LiningUp {
                when body.tank().is_loaded()
                    && geometry::miss(body.tank(), self.enemy, self.lead) <= self.tolerance
                    => LinedUp { emit!(ReadyToShoot); }
            }
            state LinedUp { after 100ms => LiningUp; }
        }
    }
}
