//! How a tuning finds out what a machine is, and what its data are.

use core::any::{Any, TypeId};

use crate::{Machine, Npc};

/// Hears the type of each field of a chart's data, and its first value if that is known.
pub struct Survey<'a>(pub(crate) &'a mut dyn FnMut(TypeId, Option<&dyn Any>));

impl Survey<'_> {
    /// Every field of a new chart.
    pub fn sample<M: Machine + 'static>(&mut self, mut chart: M) {
        for index in 0.. {
            let Some(value) = chart.__datum(index) else { return };
            (self.0)((*value).type_id(), Some(value));
        }
    }

    /// The next field of a chart that cannot be made without its parameters.
    pub fn field<Data, T: 'static>(&mut self, _: fn(&Data) -> &T) {
        (self.0)(TypeId::of::<T>(), None);
    }
}

/// Work that is done only if `M` is an NPC, by code that takes any machine.
pub trait IfNpc<M> {
    /// Does it.
    fn run(self)
    where
        M: Npc;
}
