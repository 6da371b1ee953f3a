//! Layer 8. Actuators alone touch the controls.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::Event;
use crate::world::{Body, rules};

statechart! {
    /// Works the tracks.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Motor {
        context body: Body<'_>;
        events Event;
        /// The share of full speed that it drives at.
        let pace: f32 = 1.0;

        parallel Running {
            state Drive {
                on Stop if !is_in!(Stopped) => Stopped;
                on Forward => MovingForward;
                on Backward => MovingBack;

                state Stopped { entry { body.controls().throttle = 0.0; } }
                state MovingForward { entry { body.controls().throttle = self.pace; } }
                state MovingBack { entry { body.controls().throttle = -self.pace; } }
            }
            state Turn {
                on StopTurn if !is_in!(GoingStraight) => GoingStraight;
                on TurnLeft => TurningLeft;
                on TurnRight => TurningRight;

                state GoingStraight { entry { body.controls().hull_turn = 0.0; } }
                state TurningLeft { entry { body.controls().hull_turn = -1.0; } }
                state TurningRight { entry { body.controls().hull_turn = 1.0; } }
            }
        }
    }

    /// Turns the turret, and pulls the trigger.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub chart Turret {
        context body: Body<'_>;
        events Event;

        on TurnTurret(rate) => { body.controls().turret_turn = *rate; }

        state Holding { on Shoot => Firing; }
        state Firing {
            entry { body.controls().fire = true; }
            exit { body.controls().fire = false; }
            // Two ticks, since a timer can start an instant before its tick ends.
            after rules::TICK * 2 => Holding;
        }
    }
}
