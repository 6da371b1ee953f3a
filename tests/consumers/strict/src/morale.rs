//! Fuzzy rules under the same lints.

use serde::{Deserialize, Serialize};

walkon::fuzzy! {
    /// When to run.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub rules Morale {
        let caution: f32 = 30.0;
        input enemy { near: falling(10, self.caution), far: rising(10, self.caution) }
        input ammo in 0..=12 { low: triangle(0, 0, 5) }
        output speed in 0.0..=1.0 { fast: rising(0.5, 1.0) }
        conclusion shout;
        if enemy is very near then fast and shout;
    }

    /// Has nothing yet.
    #[derive(Debug)]
    pub rules Blank {}
}
