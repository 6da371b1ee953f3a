//! `Gene`, the raw random number behind one draw, and `GeneInfo`, which names each of an NPC's draws.

use core::fmt;

use super::key::NameHash;

/// The raw random number behind one of an NPC's draws: a quantile in `[0, 1)`, which a range or a choice turns into a
/// value.
///
/// It has exactly the precision of an `f64`, so it survives being stored as one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gene(u64);

impl Gene {
    /// The lowest gene: the bottom of a range, a chance that comes up, an alternative that wins.
    pub const MIN: Self = Self(0);
    /// The highest gene, just under 1.
    pub const MAX: Self = Self(Self::STEPS - 1);

    pub(crate) const BITS: u32 = f64::MANTISSA_DIGITS;
    pub(crate) const STEPS: u64 = 1 << Self::BITS;

    /// The gene at `quantile`, clamped into `[0, 1)`. NaN counts as 0.
    #[must_use]
    pub const fn new(quantile: f64) -> Self {
        let step = (quantile * Self::STEPS as f64) as u64;
        if step < Self::STEPS { Self(step) } else { Self::MAX }
    }

    /// The gene as a number in `[0, 1)`.
    #[inline]
    #[must_use]
    pub const fn quantile(self) -> f64 {
        self.0 as f64 / Self::STEPS as f64
    }

    #[inline]
    pub(crate) const fn from_random_bits(bits: u64) -> Self {
        Self(bits >> (u64::BITS - Self::BITS))
    }

    /// Which of `count` equal parts of `[0, 1)` the gene falls in.
    #[inline]
    pub(crate) const fn part_of(self, count: usize) -> usize {
        ((self.0 as u128 * count as u128) >> Self::BITS) as usize
    }

    /// The quantile times [`Self::STEPS`].
    #[inline]
    pub(crate) const fn step(self) -> u64 {
        self.0
    }
}

impl fmt::Debug for Gene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gene").field(&self.quantile()).finish()
    }
}

/// What a gene decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeneKind {
    /// A place in a range. A higher gene gives a higher value.
    Range,
    /// A `chance(p)`, which comes up when the gene is under `p`.
    Chance,
    /// One alternative of a `one_of`, or one variant. A lower gene is likelier to win.
    Alternative,
    /// An element of a list. A higher gene gives a later one.
    Element,
}

/// One row of [`Npc::GENES`](crate::Npc::GENES).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeneInfo {
    name: &'static str,
    original_name: &'static str,
    kind: GeneKind,
    pub(crate) hash: NameHash,
}

/// Makes a row of the table for generated code.
#[must_use]
pub const fn gene_info(name: &'static str, original_name: &'static str, kind: GeneKind) -> GeneInfo {
    GeneInfo { name, original_name, kind, hash: NameHash::of(original_name) }
}

impl GeneInfo {
    /// The path of the draw in the declaration, such as `weight`, `ears.if` or `pilot.Coward`.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The name that the gene is computed from: [`name`](Self::name), with every `#[was(..)]` undone.
    #[must_use]
    pub const fn original_name(&self) -> &'static str {
        self.original_name
    }

    /// What the gene decides.
    #[must_use]
    pub const fn kind(&self) -> GeneKind {
        self.kind
    }
}
