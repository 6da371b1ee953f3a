//! The usual way to make each NPC reproducible alone: seed a `StdRng` for it.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::{Draws, normal};

#[inline]
pub(super) fn spawn(seed: u64, index: u64) -> Draws {
    let mut random = StdRng::seed_from_u64(seed << 32 | index);
    let numbers =
        std::array::from_fn(
            |at| if at < 9 { random.random_range(1.0..=3.0) } else { normal(random.random()) },
        );
    let choices = std::array::from_fn(|_| {
        let roll = random.random_range(0..100_u32);
        u8::from(roll >= 50) + u8::from(roll >= 80)
    });
    (numbers, choices)
}
