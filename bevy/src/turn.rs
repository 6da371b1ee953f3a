//! One machine's share of a step.

use std::{fmt, time::Duration};

use bevy_ecs::prelude::*;
use walkon::__private::Polled;
use walkon::trace::{Note, Tee, Watch};
use walkon::{Host, Step, StepError};

use crate::outbox::{News, Probe};
use crate::{Actor, Emitted, Playable, StateChange, StepFailed};

pub(crate) enum Cue<'a, E> {
    Event(&'a E),
    Tick(Duration),
    /// A tick of a sleeper, in which only these guards can make anything happen. The stage's time is
    /// that of its end.
    Poll(Polled, &'a (Duration, u64)),
    Stop,
    /// No step: the workbench needs the context.
    #[cfg(feature = "live")]
    Look,
}

impl<E> Cue<'_, E> {
    /// [`give`](Self::give), in view of the workbench if that follows `entity`.
    #[inline(always)]
    fn give_probed<M: Playable + Step<C, Event = E>, C: ?Sized, H: Host<E>>(
        self,
        #[cfg_attr(not(feature = "live"), expect(unused_variables))] (entity, probe): (Entity, &Probe<M>),
        actor: Mut<'_, Actor<M>>,
        context: &mut C,
        host: &mut H,
    ) -> Option<Result<(), StepError>> {
        #[cfg(feature = "live")]
        if walkon_live::__private::IS_ON {
            if let Self::Look = self {
                probe.__look(&mut **actor.into_inner(), context);
                return None;
            }
            if probe.__follows(entity.to_bits())
                && let Some(mut tap) = probe.__tap(entity.to_bits(), host)
            {
                return Some(self.step(actor.into_inner(), context, &mut tap));
            }
        }
        self.give(actor, context, host)
    }

    /// `None` if there has been no step.
    #[inline(always)]
    fn give<M: Playable + Step<C, Event = E>, C: ?Sized, H: Host<E>>(
        self,
        actor: Mut<'_, Actor<M>>,
        context: &mut C,
        host: &mut H,
    ) -> Option<Result<(), StepError>> {
        match self {
            // A recorder is told of each guard that says no.
            Self::Poll(polled, &(dt, now)) if !H::IS_RECORDING => {
                let found = M::__ask(Some(&actor.machine), polled, context)?;
                std::hint::cold_path();
                let actor = actor.into_inner();
                Some(out_of_line(move || {
                    actor.catch_up_to(now);
                    actor.machine.__update_with(context, dt, found, host)
                }))
            }
            _ => Some(self.step(actor.into_inner(), context, host)),
        }
    }

    /// Kept out of the game's closure, so that the closure can be inlined.
    #[inline(never)]
    fn step<M: Playable + Step<C, Event = E>, C: ?Sized>(
        self,
        actor: &mut Actor<M>,
        context: &mut C,
        host: &mut impl Host<E>,
    ) -> Result<(), StepError> {
        if let Self::Poll(..) = self {
            actor.catch_up();
        }
        let Actor { machine, pacer, .. } = actor;
        match (self, pacer) {
            (Self::Event(event), None) => machine.dispatch_with(context, event, host),
            (Self::Tick(dt) | Self::Poll(_, &(dt, _)), None) => machine.tick_with(context, dt, host),
            (Self::Stop, None) => machine.stop_with(context, host),
            (Self::Event(event), Some(pacer)) => pacer.dispatch_with(machine, context, event, host),
            (Self::Tick(dt) | Self::Poll(_, &(dt, _)), Some(pacer)) => {
                pacer.tick_with(machine, context, dt, host)
            }
            (Self::Stop, Some(pacer)) => pacer.stop_with(machine, context, host),
            #[cfg(feature = "live")]
            (Self::Look, _) => Ok(()),
        }
    }
}

#[inline(never)]
fn out_of_line<R>(step: impl FnOnce() -> R) -> R {
    step()
}

/// An event, a tick or a stop for one entity's machine, which only needs a context to be played.
///
/// [`Stage::step`](crate::Stage::step) hands these out.
pub struct Turn<'a, M: Playable> {
    pub(crate) entity: Entity,
    pub(crate) actor: Mut<'a, Actor<M>>,
    pub(crate) cue: Cue<'a, M::Event>,
    pub(crate) news: &'a mut News<M>,
}

/// What playing a [`Turn`] returns, so that none can be forgotten.
#[derive(Debug)]
pub struct Played {
    pub(crate) has_stepped: bool,
}

impl<M: Playable> Turn<'_, M> {
    /// The entity whose turn it is.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Its machine, for a context that depends on the parameters.
    #[must_use]
    pub fn machine(&self) -> &M {
        &self.actor
    }

    /// Takes the turn in `context`.
    #[inline(always)]
    pub fn play<C: ?Sized>(self, context: &mut C) -> Played
    where
        M: Step<C>,
    {
        let Self { entity, actor, cue, news } = self;
        let host = &mut |event| news.emitted.push(Emitted { sender: entity, event });
        let result = cue.give_probed((entity, &news.probe), actor, context, host);
        conclude(entity, result, news)
    }

    /// As [`play`](Self::play), and writes a [`StateChange`] for each state that is entered or exited.
    pub fn play_watched<C: ?Sized>(self, context: &mut C) -> Played
    where
        M: Step<C>,
    {
        let Self { entity, actor, cue, news } = self;
        let host = &mut |event| news.emitted.push(Emitted { sender: entity, event });
        let watch = &mut Watch::new(host, |note| news.changes.extend(change(entity, &note)));
        let result = cue.give_probed((entity, &news.probe), actor, context, watch);
        conclude(entity, result, news)
    }

    /// As [`play_watched`](Self::play_watched), and `host` too sees all that the machine does and emits.
    pub fn play_with<C: ?Sized>(self, context: &mut C, host: &mut impl Host<M::Event>) -> Played
    where
        M: Step<C, Event: Clone>,
    {
        let Self { entity, actor, cue, news } = self;
        let both = &mut Tee::new(host, |event| news.emitted.push(Emitted { sender: entity, event }));
        let watch = &mut Watch::new(both, |note| news.changes.extend(change(entity, &note)));
        let result = cue.give_probed((entity, &news.probe), actor, context, watch);
        conclude(entity, result, news)
    }
}

fn change<E>(entity: Entity, note: &Note<'_, E>) -> Option<StateChange> {
    match *note {
        Note::Entered(state) => Some(StateChange { entity, state, is_entry: true }),
        Note::Exited(state) => Some(StateChange { entity, state, is_entry: false }),
        _ => None,
    }
}

#[inline]
fn conclude<M: Playable>(
    entity: Entity,
    result: Option<Result<(), StepError>>,
    news: &mut News<M>,
) -> Played {
    let has_stepped = result.is_some();
    if let Some(Err(error)) = result {
        std::hint::cold_path();
        news.failures.push(StepFailed { entity, error });
    }
    Played { has_stepped }
}

impl<M: Playable> fmt::Debug for Turn<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("entity", &self.entity).finish_non_exhaustive()
    }
}
