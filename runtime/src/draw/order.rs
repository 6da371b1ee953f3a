//! Shuffles in which any one position can be computed without computing the rest, for `unique` parameters.

use super::key::{Key, NameHash};
use crate::mix::mix;

/// Enough that neighbouring places are unrelated, in a list of any length that fits in a game.
const ROUNDS: u64 = 32;

/// An NPC's position in its seed's population, which decides its `unique` elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat {
    pub(crate) seed: u64,
    pub(crate) index: u64,
}

impl Seat {
    /// The index that this seat picks in a list of `length`, which must not be zero. Each run of `length` seats picks
    /// every index once.
    pub(crate) fn position(self, name: NameHash, length: usize) -> usize {
        let length = length as u64;
        let order = Key::new(self.seed, self.index / length).stream(name);
        // The swap-or-not shuffle: each round pairs the positions off, and a coin for each pair swaps it.
        let mut position = self.index % length;
        for round in 0..ROUNDS {
            let key = mix(order.wrapping_add(mix(round + 1)));
            let pivot = key % length;
            let partner = if pivot >= position { pivot - position } else { length - (position - pivot) };
            if mix(key ^ mix(position.max(partner))) >> 63 == 1 {
                position = partner;
            }
        }
        position as usize
    }
}
