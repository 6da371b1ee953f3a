//! A guard: eyes that grow suspicious, and a brain that acts on what they report.

use std::time::Duration;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::{Event, walk::Walk};
use crate::world::Cx;

statechart! {
    /// Watches for the thief.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Eyes(range: f32) {
        context cx: Cx<'_>;
        events Event;
        /// How long it takes to be sure.
        let doubt: Duration = 2s;

        state Unaware { when cx.sees_thief(self.range) => Suspicious { emit!(Glimpsed(cx.town.thief)); } }
        state Suspicious {
            when !cx.sees_thief(self.range) => Unaware;
            after self.doubt => Sure { emit!(Spotted); }
        }
        state Sure { when !cx.sees_thief(self.range * 1.5) => Unaware { emit!(Lost(cx.town.thief)); } }
    }

    /// Patrols, investigates and fights.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Brain(post: Vec2) {
        context cx: Cx<'_>;
        events Event;
        /// Metres a second.
        let run: f32 = 3.0;
        /// How long a search lasts.
        let patience: Duration = 8s;
        /// How long a shove puts it off.
        let reel: Duration = 2s;

        state OnDuty {
            resume Back;
            on Shove => Reeling;

            state Calm {
                on Glimpsed(at) | Shout(at) => Investigating(*at);
                on Spotted => Fighting { emit!(Shout(cx.body.at)); }

                sequence Patrolling {
                    on done => Patrolling;
                    state Out = Walk(self.post + vec2(0.0, 24.0), 1.2);
                    state Standing { after 1s..6s => succeed; }
                    state Home = Walk(self.post, 1.2);
                }
                sequence Investigating(spot: Vec2) {
                    on done => Patrolling;
                    state Approaching = Walk(self.spot, self.run);
                    state Searching {
                        after self.patience => succeed;
                        state Listening { after 1s..2s => Poking; }
                        state Poking = Walk(self.spot + vec2(random!(-4.0..4.0), random!(-4.0..4.0)), 1.2) {
                            on done => Listening;
                        }
                    }
                }
            }
            state Fighting {
                on Lost(at) => Investigating(*at);

                state Circling {
                    advance(dt) { cx.chase(4.0, self.run, dt); }
                    when cx.sees_thief(6.0) => Attacking;
                }
                sequence Attacking {
                    claim turn: () in cx.town.attacks by cx.me else Circling;
                    after 4s => fail;
                    on done => Circling;

                    state Closing {
                        advance(dt) { cx.chase(1.0, self.run, dt); }
                        when cx.sees_thief(1.5) => succeed;
                    }
                    state Swinging { after 1s => succeed { emit!(Strike(cx.me)); } }
                }
            }
        }
        state Reeling {
            defer latest Spotted | Lost(_) | Shout(_);
            after self.reel => Back;
        }
    }
}

variants! {
    /// One of the night watch.
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Guard {
        context Cx<'_>;
        events Event;
        given { post: Vec2; }
        params { sight: f32 in 8.0..=12.0; }
        components { eyes: Eyes(range: sight); brain: Brain(post: post); }
    }
}
