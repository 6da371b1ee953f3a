//! Asking a machine's `when` guards without taking a step.
//!
//! On most ticks no guard holds. So the guards are asked first, through `&self`, and a step is set up only if
//! one does. That step is told what has been [`Found`], and asks none of them a second time.

use core::time::Duration;

use super::Step;
use crate::{Host, StepError};

/// The guards that a machine is waiting on: a bit for each, in the order in which a step asks them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polled(u32);

impl Polled {
    /// A tick does nothing until a timer is due.
    pub const NOTHING: Self = Self(0);

    /// Every tick needs a step, as for a `during` block or a guard that draws.
    pub const BUSY: Self = Self(1 << Self::CAPACITY);

    /// How many guards can have a bit. The compiler has the same number.
    const CAPACITY: u32 = 31;

    /// Adds guard number `guard`, if `is_polled`.
    #[inline(always)]
    #[must_use]
    pub const fn with(self, guard: u32, is_polled: bool) -> Self {
        Self(self.0 | (is_polled as u32) << guard)
    }

    /// Whether it has guard number `guard`.
    #[inline(always)]
    #[must_use]
    pub const fn has(self, guard: u32) -> bool {
        self.0 >> guard & 1 != 0
    }

    /// Whether it needs a step on every tick.
    #[inline(always)]
    #[must_use]
    pub const fn is_busy(self) -> bool {
        self.has(Self::CAPACITY)
    }

    /// Adds the guards of a component that has `count`, numbering them from `first`.
    #[inline(always)]
    pub(crate) const fn with_part(self, part: Self, first: u32, count: u32) -> Self {
        if first + count > Self::CAPACITY || count == 0 {
            return self.with(Self::CAPACITY, part.0 != 0);
        }
        Self(self.0 | (part.0 & !Self::BUSY.0) << first | part.0 & Self::BUSY.0)
    }

    /// The reverse, for a machine that is not busy.
    #[inline(always)]
    #[must_use]
    pub const fn part(self, first: u32, count: u32) -> Self {
        if first + count > Self::CAPACITY {
            Self::NOTHING
        } else {
            Self(self.0 >> first & ((1 << count) - 1))
        }
    }
}

/// The number of the first guard that holds. Those before it are known not to.
#[derive(Clone, Copy, Debug)]
pub struct Found(i32);

impl Found {
    /// No guard has been asked.
    pub const UNASKED: Self = Self(-1);

    /// Guard number `guard` is the one.
    #[inline(always)]
    #[must_use]
    pub const fn at(guard: u32) -> Self {
        Self(guard.cast_signed())
    }

    /// Whether guard number `guard` is known to hold.
    #[inline(always)]
    #[must_use]
    pub const fn is(self, guard: i32) -> bool {
        self.0 == guard
    }

    /// Whether guard number `guard` has yet to be asked.
    #[inline(always)]
    #[must_use]
    pub const fn is_before(self, guard: i32) -> bool {
        self.0 < guard
    }

    /// What an NPC calls it, if its component's guards are numbered from `first`.
    #[inline(always)]
    #[must_use]
    pub const fn in_whole(self, first: u32) -> Self {
        Self(self.0 + first.cast_signed())
    }

    /// The reverse.
    #[inline(always)]
    pub(crate) const fn in_part(self, first: u32) -> Self {
        Self(self.0 - first.cast_signed())
    }
}

/// The last part of a tick.
#[inline(always)]
pub(crate) fn poll<M: Step<C> + ?Sized, C: ?Sized, H: Host<M::Event>>(
    machine: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut H,
) -> Result<(), StepError> {
    let polled = machine.__polled();
    // A recorder is told of each guard that says no.
    if polled.is_busy() || (H::IS_RECORDING && polled != Polled::NOTHING) {
        return machine.update_with(context, dt, host);
    }
    match M::__ask(Some(machine), polled, context) {
        Some(found) => react(machine, context, dt, found, host),
        None => Ok(()),
    }
}

#[cold]
#[inline(never)]
fn react<M: Step<C> + ?Sized, C: ?Sized>(
    machine: &mut M,
    context: &mut C,
    dt: Duration,
    found: Found,
    host: &mut impl Host<M::Event>,
) -> Result<(), StepError> {
    machine.__update_with(context, dt, found, host)
}
