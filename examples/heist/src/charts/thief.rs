//! The thief, who stands in for a player.

use serde::{Deserialize, Serialize};
use walkon::{Pace, prelude::*};

use super::{Event, walk::Walk};
use crate::world::{Cx, GATE, Id, VAULT};

statechart! {
    /// Gets to the vault, and out again.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Job {
        context cx: Cx<'_>;
        events Event;
        let wounds: u32;

        sequence Stealing {
            on Strike => { self.wounds += 1; }
            on Blow(damage) => { self.wounds += damage; }
            when self.wounds >= 100 => fail;

            state Sneaking = Walk(VAULT, 1.5);
            state Forcing { after 5s => succeed { emit!(Clang); } }
            state Duelling {
                every 1s => { emit!(Stab); }
                every 4s..7s => { emit!(Kick); }
                on Yield => succeed;
            }
            state Fleeing = Walk(GATE, 3.5);
        }
    }

    /// Answers a guard's blow.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Tricks {
        context cx: Cx<'_>;
        events Event;

        state Ready {
            on Strike(guard) => one_of no_repeat {
                1 => Shoving(*guard),
                1 => Drugging(*guard, Pace::PAUSED),
                1 => Drugging(*guard, Pace::FULL.scaled(1, 3)),
                2 => Hiding,
            };
        }
        state Shoving(guard: Id) { entry { emit!(Shove(self.guard)); } after 2s => Ready; }
        /// While this lasts, the game gives that guard this pace.
        state Drugging(guard: Id, pace: Pace) { after 4s => Ready; }
        state Hiding {
            cooldown 10s;
            entry { cx.town.is_smoky = true; }
            exit { cx.town.is_smoky = false; }
            after 12s => Ready;
        }
    }
}

variants! {
    /// He succeeds if he escapes, and fails if he is caught.
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Thief {
        context Cx<'_>;
        events Event;
        components { job: Job; tricks: Tricks; }
        ends with job;
    }
}
