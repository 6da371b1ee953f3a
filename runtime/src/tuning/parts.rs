//! Decides the variant of each member of a cast.

use alloc::{vec, vec::Vec};
use core::{any::Any, iter::repeat_n};

use super::Tuning;
use super::section::variant_weights;
use super::source::Log;
use crate::draw::count::Count;
use crate::draw::given::Informed;
use crate::draw::key::{Key, NameHash};
use crate::draw::source::{Outcome, Seeded, Source};
use crate::{Npc, SpawnError, SpawnErrorKind};

const MAX_MEMBERS: usize = 1_000_000;

impl<N: Npc> Tuning<N> {
    /// The variants of [`cast(seed, count)`](Self::cast), shuffled, to pass to [`spawn_as`](Self::spawn_as).
    ///
    /// # Errors
    ///
    /// If `count` is over a million or does not fit the `#[count]`s, or if the weights cannot be worked out.
    pub fn variants(&self, seed: u64, count: usize) -> Result<Vec<N::Variant>, SpawnError> {
        self.shuffled_parts(seed, count, None)
    }

    pub(super) fn shuffled_parts(
        &self,
        seed: u64,
        count: usize,
        given: Option<&dyn Any>,
    ) -> Result<Vec<N::Variant>, SpawnError> {
        let mut parts = self.parts(seed, count, given)?;
        for last in 1..parts.len() {
            let gene = Key::new(seed, last as u64).gene(const { NameHash::of("variant.cast order") }, 0);
            parts.swap(last, gene.part_of(last + 1));
        }
        Ok(parts)
    }

    /// The variant of each member, in written order.
    pub(super) fn parts(
        &self,
        seed: u64,
        count: usize,
        given: Option<&dyn Any>,
    ) -> Result<Vec<N::Variant>, SpawnError> {
        let origin = Seeded::new(seed, 0).origin();
        let refuse = |kind| SpawnError::new(N::NAME, origin, kind);
        if count > MAX_MEMBERS {
            return Err(refuse(SpawnErrorKind::CastTooLarge { limit: MAX_MEMBERS }));
        }
        let mut weights =
            self.weights_of_variants(Informed { genes: Seeded::new(seed, 0), given, seat: None })?;
        for (weight, _) in weights.iter_mut().zip(N::__COUNTS).filter(|(_, count)| count.is_some()) {
            *weight = 0.0;
        }
        let takes_rest = N::__COUNTS.is_empty() || weights.iter().any(|&weight| weight > 0.0);
        let mut sizes =
            counted(crate::npc::tables::<N>().1, origin.key, count, takes_rest).map_err(refuse)?;
        sizes.resize(N::VARIANTS.len(), 0);

        let rest = count - sizes.iter().sum::<usize>();
        let offset = origin.key.gene(const { NameHash::of("variant.cast offset") }, 0).quantile();
        for part in 0..rest {
            // Evenly spaced points from a random start give every variant its exact share on average.
            sizes[owner_of((part as f64 + offset) / rest as f64, &weights)] += 1;
        }
        Ok(N::VARIANTS.iter().zip(sizes).flat_map(|(&variant, size)| repeat_n(variant, size)).collect())
    }

    /// The weights may be expressions, so this makes a trial spawn and reads them from its log.
    fn weights_of_variants(&self, genes: Informed<'_, Seeded>) -> Result<Vec<f64>, SpawnError> {
        let (npc, Log { records, .. }) = self.logged(genes, None);
        let weights = variant_weights(N::__TUNABLES).take(N::VARIANTS.len()).map(|tunable| {
            records.iter().find_map(|record| match record.outcome {
                Outcome::Alternative { weight, .. } if record.site.tunable == tunable => Some(weight),
                _ => None,
            })
        });
        let is_all_counted = |error: &SpawnError| {
            !N::__COUNTS.is_empty() && error.kind() == SpawnErrorKind::NothingToChoose { name: "variant" }
        };
        match (weights.collect(), npc) {
            (Some(weights), _) => Ok(weights),
            (None, Err(error)) if !is_all_counted(&error) => Err(error),
            (None, _) => Ok(Vec::new()),
        }
    }
}

/// How many members each `#[count]` gets in a cast of `size`. They must add up to `size`, unless another variant
/// `takes_rest`.
#[inline]
fn counted(
    counts: &[Option<Count>],
    key: Key,
    size: usize,
    takes_rest: bool,
) -> Result<Vec<usize>, SpawnErrorKind> {
    let total = |end: fn(&Count) -> usize| counts.iter().flatten().map(end).fold(0, usize::saturating_add);
    let (needed, limit) = (total(|count| count.fewest), total(|count| count.most));
    if size < needed {
        return Err(SpawnErrorKind::CastTooSmall { needed });
    }
    if size > limit && !takes_rest {
        return Err(SpawnErrorKind::CastTooLarge { limit });
    }
    let mut sizes = vec![0; counts.len()];
    for (own, count) in sizes.iter_mut().zip(counts) {
        if let Some(Count { name, fewest, most }) = *count {
            *own = fewest + key.gene(name, 0).part_of(most.min(size) - fewest + 1);
        }
    }
    // Adjust the counts in turn, by one member at a time and within their ranges, until the total fits.
    let mut sum: usize = sizes.iter().sum();
    while sum > size || (sum < size && !takes_rest) {
        for (own, count) in sizes.iter_mut().zip(counts) {
            match count {
                Some(count) if sum > size && *own > count.fewest => (*own, sum) = (*own - 1, sum - 1),
                Some(count) if sum < size && *own < count.most => (*own, sum) = (*own + 1, sum + 1),
                _ => {}
            }
        }
    }
    Ok(sizes)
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
