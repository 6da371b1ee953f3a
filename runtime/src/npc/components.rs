//! How the runtime reaches an NPC's components, whose types only generated code knows.

use super::mapping::Mapping;
use crate::draw::key::Key;
use crate::error::Slot;
use crate::{Machine, NoEvents, Npc, Place, Step};

/// Whether an NPC's components have been started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Started {
    /// The NPC has been spawned or stopped, and has taken no step since.
    No,
    /// The NPC was running when it was saved, and the load has left work for its next step.
    Partly,
    /// The NPC is running.
    Yes,
    /// The component that it `ends with` has finished, and the others have been stopped.
    Ended,
}

/// The part of an NPC that needs no context.
pub trait Components: Npc {
    /// The names of the slots, in the order in which they receive events.
    const SLOT_NAMES: &'static [&'static str];

    /// The number of each slot's first polled guard, followed by the total number of guards.
    const FIRST_GUARDS: &'static [u32];

    /// The slot that `ends with` names.
    const ENDS_WITH: Option<usize> = None;

    /// Whether it is [`Started::Ended`].
    #[inline]
    fn has_ended(&self) -> bool {
        false
    }

    /// Whether every component has been started.
    fn started(&mut self) -> &mut Started;

    /// Gives each component the random stream that `key` has for its slot.
    fn seed_streams(&mut self, key: Key);

    /// Calls `look` with each component that is present, in order.
    fn inspect(&self, look: &mut impl Inspector);
}

/// Reads components of any type.
pub trait Inspector {
    /// Reads the component in `slot`.
    fn inspect<M: Machine>(&mut self, slot: usize, component: &M);
}

/// The part of an NPC that runs in a context `C`.
pub trait Visit<C: ?Sized>: Components {
    /// Hands `visitor` each component that is present, in order.
    fn visit(&mut self, visitor: &mut impl Visitor<C, Self::Event>);
}

/// Steps components of any type that fits an NPC with context `C` and events `E`.
pub trait Visitor<C: ?Sized, E> {
    /// Steps the component in `slot`, or skips it.
    fn visit<How, M>(&mut self, slot: usize, component: &mut M)
    where
        M: Step<C>,
        M::Event: Fits<E, How>;

    /// Like `visit`, for a component whose events go through a `mapping`.
    fn visit_mapped<M: Step<C>>(&mut self, slot: usize, component: &mut M, mapping: Mapping<E, M::Event>);
}

/// An event type that a component may have in an NPC whose events are `E`.
///
/// `How` is inferred. It exists because the two implementations would otherwise overlap.
#[diagnostic::on_unimplemented(
    message = "this component's events are `{Self}`, but the NPC's are `{E}`",
    label = "does not share the NPC's events",
    note = "name the same enum on the `events` lines of the NPC and of the component, or join them with `via` and a `mapping`"
)]
pub trait Fits<E, How>: Sized {
    /// Converts the NPC's event to the component's. `None` if the component has no events.
    fn inward(event: &E) -> Option<&Self>;

    /// Like `inward`, for several events.
    fn all_inward(events: &[E]) -> &[Self];

    /// Converts the component's event to the NPC's.
    fn outward(self) -> E;

    /// Like `outward`, by reference.
    fn as_outer(&self) -> &E;
}

/// The component has the NPC's own events.
pub enum Shared {}

/// The component has no events.
pub enum Silent {}

#[diagnostic::do_not_recommend]
impl<E> Fits<E, Shared> for E {
    #[inline]
    fn inward(event: &E) -> Option<&E> {
        Some(event)
    }

    #[inline]
    fn all_inward(events: &[E]) -> &[E] {
        events
    }

    #[inline]
    fn outward(self) -> E {
        self
    }

    fn as_outer(&self) -> &E {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<E> Fits<E, Silent> for NoEvents {
    #[inline]
    fn inward(_: &E) -> Option<&Self> {
        None
    }

    #[inline]
    fn all_inward(_: &[E]) -> &[Self] {
        &[]
    }

    #[inline]
    fn outward(self) -> E {
        match self {}
    }

    fn as_outer(&self) -> &E {
        match *self {}
    }
}

pub(super) fn slot_of<N: Components>(index: usize) -> Slot {
    Slot { names: const { &(N::NAME, N::SLOT_NAMES) }, index }
}

/// The place of the component in `slot`, for an error about one of the NPC's own limits.
#[cold]
pub(super) fn place_of<N: Components>(npc: &N, slot: usize) -> Place {
    struct Find(Slot, Place);

    impl Inspector for Find {
        fn inspect<M: Machine>(&mut self, slot: usize, component: &M) {
            if slot == self.0.index {
                self.1 = component.place().in_slot(self.0);
            }
        }
    }

    let mut find = Find(slot_of::<N>(slot), Place::new(N::NAME, None));
    npc.inspect(&mut find);
    find.1
}
