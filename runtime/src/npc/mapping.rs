//! How events get in and out of a component: directly, or through a `mapping`.

use core::borrow::Borrow;
use core::marker::PhantomData;

use super::components::Fits;
use crate::composition::Links;
use crate::{Host, Step, StepError};

/// Translates between an NPC's events and a component's, which may be the same.
pub struct Mapping<Outer, Inner> {
    /// Converts the NPC's event to the component's. `None` if the component does not receive it.
    pub inward: fn(&Outer) -> Option<Heard<'_, Inner>>,
    /// Converts the component's event to the NPC's. `None` if it is not passed on.
    pub outward: fn(Inner) -> Option<Outer>,
    /// The mapping's rules as data, for the wiring report.
    pub links: Links,
}

/// An event after the `in` rules, borrowed or owned so that events need not be `Clone`.
pub enum Heard<'a, E> {
    /// No rule matched.
    Unchanged(&'a E),
    /// A rule produced this event.
    Made(E),
}

impl<E> Borrow<E> for Heard<'_, E> {
    #[inline]
    fn borrow(&self) -> &E {
        match self {
            Self::Unchanged(event) => event,
            Self::Made(event) => event,
        }
    }
}

/// Converts between an NPC's events and a component's.
pub(super) trait Port<Outer, Inner> {
    fn inward<'a>(&self, event: &'a Outer) -> Option<impl Borrow<Inner>>
    where
        Inner: 'a;

    fn outward(&self, event: Inner) -> Option<Outer>;

    /// The component's event as the NPC's type, if possible, since a recorder can only print the NPC's events.
    fn show<'a>(&self, event: &'a Inner) -> Option<&'a Outer>;

    fn dispatch_all<M: Step<C, Event = Inner>, C: ?Sized>(
        &self,
        component: &mut M,
        context: &mut C,
        events: &[Outer],
        host: &mut impl Host<Inner>,
    ) -> Result<(), StepError>;
}

/// The port of a component without a mapping. It compiles to nothing.
pub(super) struct Direct<How>(pub(super) PhantomData<How>);

impl<Outer, Inner: Fits<Outer, How>, How> Port<Outer, Inner> for Direct<How> {
    #[inline(always)]
    fn inward<'a>(&self, event: &'a Outer) -> Option<impl Borrow<Inner>>
    where
        Inner: 'a,
    {
        Inner::inward(event)
    }

    #[inline(always)]
    fn outward(&self, event: Inner) -> Option<Outer> {
        Some(event.outward())
    }

    fn show<'a>(&self, event: &'a Inner) -> Option<&'a Outer> {
        Some(event.as_outer())
    }

    #[inline]
    fn dispatch_all<M: Step<C, Event = Inner>, C: ?Sized>(
        &self,
        component: &mut M,
        context: &mut C,
        events: &[Outer],
        host: &mut impl Host<Inner>,
    ) -> Result<(), StepError> {
        component.dispatch_all_with(context, Inner::all_inward(events), host)
    }
}

impl<Outer, Inner> Port<Outer, Inner> for Mapping<Outer, Inner> {
    #[inline(always)]
    fn inward<'a>(&self, event: &'a Outer) -> Option<impl Borrow<Inner>>
    where
        Inner: 'a,
    {
        (self.inward)(event)
    }

    #[inline(always)]
    fn outward(&self, event: Inner) -> Option<Outer> {
        (self.outward)(event)
    }

    fn show<'a>(&self, _: &'a Inner) -> Option<&'a Outer> {
        None
    }

    #[inline]
    fn dispatch_all<M: Step<C, Event = Inner>, C: ?Sized>(
        &self,
        component: &mut M,
        context: &mut C,
        events: &[Outer],
        host: &mut impl Host<Inner>,
    ) -> Result<(), StepError> {
        component.__dispatch_each_with(context, events.iter().filter_map(self.inward), host)
    }
}
