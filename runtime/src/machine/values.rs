//! Hands an engine the user's values inside a machine, as trait objects of the engine's own: Bevy's `dyn Reflect`.
//!
//! Only the code that derives the trait can name it, so the engine asks by type, and gets nothing for another.

use core::any::Any;

use super::Machine;

/// Where a value is kept.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The NPC's slot, or nothing.
    pub slot: &'static str,
    /// The state, or nothing for chart data, parameters and events.
    pub state: &'static str,
    /// The datum, argument or parameter, or the list that holds an event.
    pub name: &'static str,
}

impl Label {
    /// One of the machine's own values.
    #[inline]
    #[must_use]
    pub const fn new(state: &'static str, name: &'static str) -> Self {
        Self { slot: "", state, name }
    }
}

/// Shows its second argument each value in a machine.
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
