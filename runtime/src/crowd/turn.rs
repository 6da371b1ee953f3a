//! One member's step, and what the steps of a crowd leave for the game.

use alloc::vec::Vec;
use core::time::Duration;

use super::Key;
use crate::host::detail::{self, Detail};
use crate::machine::announce;
use crate::trace::Tee;
use crate::{Host, Machine, Nanos, Pacer, Step, StepError};

/// What the members of a [`Crowd`](super::Crowd) have emitted, and which of them hit a limit.
///
/// Steps add to it, in the order of the members' indices and then as things happened. Keep one and
/// drain it, and ticks allocate nothing once it has grown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<E> {
    /// Each event with its sender.
    pub emitted: Vec<(Key, E)>,
    /// An error does not stop the other members.
    pub errors: Vec<(Key, StepError)>,
}

impl<E> Outcome<E> {
    /// Nothing has happened yet.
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
    /// The rest of a tick in which no timer falls due, for a member without a pace.
    Update(Duration),
    Tick(Duration),
    Event(&'a E),
}

/// One member's share of a tick or a broadcast, which only needs a context to be played.
pub struct Turn<'a, T: Machine> {
    key: Key,
    member: &'a mut T,
    pacer: Option<&'a mut Pacer>,
    cue: Cue<'a, T::Event>,
    outcome: &'a mut Outcome<T::Event>,
}

/// What [`Turn::play`] returns, so that no turn can be forgotten.
#[derive(Debug)]
pub struct Played(pub(super) ());

impl<'a, T: Machine> Turn<'a, T> {
    #[inline]
    pub(super) fn new(
        key: Key,
        member: &'a mut T,
        pacer: Option<&'a mut Pacer>,
        cue: Cue<'a, T::Event>,
        outcome: &'a mut Outcome<T::Event>,
    ) -> Self {
        Self { key, member, pacer, cue, outcome }
    }

    /// The member whose turn it is, for a context that depends on its parameters.
    #[inline]
    #[must_use]
    pub fn machine(&self) -> &T {
        self.member
    }

    /// Takes the step in `context`.
    #[inline(always)]
    pub fn play<C: ?Sized>(self, context: &mut C) -> Played
    where
        T: Step<C>,
    {
        let Self { key, member, pacer, cue, outcome } = self;
        let host = &mut Sender { key, emitted: &mut outcome.emitted };
        let result = match cue {
            Cue::Update(dt) => member.update_with(context, dt, host),
            Cue::Tick(dt) => out_of_line(|| tick(member, pacer, context, dt, host)),
            Cue::Event(event) => out_of_line(|| dispatch(member, pacer, context, event, host)),
        };
        if let Err(error) = result {
            core::hint::cold_path();
            outcome.errors.push((key, error));
        }
        Played(())
    }

    /// As [`play`](Self::play), and `host` too sees all that the member does and emits.
    ///
    /// A sleeping member has no turns, so tell a recorder the time first, with
    /// [`Recorder::set_time`](crate::trace::Recorder::set_time).
    pub fn play_with<C: ?Sized>(self, context: &mut C, host: &mut impl Host<T::Event>) -> Played
    where
        T: Step<C, Event: Clone>,
    {
        let Self { key, member, pacer, cue, outcome } = self;
        let host = &mut Tee::new(host, |event| outcome.emitted.push((key, event)));
        let result = match cue {
            Cue::Update(dt) => {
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
        Played(())
    }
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

/// Keeps a rarer and larger step out of the game's closure, so that the closure can be inlined.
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
