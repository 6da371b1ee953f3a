//! Works out whether an NPC's genes can be derived again from its key, or have been edited.

use super::draws::ATTEMPTS;
use crate::Npc;
use crate::draw::key::Key;
use crate::draw::lineage::Lineage;
use crate::draw::{Gene, GeneInfo, GeneKind};

impl Lineage {
    /// The lineage of an NPC with this key and these genes. Every attempt is tried, since a `require` may have accepted
    /// any.
    pub(crate) fn of<N: Npc>(key: Key, genes: &[Gene]) -> Self {
        let is_own =
            |info: &GeneInfo, gene| (0..ATTEMPTS).any(|attempt| key.gene(info.hash, attempt) == gene);
        let mut each = N::GENES.iter().zip(genes);
        Self { is_edited: each.any(|(info, &gene)| !is_own(info, gene) && !is_structural::<N>(info)) }
    }
}

/// Whether a gene only decides the variant or a slot's component, both of which can be read from a live NPC.
fn is_structural<N: Npc>(info: &GeneInfo) -> bool {
    let Some((owner, rest)) = info.name().split_once('.') else { return false };
    let is_condition = rest == "if" || rest.starts_with("if.");
    let is_occupant = info.kind() == GeneKind::Alternative && !rest.contains('.');
    owner == "variant" || ((is_condition || is_occupant) && N::SLOTS.iter().any(|slot| slot.name() == owner))
}
