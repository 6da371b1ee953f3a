//! Fuzzy rules with every declaration.

use walkon::prelude::*;

fuzzy! {
    /// About Morale.
    pub rules Morale {
        /// About caution.
        let caution: f32 = 30.0;

        /// About enemy.
        input enemy in 0..=100 {
            /// About near.
            near: falling(10, self.caution),
            far: rising(10, self.caution),
        }
        /// About tactic.
        output tactic in 0..=100 {
            /// About retreat.
            retreat: falling(20, 60),
            charge: rising(40, 80),
        }
        /// About panic.
        conclusion panic;

        if enemy is far then tactic is charge;
        if enemy is very near then tactic is retreat and panic;
        if not (enemy is far or enemy is near) then retreat;
    }
}
