//! What `variants!` writes down about an NPC for the wiring report, its diagram and traces.

use crate::Vocabulary;

/// All that an NPC's slots can hold.
#[derive(Clone, Copy)]
pub struct Composition {
    /// The names of the variants.
    pub variants: &'static [&'static str],
    /// The events that the game gives the NPC.
    pub inputs: &'static [&'static str],
    /// The events that the game takes from it.
    pub outputs: &'static [&'static str],
    /// In the order of the slots.
    pub fillings: &'static [Filling],
}

/// One slot, as some of the variants have it.
pub struct Filling {
    /// The slot's name.
    pub slot: &'static str,
    /// The indices of those variants.
    pub variants: &'static [usize],
    /// What it can hold.
    pub occupants: &'static [Occupant],
    /// Whether it can hold nothing.
    pub may_be_empty: bool,
    /// It is filled exactly when the test with this number, which slots may share, has this result.
    pub condition: Option<(usize, bool)>,
}

/// A component in a slot.
pub struct Occupant {
    /// What the slot calls it.
    pub name: &'static str,
    /// In its own enum's names.
    pub vocabulary: Vocabulary,
    /// Names that enum.
    pub event_type: fn() -> &'static str,
    /// Its mapping.
    pub links: Links,
}

/// A mapping, by names alone.
#[derive(Clone, Copy)]
pub struct Links {
    /// The `in` rules.
    pub inward: &'static [Link],
    /// The `out` rules.
    pub outward: &'static [Link],
    /// Whether an event that matches no rule passes unchanged.
    pub passes_rest: bool,
}

impl Links {
    /// Those of a component without a mapping.
    pub const DIRECT: Self = Self { inward: &[], outward: &[], passes_rest: true };
}

/// One alternative of one rule.
pub struct Link {
    /// The event that it matches.
    pub from: &'static str,
    /// The event that it makes, unless it drops it.
    pub to: Option<&'static str>,
    /// Whether it matches whatever the payload is.
    pub is_total: bool,
}
