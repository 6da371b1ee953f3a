//! The calls that an NPC's generated `draw` function makes.

use core::{cell::Cell, marker::PhantomData};

use super::choice::Race;
use super::key::Key;
use super::range::{Interval, Ranged};
use super::source::Source;
use super::{Distribution, Gene, SpawnError, SpawnErrorKind};
use crate::Npc;

/// How often a `require` may fail before the spawn does.
const ATTEMPTS: u32 = 100;

/// One spawn of `N` in progress. A draw is identified by its position in [`Npc::GENES`].
///
/// Methods take `&self` so that one draw can be an argument of another. They are always inlined,
/// which folds away the checks and the set-up of every draw whose numbers are constant.
pub struct Draws<N, S> {
    source: S,
    attempt: Cell<u32>,
    npc: PhantomData<fn() -> N>,
}

impl<N: Npc, S: Source> Draws<N, S> {
    /// Begins a spawn.
    #[inline]
    pub fn new(source: S) -> Self {
        Self { source, attempt: Cell::new(0), npc: PhantomData }
    }

    /// The key of the NPC being spawned.
    #[inline]
    pub fn key(&self) -> Key {
        self.source.origin().key
    }

    /// `in LOW..=HIGH`
    #[inline(always)]
    pub fn uniform<T: Ranged>(&self, position: usize, interval: Interval<T>) -> Result<T, SpawnError> {
        let (low, high) = self.ends(position, interval)?;
        Ok(T::uniform(self.gene(position), low, high))
    }

    /// `in LOW..=HIGH ~ DISTRIBUTION`
    #[inline(always)]
    pub fn distributed<T: Ranged>(
        &self,
        position: usize,
        interval: Interval<T>,
        distribution: impl Distribution,
    ) -> Result<T, SpawnError> {
        let (low, high) = self.ends(position, interval)?;
        let (from, to) = T::real_range(low, high);
        let real = distribution.quantile(self.gene(position).quantile(), from, to);
        if real.is_nan() {
            let (name, bounds) = (N::GENES[position].name(), interval.bounds());
            return Err(self.error(SpawnErrorKind::BadDistribution { name, bounds }));
        }
        Ok(T::nearest(real, low, high))
    }

    /// `chance(P)`
    #[inline(always)]
    pub fn chance(&self, position: usize, probability: f64) -> Result<bool, SpawnError> {
        if probability.is_nan() {
            return Err(self.error(SpawnErrorKind::BadChance { name: N::GENES[position].name() }));
        }
        Ok(self.gene(position).quantile() < probability)
    }

    /// `one_of { .. }`: which of the `alternatives`, each a position and a weight, wins.
    #[inline(always)]
    pub fn choose<const COUNT: usize>(
        &self,
        name: &'static str,
        alternatives: [(usize, f64); COUNT],
    ) -> Result<usize, SpawnError> {
        let mut race = Race::new();
        for (lane, &(position, weight)) in alternatives.iter().enumerate() {
            if !(0.0..f64::INFINITY).contains(&weight) {
                let name = N::GENES[position].name();
                return Err(self.error(SpawnErrorKind::BadWeight { name, weight }));
            }
            race.enter(lane, self.gene(position), weight);
        }
        if alternatives.iter().all(|&(_, weight)| weight == 0.0) {
            return Err(self.error(SpawnErrorKind::NothingToChoose { name }));
        }
        Ok(race.winner())
    }

    /// `require CONDITION`: whether the parameters behind it have to be drawn again.
    #[inline]
    pub fn rejects(&self, holds: bool, condition: &'static str) -> Result<bool, SpawnError> {
        if holds {
            return Ok(false);
        }
        let attempts = self.attempt.get() + 1;
        if !S::REDRAWS || attempts == ATTEMPTS {
            return Err(self.error(SpawnErrorKind::Unsatisfied { condition, attempts }));
        }
        self.attempt.set(attempts);
        Ok(true)
    }

    /// Ends the redrawing, so that what follows is unaffected by it.
    #[inline]
    pub fn accept(&self) {
        self.attempt.set(0);
    }

    #[inline(always)]
    fn gene(&self, position: usize) -> Gene {
        self.source.gene(position, &N::GENES[position], self.attempt.get())
    }

    #[inline(always)]
    fn ends<T: Ranged>(&self, position: usize, interval: Interval<T>) -> Result<(T, T), SpawnError> {
        match interval.ends() {
            Some(ends) => Ok(ends),
            None => {
                let (name, bounds) = (N::GENES[position].name(), interval.bounds());
                Err(self.error(SpawnErrorKind::BadRange { name, bounds }))
            }
        }
    }

    #[inline(always)]
    fn error(&self, kind: SpawnErrorKind) -> SpawnError {
        core::hint::cold_path();
        SpawnError::new(N::NAME, self.source.origin(), kind)
    }
}
