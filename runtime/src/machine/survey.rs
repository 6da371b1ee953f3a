//! Lets a tuning find out whether a machine is an NPC, and the types of a chart's data fields.

use core::any::{Any, TypeId};

use crate::{Machine, Npc};

/// A callback that receives the type of each field of a chart's data, and its initial value if that is known.
pub struct Survey<'a>(pub(crate) &'a mut dyn FnMut(TypeId, Option<&dyn Any>));

impl Survey<'_> {
    /// Reports every field of a newly made chart.
    pub fn sample<M: Machine + 'static>(&mut self, mut chart: M) {
        for index in 0.. {
            let Some(value) = chart.__datum(index) else { return };
            (self.0)((*value).type_id(), Some(value));
        }
    }

    /// Reports only the type of the next field, for a chart that cannot be made without its parameters.
    pub fn field<Data, T: 'static>(&mut self, _: fn(&Data) -> &T) {
        (self.0)(TypeId::of::<T>(), None);
    }
}

/// A callback through which code that is generic over machines can use `M: Npc`. It runs only if `M` is an NPC.
pub trait IfNpc<M> {
    /// Runs the callback.
    fn run(self)
    where
        M: Npc;
}
