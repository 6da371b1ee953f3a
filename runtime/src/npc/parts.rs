//! What `variants!` writes down so that a tuning can reach its components' own data.

use crate::Machine;
use crate::machine::survey::Survey;

/// One kind of component in one slot.
#[derive(Clone, Copy)]
pub struct Part {
    /// The slot's present and former names.
    pub slot: &'static [&'static str],
    /// Those of the kind.
    pub kind: &'static [&'static str],
    /// Where the declaration names it.
    pub mentions: &'static [Mention],
    /// It has the names of the data.
    pub outline: &'static str,
    /// It gives their types.
    pub survey: fn(&mut Survey<'_>),
}

/// A component as one place in the declaration writes it.
pub struct Mention {
    /// The positions of the variants that have it so.
    pub variants: &'static [usize],
    /// Whether it is in a variant's `replace` or `add`.
    pub is_edit: bool,
    /// The data that it gives one value.
    pub fixed: &'static [&'static str],
    /// The data that it draws, or sets from parameters.
    pub varied: &'static [&'static str],
}

impl Part {
    /// The component `M`.
    #[must_use]
    pub const fn of<M: Machine + 'static>(
        slot: &'static [&'static str],
        kind: &'static [&'static str],
        mentions: &'static [Mention],
    ) -> Self {
        Self { slot, kind, mentions, outline: M::OUTLINE, survey: M::__survey }
    }
}
