//! `Turn`, one member's step, and `Outcome`, the events and errors that a crowd's steps produce.

use alloc::vec::Vec;
use core::time::Duration;

use super::{Key, Stamp};
use crate::host::detail::{self, Detail};
use crate::machine::announce;
use crate::machine::poll::Polled;
use crate::trace::Tee;
use crate::{Host, Machine, Nanos, Pacer, Step, StepError};

/// What the members of a [`Crowd`](super::Crowd) have emitted, and which of them hit a limit.
///
/// Steps append to it, ordered by member index and then by time. Reuse one `Outcome` and drain it after each tick: once
/// it has grown, ticks allocate nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<E> {
    /// Each event with its sender.
    pub emitted: Vec<(Key, E)>,
    /// Each error with the member that had it. An error does not stop the other members.
    pub errors: Vec<(Key, StepError)>,
}

impl<E> Outcome<E> {
    /// An empty outcome.
    #[must_use]
    pub const fn new() -> Self {
        Self { emitted: Vec::new(), errors: Vec::new() }
    }
}

impl<E> Default for Outcome<E> {
    fn default() -> Self {
        Self::new()
    }
}

pub(super) enum Cue<'a, E> {
    /// A tick that ends at `now`, in which only the `polled` guards can make anything happen. The other fields are
    /// references, so that they are loaded only if a guard holds.
    Poll {
        polled: Polled,
        dt: &'a Duration,
        stamp: &'a Stamp,
        now: &'a u64,
    },
    /// The rest of a tick in which no timer falls due, for a member without a pace.
    Update(Duration),
    Tick(Duration),
    Event(&'a E),
}

/// One member's part of a tick or a broadcast. Call `play` with the member's context to run it.
pub struct Turn<'a, T: Machine> {
    key: Key,
    /// Always `Some`. Unwrapping it early would read the member's memory, which a poll may not need.
    member: &'a mut Option<T>,
    pacer: Option<&'a mut Pacer>,
    cue: Cue<'a, T::Event>,
    outcome: &'a mut Outcome<T::Event>,
}

/// Proof that [`Turn::play`] was called. The crowd's closure must return it, so a turn cannot be forgotten.
#[derive(Debug)]
pub struct Played {
    pub(super) has_stepped: bool,
}

impl<'a, T: Machine> Turn<'a, T> {
    #[inline]
    pub(super) fn new(
        key: Key,
        member: &'a mut Option<T>,
        pacer: Option<&'a mut Pacer>,
        cue: Cue<'a, T::Event>,
        outcome: &'a mut Outcome<T::Event>,
    ) -> Self {
        Self { key, member, pacer, cue, outcome }
    }

    /// The member whose turn it is, for a context that depends on its parameters. Its timers may
    /// [lag](super::Crowd::lag).
    #[inline]
    #[must_use]
    pub fn machine(&self) -> &T {
        self.member.as_ref().expect("a vacant row has no turn")
    }

    /// Takes the step in `context`.
    #[inline(always)]
    pub fn play<C: ?Sized>(self, context: &mut C) -> Played
    where
        T: Step<C>,
    {
        let Self { key, member, pacer, cue, outcome } = self;
        match cue {
            Cue::Poll { polled, dt, stamp, now } => {
                let Some(found) = T::__ask(member.as_ref(), polled, context) else {
                    return Played { has_stepped: false };
                };
                core::hint::cold_path();
                let (dt, lag) = (*dt, Nanos::new(now - stamp.slept_at));
                // Read again here, so that a game that uses only the index does not read it on every poll.
                let key = Key { generation: stamp.generation, ..key };
                step_apart(key, member, outcome, move |member, host| {
                    member.elapse(lag);
                    member.__update_with(context, dt, found, host)
                });
            }
            // With guards to poll, the game's closure is called from several places, and must be small to be inlined.
            Cue::Update(dt) if const { T::__GUARDS == 0 } => {
                step(
                    key,
                    member,
                    outcome,
                    #[inline(always)]
                    |member, host| member.update_with(context, dt, host),
                );
            }
            Cue::Update(dt) => {
                step_apart(key, member, outcome, move |member, host| member.update_with(context, dt, host))
            }
            Cue::Tick(dt) => {
                step_apart(key, member, outcome, move |member, host| tick(member, pacer, context, dt, host))
            }
            Cue::Event(event) => {
                step_apart(key, member, outcome, move |member, host| {
                    dispatch(member, pacer, context, event, host)
                });
            }
        }
        Played { has_stepped: true }
    }

    /// Like [`play`](Self::play), but `host` also sees everything that the member does and emits.
    ///
    /// A sleeping member has no turns, so tell a recorder the time first, with
    /// [`Recorder::set_time`](crate::trace::Recorder::set_time).
    pub fn play_with<C: ?Sized>(self, context: &mut C, host: &mut impl Host<T::Event>) -> Played
    where
        T: Step<C, Event: Clone>,
    {
        let Self { key, member, pacer, cue, outcome } = self;
        let Some(member) = member else { return Played { has_stepped: false } };
        if let Cue::Poll { stamp, now, .. } = cue {
            member.elapse(Nanos::new(now - stamp.slept_at));
        }
        let host = &mut Tee::new(host, |event| outcome.emitted.push((key, event)));
        let result = match cue {
            Cue::Poll { dt: &dt, .. } | Cue::Update(dt) => {
                announce::tick(host, member, Nanos::of_tick(dt));
                detail::tell(host, Detail::Elapsed(Nanos::of_tick(dt)));
                let result = member.update_with(context, dt, host);
                detail::tell(host, Detail::TickEnded);
                result
            }
            Cue::Tick(dt) => tick(member, pacer, context, dt, host),
            Cue::Event(event) => dispatch(member, pacer, context, event, host),
        };
        outcome.errors.extend(result.err().map(|error| (key, error)));
        Played { has_stepped: true }
    }
}

#[inline(always)]
fn step<T: Machine>(
    key: Key,
    member: &mut Option<T>,
    outcome: &mut Outcome<T::Event>,
    take: impl FnOnce(&mut T, &mut Sender<'_, T::Event>) -> Result<(), StepError>,
) {
    if let Some(member) = member
        && let Err(error) = take(member, &mut Sender { key, emitted: &mut outcome.emitted })
    {
        core::hint::cold_path();
        outcome.errors.push((key, error));
    }
}

/// Keeps a step out of the game's closure, so that the closure can be inlined.
#[inline(never)]
fn step_apart<T: Machine>(
    key: Key,
    member: &mut Option<T>,
    outcome: &mut Outcome<T::Event>,
    take: impl FnOnce(&mut T, &mut Sender<'_, T::Event>) -> Result<(), StepError>,
) {
    step(key, member, outcome, take);
}

#[inline(always)]
fn tick<T: Step<C>, C: ?Sized>(
    member: &mut T,
    pacer: Option<&mut Pacer>,
    context: &mut C,
    dt: Duration,
    host: &mut impl Host<T::Event>,
) -> Result<(), StepError> {
    match pacer {
        Some(pacer) => out_of_line(|| pacer.tick_with(member, context, dt, host)),
        None => member.tick_with(context, dt, host),
    }
}

#[inline(always)]
fn dispatch<T: Step<C>, C: ?Sized>(
    member: &mut T,
    pacer: Option<&mut Pacer>,
    context: &mut C,
    event: &T::Event,
    host: &mut impl Host<T::Event>,
) -> Result<(), StepError> {
    match pacer {
        Some(pacer) => out_of_line(|| pacer.dispatch_with(member, context, event, host)),
        None => member.dispatch_with(context, event, host),
    }
}

#[inline(never)]
fn out_of_line<R>(step: impl FnOnce() -> R) -> R {
    step()
}

pub(super) struct Sender<'a, E> {
    pub key: Key,
    pub emitted: &'a mut Vec<(Key, E)>,
}

impl<E> Host<E> for Sender<'_, E> {
    #[inline]
    fn emit(&mut self, event: E) {
        self.emitted.push((self.key, event));
    }
}

impl<T: Machine> core::fmt::Debug for Turn<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Turn").field("key", &self.key).finish_non_exhaustive()
    }
}
