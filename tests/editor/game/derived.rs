//! Derived charts with every edit, two generations away from their base and in another module.

use walkon::prelude::*;

use crate::guards::{self, Sentry};
use crate::world::Yard;

statechart! {
    /// About Linger.
    pub rule Linger(?pause = 1s) {
        match { ?From: on Whistle => ?To; } // limit: A rule's body
        rewrite { add to ?From { after ?pause => ?To; } }
    }

    /// About Veteran.
    pub chart Veteran from Sentry {
        context post: Yard;
        /// About scars.
        let scars: u32;
        set courage = 0.9;

        add to Calm {
            on Shout { .. } if self.scars > post.footsteps && self.courage > 0.1 => Saluting;
            /// About Saluting.
            state Saluting { after self.patience => Strolling; }
        }
        add to Strolling { exit { self.scars += self.paces; } }
        guard Calm: on Noise if !is_in!(Resting);
        redirect Wary: every to Calm;
        scale timers in Wary by 2.0;
        maybe jumpy: reset Resting on Noise;
        maybe jumpy: add to Veteran { entry { self.scars = 1; } }
        apply Linger(pause: 2s) in Chasing;
    }

    pub chart Captain from Veteran {
        context camp: Yard;
        set scars = 7;
        set patience = 1s;
        remove Calm: on Spotted => Chasing;
        add to Wary { on Spotted(seen) => Chasing(seen.distance); }
        replace Saluting with state Nodding { on Whistle if self.jumpy => Resting; }
        add beside Nodding { state Humming {} }
    }

    pub chart Recruit from guards::Duel {
        add to Lunging { on Noise if self.stamina == 0 => Lunging; }
    }

    pub chart Purse from guards::Hoard<u8> {
        context coins: Vec<u8>;
        add to Hoard { exit { coins.push(self.prize); } }
    }

    pub chart Sleeper from Sentry {
        context bunk: Yard;
        remove state Resting;
        move Fighting to region;
    }
}
