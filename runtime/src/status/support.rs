//! What the generated `status` of a chart or an NPC calls.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{Debug, Write};
use core::ops::Deref;
use core::time::Duration;

pub use super::snapshot::Snapshot;
use super::{Hold, Status};
use crate::Step;
use crate::chart::effects::Outbox;
use crate::chart::{Backlog, Effects, Letter};
use crate::random::Stream;

/// Answers one of the model's `questions` by its number, drawing from the given stream. A `bool` is 0 or 1.
pub type Answers<'a> = &'a dyn Fn(usize, &mut Stream) -> Option<f64>;

/// The [`Answers`] of a chart without questions.
#[inline]
pub fn no_answer(_: usize, _: &mut Stream) -> Option<f64> {
    None
}

/// The answer of a guard.
#[inline]
#[must_use]
pub fn flag(holds: bool) -> Option<f64> {
    Some(holds.into())
}

/// The answer of a score or a margin.
#[inline]
#[must_use]
pub fn number(numbers: Option<[f64; 1]>) -> Option<f64> {
    Some(crate::chart::only_number(numbers))
}

/// Whether a guard that binds has held. The function is never called: it is there for rustc to infer types from.
pub fn binds<F>(continuation: Option<F>, _: fn(F)) -> bool {
    continuation.is_some()
}

/// Any argument, inside that function.
#[must_use]
pub fn never<T>() -> T {
    unreachable!("a status runs no action")
}

/// Its effects.
#[must_use]
pub fn no_effects<'a, E>() -> &'a mut impl Effects<E> {
    never::<&mut Outbox<'static, (), ()>>()
}

/// What its `send!` works on.
#[must_use]
pub fn no_post<'a, E>() -> &'a mut Backlog<Letter<E>, 0> {
    never()
}

/// What its `cancel!(deferred ..)` works on.
#[must_use]
pub fn no_deferred<'a, E>() -> &'a mut [(); 0] {
    never()
}

/// A value whose type only rustc knows. Without `Debug`, a call of `debug` falls through to [`Opaque`].
pub struct Shown<'a, T>(pub &'a T);

impl<T: Debug> Shown<'_, T> {
    /// The value.
    #[must_use]
    pub fn debug(&self) -> Option<&dyn Debug> {
        Some(self.0)
    }
}

impl Shown<'_, bool> {
    /// The answer of a switch. One of another type falls through too, since its steps report the mistake.
    #[inline]
    #[must_use]
    pub fn switch(&self) -> Option<f64> {
        flag(*self.0)
    }
}

impl<T> Deref for Shown<'_, T> {
    type Target = Opaque;

    fn deref(&self) -> &Opaque {
        &Opaque
    }
}

/// A component and the context of its NPC. If they do not fit, `add_to` falls through to [`Opaque`], so
/// that rustc reports the mistake only where the component is stepped.
pub struct Part<'a, M, C: ?Sized>(pub &'a M, pub &'a C);

impl<M: Step<C>, C: ?Sized> Part<'_, M, C> {
    /// Adds the component's status to that of its NPC.
    pub fn add_to(&self, status: &mut Status, slot: &'static str, lag: Duration) {
        for mut machine in self.0.__status_after(self.1, lag).machines {
            machine.slot = Some(slot);
            status.machines.push(machine);
        }
    }
}

impl<M, C: ?Sized> Deref for Part<'_, M, C> {
    type Target = Opaque;

    fn deref(&self) -> &Opaque {
        &Opaque
    }
}

/// What is left of a [`Shown`] or a [`Part`] whose type lacks the trait.
pub struct Opaque;

impl Opaque {
    /// It cannot be shown.
    #[inline]
    #[must_use]
    pub fn debug(&self) -> Option<&dyn Debug> {
        None
    }

    /// It is no switch.
    #[inline]
    #[must_use]
    pub fn switch(&self) -> Option<f64> {
        None
    }

    /// There is nothing to add.
    #[inline]
    pub fn add_to(&self, _: &mut Status, _: &'static str, _: Duration) {}
}

/// The status of an NPC before its components are added.
#[inline]
#[must_use]
pub fn of_npc() -> Status {
    Status { machines: Vec::new() }
}

/// `status` once `lag` has passed, which the machine has slept through.
#[inline]
#[must_use]
pub fn after(mut status: Status, lag: Duration) -> Status {
    let count_down = |left: &mut Option<Duration>| *left = left.map(|left| left.saturating_sub(lag));
    let shorten = |holds: &mut [Hold]| holds.iter_mut().for_each(|hold| count_down(&mut hold.time_left));
    for machine in status.machines.iter_mut().filter(|machine| machine.ending.is_none()) {
        for state in &mut machine.states {
            state.elapsed = state.elapsed.map(|elapsed| elapsed.saturating_add(lag));
            for wait in &mut state.waits {
                count_down(&mut wait.time_left);
                shorten(&mut wait.held_by);
            }
            state.candidates.iter_mut().for_each(|candidate| shorten(&mut candidate.held_by));
        }
        shorten(&mut machine.cooldowns);
        machine.stored.iter_mut().for_each(|stored| count_down(&mut stored.time_left));
    }
    status
}

/// `event` by its `Debug`, or else by the name of its kind.
#[inline]
#[must_use]
pub fn event_text(event: Option<&dyn Debug>, names: &[&str], kind: usize) -> String {
    event.map_or_else(|| String::from(*names.get(kind).unwrap_or(&"_")), debug_text)
}

/// Unlike `format!`, it does not panic if a user's `Debug` fails.
#[inline]
pub(super) fn debug_text(value: &dyn Debug) -> String {
    let mut text = String::new();
    write!(text, "{value:?}").ok();
    text
}
