use std::time::Duration;
use walkon::prelude::*;

use super::{Event, Key};
use crate::world::rules::TICK;

statechart! {
    /// Decides when the match moves: it turns real time into `Advance` events, and pauses.
    #[derive(Clone, Debug)]
    pub chart Screen {
        events Event;
        /// The real time that one tick takes at the present speed.
        let period: Duration = TICK;
        /// How many times the panels have moved on by a tank.
        let page: usize;

        state Open {
            on Pressed(Key::Panels) => { self.page += 1; }
            on Pressed(Key::Quit) => Closed;
            on Pressed(key @ (Key::Replay | Key::Next)) => Resume {
                emit!(NewMatch { next_seed: *key == Key::Next });
            }
            on MatchOver => Over;

            state Running {
                history Resume;
                on Pressed(Key::Pause) | FocusLost => Paused;

                state Normal {
                    entry { self.period = TICK; }
                    every self.period => { emit!(Advance); }
                    on Pressed(Key::Slower) => Slow;
                    on Pressed(Key::Faster) => Fast;
                }
                state Slow {
                    entry { self.period = TICK * 4; }
                    every self.period => { emit!(Advance); }
                    on Pressed(Key::Faster) => Normal;
                }
                state Fast {
                    entry { self.period = TICK / 4; }
                    every self.period => { emit!(Advance); }
                    on Pressed(Key::Slower) => Normal;
                }
            }
            state Paused {
                on Pressed(Key::Pause) => Resume;
                on Pressed(Key::OneTick) => { emit!(Advance); }
            }
            state Over {}
        }
        final Closed {}
    }
}
