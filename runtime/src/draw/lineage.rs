//! Whether an NPC's key still gives its genes.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::draws::ATTEMPTS;
use super::key::Key;
use super::{Gene, GeneInfo, GeneKind};
use crate::Npc;

/// What an NPC remembers of where its genes came from. It changes no behaviour, so all compare as equal:
/// NPCs with the same values are equal however they were made.
#[derive(Clone, Copy, Debug)]
pub struct Lineage {
    /// Whether a value was drawn from a gene that the NPC's key does not give.
    pub is_edited: bool,
}

impl Lineage {
    pub(crate) const SEEDED: Self = Self { is_edited: false };

    /// That of an NPC with this key and these genes. A `require` may have accepted any attempt.
    pub(crate) fn of<N: Npc>(key: Key, genes: &[Gene]) -> Self {
        let is_own =
            |info: &GeneInfo, gene| (0..ATTEMPTS).any(|attempt| key.gene(info.hash, attempt) == gene);
        let mut each = N::GENES.iter().zip(genes);
        Self { is_edited: each.any(|(info, &gene)| !is_own(info, gene) && !is_structural::<N>(info)) }
    }
}

/// Whether a gene only decides the variant or what a slot holds, which a live NPC shows by itself.
fn is_structural<N: Npc>(info: &GeneInfo) -> bool {
    let Some((owner, rest)) = info.name().split_once('.') else { return false };
    let is_condition = rest == "if" || rest.starts_with("if.");
    let is_occupant = info.kind() == GeneKind::Alternative && !rest.contains('.');
    owner == "variant" || ((is_condition || is_occupant) && N::SLOTS.iter().any(|slot| slot.name() == owner))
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
