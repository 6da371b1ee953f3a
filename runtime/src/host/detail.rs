//! What a machine tells a host that records it, beyond its notes. For any other host these
//! functions are empty.

use core::time::Duration;

use crate::composition::Composition;
use crate::{AnyState, Ending, Host, Nanos, StepError, Vocabulary};

/// Where the event that a chart handles has come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The game, or the NPC.
    Outside,
    /// Its own queue.
    Queued,
    Deferred,
    Sent,
}

/// Lists a machine's active states.
pub type Census<'a> = &'a dyn Fn(&mut dyn FnMut(AnyState));

/// Every component that an NPC of one type can have.
pub struct Repertoire {
    /// Each after its slot. That of a hand-written component is empty.
    pub outlines: &'static [(&'static str, &'static str)],
    pub composition: Composition,
}

/// Transitions, guards and states go by their indices in the outline. An event is `None` behind a mapping.
#[doc(hidden)]
pub enum Detail<'a, E> {
    /// A call, or a part of one, begins.
    Call(Census<'a>),
    /// A tick of this length begins. It may be inside another, which a hand-written machine passes on.
    TickBegan(Nanos),
    /// The machine has a pace, and this much of its own time is about to fill the tick.
    Scaled(Nanos),
    Elapsed(Nanos),
    TickEnded,
    Failed(&'a StepError),
    /// The machine is an NPC that can hold these.
    Npc(&'static Repertoire),
    /// An NPC is about to call its components, with these events from the game.
    Round(&'a [E]),
    /// The same with the oldest event that a component has emitted.
    Delivering,
    /// The next component may be called.
    Turn,
    /// What follows happens in the chart with this outline.
    Chart(&'static str, &'static Vocabulary),
    Started,
    Stopped,
    /// The next step senses `event`, after `arrival` others.
    Handling {
        origin: Origin,
        event: Option<&'a E>,
        arrival: usize,
    },
    /// An event goes into the queue, for a later step.
    Kept(Origin, Option<&'a E>),
    Attending(usize),
    Raised(Option<&'a E>),
    Sent(Option<&'a E>, Option<Duration>),
    /// A stored event will never be handled. `newer` others were stored there after it.
    Dropped {
        origin: Origin,
        event: Option<&'a E>,
        newer: usize,
    },
    Timer(usize),
    Refused {
        transition: usize,
        guard: usize,
    },
    Taken {
        transition: usize,
        arm: usize,
    },
    Resumed(usize),
    During(usize),
    Held {
        transition: usize,
        arm: usize,
        clause: usize,
    },
    Barred(usize),
    /// Until `Chosen`, each child is `LeftOut`, `Barred` or `Scored`.
    Choosing(usize),
    LeftOut(usize),
    Scored {
        node: usize,
        score: f64,
    },
    /// `winner` is as `Choice::settle` gives it.
    Chosen {
        winner: usize,
        margin: f64,
    },
    Ended {
        node: usize,
        ending: Ending,
    },
}

impl<E> Clone for Detail<'_, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<E> Copy for Detail<'_, E> {}

impl<'a, E> Detail<'a, E> {
    /// A component's detail as its NPC passes it on. The NPC itself reports calls, time and errors.
    pub(crate) fn in_component<Outer>(
        self,
        show: impl Fn(&'a E) -> Option<&'a Outer>,
    ) -> Option<Detail<'a, Outer>> {
        Some(match self {
            Self::Call(_) | Self::TickBegan(_) | Self::Elapsed(_) | Self::TickEnded => return None,
            Self::Scaled(_) => return None,
            Self::Failed(_) | Self::Npc(_) | Self::Round(_) | Self::Delivering => return None,
            Self::Turn => Detail::Turn,
            Self::Chart(outline, vocabulary) => Detail::Chart(outline, vocabulary),
            Self::Started => Detail::Started,
            Self::Stopped => Detail::Stopped,
            Self::Handling { origin, event, arrival } => {
                Detail::Handling { origin, event: event.and_then(show), arrival }
            }
            Self::Kept(origin, event) => Detail::Kept(origin, event.and_then(show)),
            Self::Attending(arrival) => Detail::Attending(arrival),
            Self::Raised(event) => Detail::Raised(event.and_then(show)),
            Self::Sent(event, delay) => Detail::Sent(event.and_then(show), delay),
            Self::Dropped { origin, event, newer } => {
                Detail::Dropped { origin, event: event.and_then(show), newer }
            }
            Self::Timer(transition) => Detail::Timer(transition),
            Self::Refused { transition, guard } => Detail::Refused { transition, guard },
            Self::Taken { transition, arm } => Detail::Taken { transition, arm },
            Self::Resumed(transition) => Detail::Resumed(transition),
            Self::During(node) => Detail::During(node),
            Self::Held { transition, arm, clause } => Detail::Held { transition, arm, clause },
            Self::Barred(clause) => Detail::Barred(clause),
            Self::Choosing(node) => Detail::Choosing(node),
            Self::LeftOut(node) => Detail::LeftOut(node),
            Self::Scored { node, score } => Detail::Scored { node, score },
            Self::Chosen { winner, margin } => Detail::Chosen { winner, margin },
            Self::Ended { node, ending } => Detail::Ended { node, ending },
        })
    }
}

#[inline(always)]
pub(crate) fn tell<E, H: Host<E>>(host: &mut H, detail: Detail<'_, E>) {
    if H::IS_RECORDING {
        host.detail(None, detail);
    }
}

#[inline(always)]
pub(crate) fn handling<E>(host: &mut impl Host<E>, origin: Origin, arrival: usize, event: &E) {
    tell(host, Detail::Handling { origin, event: Some(event), arrival });
}

#[inline(always)]
pub(crate) fn failed<E>(host: &mut impl Host<E>, error: StepError) -> StepError {
    tell(host, Detail::Failed(&error));
    error
}
