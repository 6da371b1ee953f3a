//! A chart's running timers.

use core::time::Duration;

use crate::Nanos;

/// The time left in each of `N` slots. Timers that can never run together share a slot, and
/// slots are in document order.
///
/// Counting down needs no clock that could wrap, and makes machines with the same time left equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timers<const N: usize>(pub(crate) [Nanos; N]);

impl<const N: usize> Timers<N> {
    /// No timer is running.
    pub const STOPPED: Self = Self([Nanos::NEVER; N]);

    /// Makes `slot` due after `delay`.
    #[inline]
    pub fn start(&mut self, slot: usize, delay: Duration) {
        self.0[slot] = Nanos::from(delay).as_delay();
    }

    /// Cancels `slot`.
    #[inline]
    pub fn stop(&mut self, slot: usize) {
        self.0[slot] = Nanos::NEVER;
    }

    /// Whether `slot` has time left.
    #[inline]
    #[must_use]
    pub fn is_running(&self, slot: usize) -> bool {
        self.0[slot] != Nanos::ZERO && self.0[slot] != Nanos::NEVER
    }

    /// Stops `slot`, and gives what it had left to the slot `to` of `other`.
    #[inline]
    pub fn move_to<const M: usize>(&mut self, slot: usize, other: &mut Timers<M>, to: usize) {
        other.0[to] = self.0[slot];
        self.stop(slot);
    }

    /// The time until the first one is due.
    #[inline]
    #[must_use]
    pub fn time_left(&self) -> Nanos {
        self.0.iter().copied().fold(Nanos::NEVER, Nanos::min)
    }

    /// Counts every running timer down.
    #[inline]
    pub fn elapse(&mut self, time: Nanos) {
        for left in &mut self.0 {
            *left = left.minus(time);
        }
    }

    /// The time left in each slot.
    #[must_use]
    pub fn slots(&self) -> &[Nanos] {
        &self.0
    }

    /// The time left in each slot, for a reloaded chart to change.
    #[cfg(feature = "hot")]
    pub fn slots_mut(&mut self) -> &mut [Nanos] {
        &mut self.0
    }

    /// Whether `slot` has a timer that was added to the chart after the machine was saved, and is yet to be started.
    #[must_use]
    pub fn is_unstarted(&self, slot: usize) -> bool {
        self.0[slot] == Nanos::UNSTARTED
    }

    /// Whether any slot has such an unstarted timer.
    #[must_use]
    pub fn has_unstarted(&self) -> bool {
        self.0.contains(&Nanos::UNSTARTED)
    }

    /// Stops the first slot that is due, and returns it.
    #[inline]
    pub fn take_due(&mut self) -> Option<usize> {
        let slot = self.0.iter().position(|&left| left == Nanos::ZERO)?;
        self.stop(slot);
        Some(slot)
    }
}

/// `delay` times a factor, to the nearest nanosecond. A factor below zero, or NaN, counts as zero.
#[must_use]
pub fn scaled(delay: Duration, factor: Option<[f64; 1]>) -> Duration {
    let [factor] = factor.unwrap_or([1.0]);
    Duration::from_nanos((Nanos::from(delay).get() as f64 * factor + 0.5) as u64)
}
