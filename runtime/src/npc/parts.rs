//! Tables that `variants!` generates so that a tuning can set the data of an NPC's components.

use crate::Machine;
use crate::machine::survey::Survey;

/// One component type in one slot.
#[derive(Clone, Copy)]
pub struct Part {
    /// The slot's present and former names.
    pub slot: &'static [&'static str],
    /// The component type's present and former names.
    pub kind: &'static [&'static str],
    /// Each place where the declaration names this component.
    pub mentions: &'static [Mention],
    /// The chart's outline, which has the names of its data fields.
    pub outline: &'static str,
    /// Reports the types of the data fields.
    pub survey: fn(&mut Survey<'_>),
}

/// One place where the declaration names a component.
pub struct Mention {
    /// The indices of the variants that this mention applies to.
    pub variants: &'static [usize],
    /// Whether it is in a variant's `replace` or `add`.
    pub is_edit: bool,
    /// The data fields that it sets to a fixed value.
    pub fixed: &'static [&'static str],
    /// The data fields that it draws at random, or sets from parameters.
    pub varied: &'static [&'static str],
}

impl Part {
    /// Describes the component type `M`.
    #[must_use]
    pub const fn of<M: Machine + 'static>(
        slot: &'static [&'static str],
        kind: &'static [&'static str],
        mentions: &'static [Mention],
    ) -> Self {
        Self { slot, kind, mentions, outline: M::OUTLINE, survey: M::__survey }
    }
}
