//! Tasks, decisions and claims.

use walkon::prelude::*;

use crate::world::Farm;

statechart! {
    /// About Errand.
    pub chart Errand(
        /// About miles.
        miles: u8,
    ) {
        state Trudging { when self.miles > 9 => Astray(self.miles); after 2s => succeed; }
        failure Astray(overshoot: u8) {}
    }

    pub chart Farmhand {
        context farm: Farm;
        /// About zeal.
        let zeal: f32 = 0.5;

        /// About Toiling.
        select Toiling {
            resume Onward;
            every 1s => reconsider;
            margin self.zeal;
            after 9s => Napping;

            /// About Loafing.
            state Loafing { score 1.0 - self.zeal; }
            /// About Milking.
            sequence Milking {
                score farm.daylight;
                claim stool: u8 in farm.stools by farm.badge if *stool > 0 best self.zeal else Loafing;
                on done(Spilt) => Loafing;

                /// About Fetching.
                state Fetching = Errand(self.stool) { retry 2 after 1s; }
                state Pouring { requires self.zeal > 0.1 else Fetching; commit for 1s; after 2s => Spilt; }
                /// About Spilt.
                failure Spilt {}
            }
        }
        state Napping { after 1s => Onward; }
    }
}
