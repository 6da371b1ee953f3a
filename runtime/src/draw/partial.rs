//! Stored genes that a patch has added to, and how the rest are filled in.

use core::cell::Cell;

use super::source::{Origin, Seeded, Source};
use super::{Gene, GeneInfo, GeneKind, Genes};
use crate::Npc;

/// Some of an NPC's genes.
pub(crate) struct PartialGenes<N: Npc> {
    genes: N::GeneArray,
    /// [`KNOWN`] where a gene is settled. No other array of the right length can be named.
    marks: N::GeneArray,
}

const KNOWN: Gene = Gene::MAX;

impl<N: Npc> PartialGenes<N> {
    pub(crate) fn new() -> Self {
        let mut marks = N::BLANK_GENES;
        marks.as_mut().fill(Gene::MIN);
        Self { genes: N::BLANK_GENES, marks }
    }

    /// Sets a gene, and tells whether it was unset.
    pub(crate) fn insert(&mut self, position: usize, gene: Gene) -> bool {
        self.genes.as_mut()[position] = gene;
        core::mem::replace(&mut self.marks.as_mut()[position], KNOWN) != KNOWN
    }

    /// Draws the other genes as a spawn would, except that a new alternative loses a choice already made.
    pub(crate) fn complete(mut self, seed: u64, index: u64) -> Genes<N> {
        let seeded = Seeded::new(seed, index);
        let stored = self.marks;
        let is_decided = |choice| {
            let mut known = N::GENES.iter().zip(stored.as_ref()).filter(|&(_, &mark)| mark == KNOWN);
            known.any(|(info, _)| choice_of(info) == Some(choice))
        };
        for (position, info) in N::GENES.iter().enumerate().filter(|&(at, _)| stored.as_ref()[at] != KNOWN) {
            if choice_of(info).is_some_and(is_decided) {
                self.insert(position, Gene::MAX);
            } else {
                self.genes.as_mut()[position] = seeded.gene(position, info, 0);
            }
        }
        if self.marks.as_ref().iter().any(|&mark| mark != KNOWN) {
            // A `require` may reject the first draw. If it rejects them all, `from_genes` will say so.
            let genes = Cell::from_mut(self.genes.as_mut()).as_slice_of_cells();
            N::draw(Completing { seeded, genes, marks: self.marks.as_ref() }, None).ok();
        }
        Genes::from_parts(seeded.origin(), self.genes)
    }
}

/// The choice that an alternative runs in: `brain` for `brain.Gunner`, and `pace` for `pace.1.5`.
fn choice_of(info: &GeneInfo) -> Option<&'static str> {
    let name = info.name();
    let starts_literal = |&dot: &usize| !name[dot + 1..].starts_with(|c: char| c.is_alphabetic() || c == '_');
    let mut dots = name.match_indices('.').map(|(dot, _)| dot);
    let end = dots.clone().find(starts_literal).or_else(|| dots.next_back())?;
    (info.kind() == GeneKind::Alternative).then(|| &name[..end])
}

/// Keeps the known genes, and draws and records the others.
struct Completing<'a> {
    seeded: Seeded,
    genes: &'a [Cell<Gene>],
    marks: &'a [Gene],
}

impl Source for Completing<'_> {
    const REDRAWS: bool = true;

    fn origin(&self) -> Origin {
        self.seeded.origin()
    }

    fn gene(&self, position: usize, info: &GeneInfo, attempt: u32) -> Gene {
        if self.marks[position] != KNOWN {
            self.genes[position].set(self.seeded.gene(position, info, attempt));
        }
        self.genes[position].get()
    }
}
