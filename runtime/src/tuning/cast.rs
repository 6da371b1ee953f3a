//! NPCs that are spread out rather than independent.
//!
//! Each member is picked from a few ordinary spawns, rather than given genes of its own. So its key
//! says all there is to say of it, and it is saved, retuned and explained like anybody else.

use alloc::{collections::VecDeque, vec, vec::Vec};

use super::Tuning;
use super::section::variant_weights;
use crate::draw::key::NameHash;
use crate::draw::source::{Outcome, Seeded, Source};
use crate::{Npc, SpawnError, SpawnErrorKind};

const MAX_MEMBERS: usize = 1_000_000;
/// How many spawns try out for each part.
const CANDIDATES: u64 = 32;
/// How many of the latest members a candidate is compared with, which keeps the cost linear.
const REMEMBERED: usize = 32;

/// An NPC's rank in each gene that it uses.
type Ranks = Vec<Option<f64>>;

impl<N: Npc> Tuning<N> {
    /// `count` NPCs that are spread out rather than independent, grouped by variant.
    ///
    /// Each variant gets its share of `count`, rounded up or down. Each member is then the one of
    /// 32 spawns whose ranks are least like those of the members before it.
    ///
    /// # Errors
    ///
    /// If no candidate for some part can be spawned, or if `count` is over a million.
    pub fn cast(&self, seed: u64, count: usize) -> Result<Vec<N>, SpawnError> {
        let first = Seeded::new(seed, 0);
        if count > MAX_MEMBERS {
            let kind = SpawnErrorKind::CastTooLarge { limit: MAX_MEMBERS };
            return Err(SpawnError::new(N::NAME, first.origin(), kind));
        }
        let weights = self.weights_of_variants(first)?;
        let offset = first.origin().key.gene(const { NameHash::of("variant.cast offset") }, 0).quantile();
        let mut members = Vec::with_capacity(count);
        let mut latest = VecDeque::new();
        for part in 0..count {
            // Evenly spaced points from a random start give every variant its exact share on average.
            let variant = N::VARIANTS[owner_of((part as f64 + offset) / count as f64, &weights)];
            let (member, ranks) = self.audition(seed, part as u64 * CANDIDATES, variant, &latest)?;
            if latest.len() == REMEMBERED {
                latest.pop_front();
            }
            latest.push_back(ranks);
            members.push(member);
        }
        Ok(members)
    }

    /// The weights may be expressions, so they are read off a spawn.
    fn weights_of_variants(&self, genes: Seeded) -> Result<Vec<f64>, SpawnError> {
        let (npc, records) = self.logged(genes, None);
        let weights = variant_weights(N::__TUNABLES).take(N::VARIANTS.len()).map(|tunable| {
            records.iter().find_map(|record| match record.outcome {
                Outcome::Alternative { weight, .. } if record.site.tunable == tunable => Some(weight),
                _ => None,
            })
        });
        weights.collect::<Option<_>>().map_or_else(|| npc.map(|_| Vec::new()), Ok)
    }

    fn audition(
        &self,
        seed: u64,
        start: u64,
        variant: N::Variant,
        members: &VecDeque<Ranks>,
    ) -> Result<(N, Ranks), SpawnError> {
        let candidate = |index| {
            let (npc, records) = self.logged(Seeded::new(seed, index), Some(variant));
            let mut ranks = vec![None; N::GENES.len()];
            for record in records {
                ranks[record.site.gene] = Some(record.gene.quantile());
            }
            let crowding: f64 = members.iter().map(|member| likeness(member, &ranks)).sum();
            npc.map(|npc| (crowding, npc, ranks))
        };
        let mut best = candidate(start);
        for rival in (start + 1..start + CANDIDATES).filter_map(|index| candidate(index).ok()) {
            if best.as_ref().ok().is_none_or(|best| rival.0 < best.0) {
                best = Ok(rival);
            }
        }
        best.map(|(_, npc, ranks)| (npc, ranks))
    }
}

/// Which weight lies under `point`, when they are laid end to end from 0 to 1.
#[inline]
fn owner_of(point: f64, weights: &[f64]) -> usize {
    // In units of the heaviest, so that the sum is finite.
    let heaviest = weights.iter().copied().fold(0.0, f64::max);
    let mut rest = point * weights.iter().map(|weight| weight / heaviest).sum::<f64>();
    let mut owner = 0;
    for (index, weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
        owner = index;
        rest -= weight / heaviest;
        if rest < 0.0 {
            break;
        }
    }
    owner
}

/// Rises so steeply as two NPCs get closer that, in a sum, the nearest neighbour decides.
///
/// It treats ranks as lying on a circle, where no rank is special. Plain distance would fill every
/// cast with the extremes of each range.
#[inline]
fn likeness(a: &Ranks, b: &Ranks) -> f64 {
    let squared_gaps = a.iter().zip(b).map(|ranks| match ranks {
        (Some(a), Some(b)) => {
            let gap = (a - b).abs().min(1.0 - (a - b).abs());
            gap * gap
        }
        (None, None) => 0.0,
        // The average for two ranks, so that having a component is neither good nor bad.
        _ => 1.0 / 12.0,
    });
    let squared: f64 = squared_gaps.sum();
    1.0 / (squared * squared * squared * squared)
}
