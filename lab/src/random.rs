//! The lab's seeded generator. Its values are the same on every platform and in every release.

use walkon::__private::Stream;

/// The generator of walkon's charts, with the draws that the lab needs.
#[derive(Clone, Debug)]
pub(crate) struct Random(Stream);

impl Random {
    /// The stream that `seed` gives for one `purpose`. Different purposes are independent.
    pub(crate) fn new(seed: u64, purpose: u64) -> Self {
        Self(Stream::new(seed, purpose))
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0.bits()
    }

    /// Even and odd by turns, as are a duel's sides, and under 2^53, so that any reader of JSON keeps it exact.
    pub(crate) fn trial_seed(&mut self, turn: usize) -> u64 {
        (self.bits() >> 12 << 1) | (turn % 2) as u64
    }

    /// Uniform in [0, 1).
    pub(crate) fn unit(&mut self) -> f64 {
        self.0.unit()
    }

    /// Uniform in `0..count`, whatever the width of `usize`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
