//! What a search, which is generic in its candidates, needs to know of those that are genes.

use walkon::{Genes, Npc, Tuning};

use crate::score::{Drawn, spawn};

pub(super) trait Spawner<T>: Send + Sync {
    /// Whether the candidate gives an NPC.
    fn allows(&self, candidate: &T) -> bool;

    fn draws(&self, candidate: &T) -> Vec<Drawn>;
}

impl<N: Npc> Spawner<Genes<N>> for Option<Tuning<N>> {
    fn allows(&self, genes: &Genes<N>) -> bool {
        spawn(self.as_ref(), genes).is_ok()
    }

    fn draws(&self, genes: &Genes<N>) -> Vec<Drawn> {
        Drawn::all_or_none(self.as_ref(), genes)
    }
}
