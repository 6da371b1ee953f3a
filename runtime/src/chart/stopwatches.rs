//! How long a chart's states have been active.

use core::time::Duration;

use crate::Nanos;

/// The elapsed time of each of the `N` states that read `self.elapsed()`. It is zero for a state that is neither active
/// nor kept by a `resume`, so that machines that will behave alike compare as equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stopwatches<const N: usize>([Nanos; N]);

impl<const N: usize> Stopwatches<N> {
    /// No time has passed.
    pub const ZERO: Self = Self([Nanos::ZERO; N]);

    /// The time in `slot`.
    #[inline]
    #[must_use]
    pub fn get(&self, slot: usize) -> Duration {
        Duration::from_nanos(self.0[slot].get())
    }

    /// Sets `slot` to zero.
    #[inline]
    pub fn reset(&mut self, slot: usize) {
        self.0[slot] = Nanos::ZERO;
    }

    /// Adds `time` to `slot`.
    #[inline]
    pub fn elapse(&mut self, slot: usize, time: Nanos) {
        self.0[slot] = Nanos::new(self.0[slot].get().saturating_add(time.get()));
    }

    /// The time in each slot.
    #[must_use]
    pub fn slots(&self) -> &[Nanos] {
        &self.0
    }

    /// The time in each slot, for a load to fill.
    pub fn slots_mut(&mut self) -> &mut [Nanos] {
        &mut self.0
    }
}
