//! Where in a schedule machines step.

use std::any::{TypeId, type_name};

use bevy_ecs::prelude::*;

use crate::Playable;

/// The system sets in which machines step, to order against or to give a run condition.
///
/// Events from a system before a set arrive in that step. A system after it sees the step's
/// messages, markers and commands.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WalkonSystems(Option<(TypeId, &'static str)>);

impl WalkonSystems {
    /// Machines of every type.
    pub const ALL: Self = Self(None);

    /// Machines of type `M`.
    #[must_use]
    pub fn of<M: Playable>() -> Self {
        Self(Some((TypeId::of::<M>(), type_name::<M>())))
    }
}

/// The two halves of [`WalkonSystems::of`], with the step's commands applied between them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Step(WalkonSystems),
    Settle(WalkonSystems),
}

impl Phase {
    pub(crate) fn settle<M: Playable>() -> Self {
        Self::Settle(WalkonSystems::of::<M>())
    }
}
