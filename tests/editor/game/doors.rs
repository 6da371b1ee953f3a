//! Saves, conditions, an SCXML file and the other semantics.

use serde::{Deserialize, Serialize};
use walkon::prelude::*;

statechart! {
    pub chart Gate from scxml "charts/gate.scxml" {
        context keys: u32;
        /// About creaks.
        let creaks: u32;
        guard has_key = *keys > self.creaks;
        action creak { self.creaks += 1; }
    }

    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub chart Winch {
        semantics statemate synchronous;
        limits { steps: 16 }
        events Crank { Turn, #[cfg(any())] Jam }
        /// About turns.
        #[was(rounds)]
        let turns: u8;

        state Working {
            history Again;
            on Turn => reenter Slack { self.turns += random!(1..3); }
            #[cfg(any())]
            on Jam => Again;
            /// About Slack.
            #[was(Loose)]
            state Slack { on entered(Slack) if self.turns > 3 => Again; }
        }
    }
}

variants! {
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Portcullis {
        events Crank;
        limits { queue: 8 }
        params { wear: u8 in 0..3; }
        components { hoist: Winch { turns: wear } later none; spare: none later Winch; }
    }
}
