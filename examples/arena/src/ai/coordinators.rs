//! Layer 7. A coordinator sets right two orders that are each correct alone.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::Event;
use super::geometry::turret_turn;
use crate::world::rules::HULL_TURN_RATE;

statechart! {
    /// The hull carries the turret with it. This takes the hull's turn off the turret's, and sends the turret
    /// the long way round when the hull makes that quicker.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Stabiliser {
        events Event;

        on StopTurn => HullSteady;
        on TurnLeft => HullTurningLeft;
        on TurnRight => HullTurningRight;

        state HullSteady { on Swing(angle) => { emit!(TurnTurret(turret_turn(*angle, 0.0))); } }
        state HullTurningLeft {
            on Swing(angle) => { emit!(TurnTurret(turret_turn(*angle, -HULL_TURN_RATE))); }
        }
        state HullTurningRight {
            on Swing(angle) => { emit!(TurnTurret(turret_turn(*angle, HULL_TURN_RATE))); }
        }
    }

    /// A [`Stabiliser`] that takes no notice of the hull, so that each turn drags the gun off its mark.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Unstabilised from Stabiliser {
        remove state HullTurningLeft;
        remove state HullTurningRight;
    }
}
