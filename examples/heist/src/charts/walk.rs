//! The task that the other charts are built from.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::Event;
use crate::world::Cx;

statechart! {
    /// Asks for a path and follows it. It fails if three requests do.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Walk(to: Vec2, speed: f32) {
        context cx: Cx<'_>;
        events Event;

        sequence Trip {
            state Asking {
                restart; // The answer may have come during an interruption.
                retry 2 after 300ms..600ms;
                entry { cx.ask_way(self.to); }
                on Way(to) if *to == self.to => succeed;
                on NoWay(to) if *to == self.to => fail;
            }
            state Moving {
                advance(dt) { cx.step(self.to, self.speed, dt); }
                when cx.distance(self.to) < 0.1 => succeed;
            }
        }
    }
}
