//! An NPC with every section and edit.

use walkon::prelude::*;

use crate::derived::{Recruit, Veteran};
use crate::guards::{Duel, Hound, Sentry, Stimulus};
use crate::world::{Howl, Yard};

variants! {
    /// About Watchman.
    pub npc Watchman {
        context Yard;
        events Stimulus;
        inputs Noise, Whistle;
        outputs Shout;

        mapping Kennel for Howl {
            in Spotted(stranger) if stranger.distance < 5.0 => Scent(stranger.distance);
            out Growl => Noise;
        }

        given {
            /// About seniority.
            seniority: u32 = 1;
        }
        params {
            /// About badge_number.
            badge_number: u32 from [seniority, 7] unique;
            /// About nerve.
            nerve: f32 in 0.0..=1.0 ~ normal(0.5, 0.2);
            /// About vigour.
            vigour: u32 = if chance(nerve) { 8 } else { one_of { 1 => 2, 2 => 3 } };
            hunger: f32 = nerve.sqrt();
        }
        require nerve > 0.1 || vigour > badge_number;

        layer senses {
            /// About dog.
            dog: Hound { keenness in 0.0..=nerve, hunger } via Kennel if chance(0.5);
        }
        components {
            /// About brain.
            brain: one_of { 3 => Sentry { courage: nerve }, 1 => Veteran { courage: 1.0, scars: vigour } };
        }
        ends with brain;

        variant Regular {}
        /// About Coward.
        #[weight(2)]
        variant Coward {
            set nerve in 0.2..=0.3;
            remove dog;
            replace brain: Sentry;
            add fists: Duel { stamina: vigour } to senses;
        }
        #[count(1..=2)]
        variant Brute { set vigour = 9; add squire: Recruit; }
    }
}
