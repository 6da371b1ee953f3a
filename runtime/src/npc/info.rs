//! `SlotInfo`: the description of one slot in an NPC's declaration.

/// One entry of [`Npc::SLOTS`](crate::Npc::SLOTS). It describes the slot itself, not the component in it.
///
/// ```
/// use walkon::prelude::*;
///
/// statechart! { chart Eyes {} chart Brain {} }
/// variants! {
///     npc Guard {
///         layer sensors { eyes: Eyes; }
///         components { brain: Brain; }
///     }
/// }
///
/// let rows = Guard::SLOTS.iter().map(|slot| (slot.layer(), slot.name()));
/// assert!(rows.eq([(Some("sensors"), "eyes"), (None, "brain")]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotInfo {
    name: &'static str,
    layer: Option<&'static str>,
    /// Whether the NPC `ends with` it.
    pub(crate) ends_npc: bool,
}

/// Makes a row of the table for generated code.
#[must_use]
pub const fn slot_info(name: &'static str, layer: Option<&'static str>, ends_npc: bool) -> SlotInfo {
    SlotInfo { name, layer, ends_npc }
}

impl SlotInfo {
    /// The name of the slot, as [`AnyState::slot`](crate::AnyState::slot) gives it.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The name of the `layer` that it is in, if any.
    #[must_use]
    pub const fn layer(&self) -> Option<&'static str> {
        self.layer
    }
}
