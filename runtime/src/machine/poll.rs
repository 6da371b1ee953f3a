//! Evaluates a machine's `when` guards without taking a step.
//!
//! On most ticks no guard holds. So the guards are evaluated first, through `&self`, and a step is set up only if one
//! holds. The step is told which guard was [`Found`], so no guard is evaluated twice.

use core::time::Duration;

use super::Step;
use crate::{Host, StepError};

/// The set of guards that a machine is polling: one bit each, in the order in which a step evaluates them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polled(u32);

impl Polled {
    /// A tick does nothing until a timer is due.
    pub const NOTHING: Self = Self(0);

    /// Every tick needs a full step, as for a `during` block or a guard that draws random numbers.
    pub const BUSY: Self = Self(1 << Self::CAPACITY);

    /// How many guards can have a bit. `walkon-compiler` has a matching constant.
    const CAPACITY: u32 = 31;

    /// Adds guard number `guard`, if `is_polled`.
    #[inline(always)]
    #[must_use]
    pub const fn with(self, guard: u32, is_polled: bool) -> Self {
        Self(self.0 | (is_polled as u32) << guard)
    }

    /// Whether the set contains guard number `guard`.
    #[inline(always)]
    #[must_use]
    pub const fn has(self, guard: u32) -> bool {
        self.0 >> guard & 1 != 0
    }

    /// Whether the machine needs a full step on every tick.
    #[inline(always)]
    #[must_use]
    pub const fn is_busy(self) -> bool {
        self.has(Self::CAPACITY)
    }

    /// Adds a component's guards, `part`, renumbered to start at `first`. The component has `count` guards in all.
    #[inline(always)]
    pub(crate) const fn with_part(self, part: Self, first: u32, count: u32) -> Self {
        if first + count > Self::CAPACITY || count == 0 {
            return self.with(Self::CAPACITY, part.0 != 0);
        }
        Self(self.0 | (part.0 & !Self::BUSY.0) << first | part.0 & Self::BUSY.0)
    }

    /// Extracts one component's guards: the inverse of `with_part`. The machine must not be busy.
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

/// The number of the first polled guard that holds. All earlier guards are known to be false.
#[derive(Clone, Copy, Debug)]
pub struct Found(i32);

impl Found {
    /// No guard has been evaluated.
    pub const UNASKED: Self = Self(-1);

    /// Guard number `guard` is the first that holds.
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

    /// Whether guard number `guard` has yet to be evaluated.
    #[inline(always)]
    #[must_use]
    pub const fn is_before(self, guard: i32) -> bool {
        self.0 < guard
    }

    /// Converts a component's guard number to the NPC's numbering, in which that component's guards start at `first`.
    #[inline(always)]
    #[must_use]
    pub const fn in_whole(self, first: u32) -> Self {
        Self(self.0 + first.cast_signed())
    }

    /// The inverse of `in_whole`.
    #[inline(always)]
    pub(crate) const fn in_part(self, first: u32) -> Self {
        Self(self.0 - first.cast_signed())
    }
}

/// The last part of a tick: evaluates the polled guards, and takes a step if one is needed.
#[inline(always)]
pub(crate) fn poll<M: Step<C> + ?Sized, C: ?Sized, H: Host<M::Event>>(
    machine: &mut M,
    context: &mut C,
    dt: Duration,
    host: &mut H,
) -> Result<(), StepError> {
    let polled = machine.__polled();
    // A recorder must see each guard that is false, which takes a full step.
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
