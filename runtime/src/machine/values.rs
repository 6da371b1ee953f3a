//! Exposes the user's values inside a machine to an engine, as the engine's trait objects, such as Bevy's
//! `dyn Reflect`.
//!
//! This crate cannot name that trait: only the code that derives it can. So the engine asks by type, and gets `None` if
//! the machine derives a different trait.

use core::any::Any;

use super::Machine;

/// Where a value is kept.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The NPC's slot, or empty outside a component.
    pub slot: &'static str,
    /// The state, or empty for chart data, parameters and events.
    pub state: &'static str,
    /// The name of the data field, argument or parameter, or of the list that holds an event.
    pub name: &'static str,
}

impl Label {
    /// Labels a value of the machine itself, not of a component.
    #[inline]
    #[must_use]
    pub const fn new(state: &'static str, name: &'static str) -> Self {
        Self { slot: "", state, name }
    }
}

/// A function that calls its second argument with each value in a machine.
pub type Walker<M, V> = fn(&mut M, &mut dyn FnMut(Label, &mut V));

/// `walker`, if `Own` and `Asked` are the same type.
#[must_use]
pub fn walker_if_asked<M: 'static, Own: ?Sized + 'static, Asked: ?Sized + 'static>(
    walker: Walker<M, Own>,
) -> Option<Walker<M, Asked>> {
    (&walker as &dyn Any).downcast_ref().copied()
}

/// Visits the values in a chart, or a hand-written component as a whole.
pub fn walk_component<M: Machine + 'static, V: ?Sized + 'static>(
    component: &mut M,
    as_value: fn(&mut M) -> &mut V,
    slot: &'static str,
    visit: &mut dyn FnMut(Label, &mut V),
) {
    match M::__walker::<V>() {
        Some(walk) => walk(component, &mut |label, value| visit(Label { slot, ..label }, value)),
        None => visit(Label::new("", slot), as_value(component)),
    }
}
