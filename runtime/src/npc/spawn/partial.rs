//! Fills in the genes that were added to an NPC's declaration after its genes were stored.

use core::cell::{Cell, RefCell};

use super::Genes;
use crate::Npc;
use crate::draw::choice::Race;
use crate::draw::source::{Origin, Outcome, Record, Seeded, Source};
use crate::draw::{Gene, GeneInfo, GeneKind};

/// Some of an NPC's genes.
pub(crate) struct PartialGenes<N: Npc> {
    genes: N::GeneArray,
    /// [`KNOWN`] where a gene is set. These are flags, but `GeneArray` is the only array type of the right length.
    marks: N::GeneArray,
}

const KNOWN: Gene = Gene::MAX;

impl<N: Npc> PartialGenes<N> {
    pub(crate) fn new() -> Self {
        let mut marks = N::BLANK_GENES;
        marks.as_mut().fill(Gene::MIN);
        Self { genes: N::BLANK_GENES, marks }
    }

    /// Sets a gene, and returns whether it was unset before.
    pub(crate) fn insert(&mut self, position: usize, gene: Gene) -> bool {
        self.genes.as_mut()[position] = gene;
        core::mem::replace(&mut self.marks.as_mut()[position], KNOWN) != KNOWN
    }

    /// Draws the missing genes as a spawn would, except that a new alternative never displaces a stored choice.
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
        // Restoring one stored winner can bring other choices into play, so repeat until none is displaced.
        while stored.as_ref().iter().any(|&mark| mark != KNOWN) {
            // A `require` may reject the first draw. If it rejects them all, `from_genes` will report that.
            let genes = Cell::from_mut(self.genes.as_mut()).as_slice_of_cells();
            N::__draw(Completing { seeded, genes, marks: self.marks.as_ref() }, None).ok();

            let added = N::GENES.iter().zip(stored.as_ref()).filter(|&(_, &mark)| mark != KNOWN);
            let mut contested = added.filter_map(|(info, _)| choice_of(info));
            match contested.find_map(|choice| self.robbed(seeded.origin(), stored.as_ref(), choice)) {
                Some(winner) => self.genes.as_mut()[winner] = Gene::MIN,
                None => break,
            }
        }
        Genes::from_parts(seeded.origin(), self.genes)
    }

    /// The stored winner of `choice`, if a new alternative has so much weight that it wins even with the worst gene.
    fn robbed(&self, origin: Origin, stored: &[Gene], choice: &str) -> Option<usize> {
        let (genes, race, is_stolen) = (self.genes.as_ref(), RefCell::new(None), Cell::new(false));
        let hear = |Record { site, gene, outcome, .. }| {
            if let Outcome::Alternative { weight, won, .. } = outcome
                && choice_of(&N::GENES[site.gene]) == Some(choice)
            {
                if stored[site.gene] != KNOWN {
                    is_stolen.set(is_stolen.get() || won);
                } else if weight > 0.0 {
                    race.borrow_mut().get_or_insert_with(Race::new).enter(site.gene, gene, weight);
                }
            }
        };
        N::__draw(Watching { origin, genes, hear: &hear }, None).ok();
        let winner = race.into_inner()?.winner();
        (is_stolen.get() && genes[winner] != Gene::MIN).then_some(winner)
    }
}

/// The choice that an alternative belongs to: `brain` for `brain.Gunner`, and `pace` for `pace.1.5`.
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

/// A source that supplies the genes unchanged, and reports the outcome of each draw.
struct Watching<'a> {
    origin: Origin,
    genes: &'a [Gene],
    hear: &'a dyn Fn(Record),
}

impl Source for Watching<'_> {
    const REDRAWS: bool = false;
    const IS_TUNED: bool = true;

    fn origin(&self) -> Origin {
        self.origin
    }

    fn gene(&self, position: usize, _: &GeneInfo, _attempt: u32) -> Gene {
        self.genes[position]
    }

    fn drew(&self, record: Record) {
        (self.hear)(record);
    }
}
