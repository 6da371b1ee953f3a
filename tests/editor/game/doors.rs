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

    #[derive(Clone, Serialize, Deserialize)]
    pub chart Chain(
        /// About links.
        links: u8,
    ) {
        state Hanging { every 1s => { self.links /= 2; } }
    }

    pub chart Drawbridge(span: u8) {
        state Lowered = Chain(self.span + 1) { exit { self.span = self.links; } }
    }
}

variants! {
    #[derive(Clone, Serialize, Deserialize)]
    pub npc Portcullis {
        events Crank;
        limits { queue: 8 }
        params { wear: u8 = one_of { #[cfg(any())] 1 => missing(), 1 => 3 }; }
        components {
            hoist: Winch { turns: wear, #[cfg(any())] missing: missing() } later none;
            spare: none later Winch;
            tackle: Chain(links: wear);
        }
    }
}

macro_rules! trap {
    ($chart:ident, $npc:ident, $delay:expr, $depth:expr) => {
        statechart! { pub chart $chart { state Armed { after $delay => Sprung; } state Sprung {} } }
        variants! { pub npc $npc { params { depth: u8 in $depth; } components { lid: $chart; } } }
    };
}

trap!(Lid, Pit, 1s..2s, 3..=9);
