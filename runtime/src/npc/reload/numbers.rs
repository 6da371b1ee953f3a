//! The literals of an NPC that a reload has changed, and the NPC's tables updated with the new values.

use alloc::vec::Vec;

use crate::draw::count::Count;
use crate::draw::tunable::{Amount, RangeSetting, Scalar, Shape, Tunable, TunableKind};

/// A literal that a reload can change.
pub struct Literal {
    /// The literal's row in the NPC's source.
    pub row: usize,
    /// Where the literal appears in the NPC's tables.
    pub role: Role,
    /// Which values its type holds. `None` if any number will do, and it is read as an `f64`.
    pub scalar: Option<fn() -> Scalar>,
}

/// The role of a literal, with the index of its tunable or, for a count, of its variant.
#[derive(Clone, Copy)]
pub enum Role {
    /// The low end of a range.
    Low(usize),
    /// The high end.
    High(usize),
    /// A mean or a mode.
    Centre(usize),
    /// A standard deviation.
    Deviation(usize),
    /// The whole value of a parameter.
    Value(usize),
    /// A chance or a weight.
    Odds(usize),
    /// The low end of a count.
    Fewest(usize),
    /// The high end of a count, and whether it is inclusive.
    Most(usize, bool),
    /// A count that is a single number.
    Exactly(usize),
    /// In no table: a component's datum, or the default of a given value.
    Untuned,
}

/// The new value of one literal.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Change {
    pub literal: usize,
    /// The value, rounded to the literal's type.
    pub value: Amount,
    /// As the table of tunables would have it, where `0.1` is not rounded to an `f32`.
    pub written: Option<Amount>,
}

/// The reloaded values that override the numbers that an NPC was compiled with.
pub struct Numbers {
    pub(super) changes: Vec<Change>,
    /// Empty before the first reload, as the counts are.
    pub(crate) tunables: Vec<Tunable>,
    pub(crate) counts: Vec<Option<Count>>,
}

impl Numbers {
    pub(crate) const AS_BUILT: &'static Self =
        &Self { changes: Vec::new(), tunables: Vec::new(), counts: Vec::new() };

    /// Applies `change` to a literal with this `role`.
    pub(super) fn set(&mut self, role: Role, change: Change) {
        let (written, real) = (change.written, change.written.map(Amount::real));
        let whole = if let Amount::Whole(whole) = change.value { whole as usize } else { 0 };
        match role {
            Role::Low(at) => self.range(at, |range| range.low = written),
            Role::High(at) => self.range(at, |range| {
                range.high = written.zip(range.high.map(|(_, inclusive)| inclusive));
            }),
            Role::Centre(at) => self.range(at, |range| {
                if let Some(Shape::Normal(centre, _) | Shape::Triangular(centre)) = &mut range.shape {
                    *centre = real;
                }
            }),
            Role::Deviation(at) => self.range(at, |range| {
                if let Some(Shape::Normal(_, sd)) = &mut range.shape {
                    *sd = real;
                }
            }),
            Role::Value(at) | Role::Odds(at) => match &mut self.tunables[at].kind {
                TunableKind::Constant(_, value) => *value = written.unwrap_or(change.value),
                TunableKind::Chance(odds) | TunableKind::Weight(odds) => *odds = real,
                TunableKind::Range(..) | TunableKind::Computed => {}
            },
            Role::Fewest(at) => self.count(at, |count| count.fewest = whole),
            Role::Most(at, true) => self.count(at, |count| count.most = whole),
            Role::Most(at, false) => self.count(at, |count| count.most = whole.saturating_sub(1)),
            Role::Exactly(at) => self.count(at, |count| (count.fewest, count.most) = (whole, whole)),
            Role::Untuned => {}
        }
        self.changes.push(change);
    }

    /// Whether `change` leaves the range of a count empty. Call this after all changes have been applied.
    pub(super) fn empties_count(&self, role: Role, change: &Change) -> bool {
        match role {
            Role::Most(_, false) if change.value == Amount::Whole(0) => true,
            Role::Fewest(at) | Role::Most(at, _) => {
                self.counts[at].is_some_and(|count| count.fewest > count.most)
            }
            _ => false,
        }
    }

    fn range(&mut self, at: usize, change: impl FnOnce(&mut RangeSetting)) {
        if let TunableKind::Range(_, range) = &mut self.tunables[at].kind {
            change(range);
        }
    }

    fn count(&mut self, at: usize, change: impl FnOnce(&mut Count)) {
        if let Some(count) = &mut self.counts[at] {
            change(count);
        }
    }
}
