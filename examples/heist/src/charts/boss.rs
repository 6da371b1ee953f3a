//! The warden of the vault.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

use super::Event;

statechart! {
    /// Gains a move in each phase, and finishes every attack that it begins.
    #[derive(Clone, Serialize, Deserialize)]
    pub chart Boss {
        events Event;
        let health: u32 = 30;

        state Dozing { on Clang => Awake; }
        parallel Awake {
            on Stab => { self.health = self.health.saturating_sub(1); }
            when self.health == 0 => Beaten { emit!(Yield); }

            state Phase {
                state Wary { when self.health <= 20 => Angry; }
                state Angry { when self.health <= 10 => Furious; }
                state Furious {}
            }
            state Moves {
                state Recovering {
                    on Kick => Staggered;
                    after 500ms..1s => one_of no_repeat { 1 => Slash, 2 => Slam, 4 => Whirl };
                }
                state Staggered { after 1s => Recovering; }
                state Attacking {
                    commit;
                    defer latest Kick;
                    state Slash { after 600ms => Recovering { emit!(Blow(1)); } }
                    state Slam {
                        requires !is_in!(Wary);
                        cooldown 5s;
                        after 1.5s => Recovering { emit!(Blow(3)); }
                    }
                    state Whirl {
                        requires is_in!(Furious);
                        cooldown 8s;
                        after 2s => Recovering { emit!(Blow(5)); }
                    }
                }
            }
        }
        final Beaten {}
    }
}
