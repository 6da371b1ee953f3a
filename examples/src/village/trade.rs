//! The last layer: turns time at work into coins, each trade in its own way.

use walkon::prelude::*;

use super::{Activity, Body, Event};

statechart! {
    /// Reaps, binds and stacks, and takes up an interrupted sheaf at the stage where it was left.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Sickle {
        context body: Body;

        /// Not at work.
        state LaidDown { when body.is(Activity::Working) => SameSheaf; }
        /// One coin for each sheaf.
        state Harvesting {
            history SameSheaf => Reaping;
            when !body.is(Activity::Working) => LaidDown;

            /// Cutting the corn.
            state Reaping { after 10min..20min => Binding; }
            /// Tying the sheaf.
            state Binding { after 5min => Stacking; }
            /// Carrying it to the stack.
            state Stacking { after 3min => Reaping { body.tally.coins += 1; } }
        }
    }

    /// Waits for customers and haggles with them.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Stall {
        context body: Body;
        /// The price that it asks first.
        let price: u32 = 4;

        /// Not at work.
        state Shut { when body.is(Activity::Working) => Open; }
        /// Trading.
        state Open {
            when !body.is(Activity::Working) => Shut;

            /// Between customers.
            state Waiting { after 5min..25min => Haggling; }
            /// The price sinks until the customer buys, or nothing is left to gain.
            state Haggling {
                let discount: u32 = 0;
                every 2min => { self.discount += 1; }
                when self.discount >= self.price => Waiting;
                after 1min..9min => Waiting { body.tally.coins += self.price - self.discount; }
            }
        }
    }

    /// Draws a wage by the half hour, and a bounty for each wolf faced.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub chart Halberd {
        context body: Body;
        events Event;

        on Confront(_) => Levelled;

        /// Not at work.
        state OffGuard { when body.is(Activity::Working) => OnGuard; }
        /// At the gate.
        state OnGuard {
            when !body.is(Activity::Working) => OffGuard;
            every 30min => { body.tally.coins += 2; }
        }
        /// There is no bounty for running away.
        state Levelled {
            on Flee => OffGuard;
            on AllClear => OffGuard { body.tally.coins += 5; }
        }
    }
}
