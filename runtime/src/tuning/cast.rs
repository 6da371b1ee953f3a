//! Spawns a *cast*: NPCs chosen to differ from each other, rather than drawn independently.
//!
//! Each member is picked from a few ordinary spawns, rather than given special genes. So its key determines it
//! completely, and it is saved, retuned and explained like any other NPC.

use alloc::{collections::VecDeque, vec, vec::Vec};
use core::any::Any;

use super::Tuning;
use super::source::Log;
use crate::draw::given::Informed;
use crate::draw::order::Seat;
use crate::draw::source::Seeded;
use crate::{Npc, SpawnError};

/// How many candidates are spawned for each member of a cast.
const CANDIDATES: u64 = 32;
/// How many of the latest members a candidate is compared with, which keeps the cost linear.
const REMEMBERED: usize = 32;

/// An NPC's rank (percentile) in each gene, or `None` for a gene that it does not use.
type Ranks = Vec<Option<f64>>;

impl<N: Npc> Tuning<N> {
    /// Spawns `count` NPCs chosen to differ from each other, rather than drawn independently. They are grouped by
    /// variant.
    ///
    /// A variant with a `#[count]` gets that many members. The other variants share the rest by weight, rounded up or
    /// down. Each member is picked from 32 spawns, as the one whose ranks (percentiles) are least like those of earlier
    /// members.
    ///
    /// # Errors
    ///
    /// If none of a member's candidates can be spawned, or as for [`variants`](Self::variants).
    pub fn cast(&self, seed: u64, count: usize) -> Result<Vec<N>, SpawnError> {
        self.cast_with(seed, count, None)
    }

    pub(super) fn cast_with(
        &self,
        seed: u64,
        count: usize,
        given: Option<&dyn Any>,
    ) -> Result<Vec<N>, SpawnError> {
        let parts = self.parts(seed, count, given)?;
        let mut members = Vec::with_capacity(count);
        let mut latest = VecDeque::new();
        for (index, variant) in (0..).zip(parts) {
            let (member, ranks) = self.audition(Seat { seed, index }, variant, given, &latest)?;
            if latest.len() == REMEMBERED {
                latest.pop_front();
            }
            latest.push_back(ranks);
            members.push(member);
        }
        Ok(members)
    }

    fn audition(
        &self,
        seat: Seat,
        variant: N::Variant,
        given: Option<&dyn Any>,
        members: &VecDeque<Ranks>,
    ) -> Result<(N, Ranks), SpawnError> {
        let candidate = |index| {
            let genes = Informed { genes: Seeded::new(seat.seed, index), given, seat: Some(seat) };
            let (npc, Log { records, .. }) = self.logged(genes, Some(variant));
            let mut ranks = vec![None; N::GENES.len()];
            for record in records {
                ranks[record.site.gene] = Some(record.gene.quantile());
            }
            let crowding: f64 = members.iter().map(|member| likeness(member, &ranks)).sum();
            npc.map(|npc| (crowding, npc, ranks))
        };
        let start = seat.index * CANDIDATES;
        let mut best = candidate(start);
        for rival in (start + 1..start + CANDIDATES).filter_map(|index| candidate(index).ok()) {
            if best.as_ref().ok().is_none_or(|best| rival.0 < best.0) {
                best = Ok(rival);
            }
        }
        best.map(|(_, npc, ranks)| (npc, ranks))
    }
}

/// How alike two NPCs are. It rises so steeply as they get closer that the nearest neighbour dominates a sum.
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
        // The mean squared gap of two random ranks, so that having a component is neither favoured nor penalised.
        _ => 1.0 / 12.0,
    });
    let squared: f64 = squared_gaps.sum();
    1.0 / (squared * squared * squared * squared)
}
