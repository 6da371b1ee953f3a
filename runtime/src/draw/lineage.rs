//! Records whether an NPC's genes can be derived again from its key.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

/// Where an NPC's genes came from. This does not affect behaviour, so all lineages compare as equal: NPCs with the same
/// values are equal however they were made.
#[derive(Clone, Copy, Debug)]
pub struct Lineage {
    /// Whether any value was drawn from a gene that cannot be derived from the NPC's key.
    pub is_edited: bool,
}

impl Lineage {
    pub(crate) const SEEDED: Self = Self { is_edited: false };
}

impl PartialEq for Lineage {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Lineage {}

impl PartialOrd for Lineage {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Lineage {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for Lineage {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
