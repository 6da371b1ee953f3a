//! The calls that an NPC's generated `__draw` function makes.

use core::{cell::Cell, marker::PhantomData};

use crate::draw::choice::Race;
use crate::draw::datum::Tune;
use crate::draw::distribution::{LogUniform, Normal, Triangular, Uniform};
use crate::draw::key::{Key, NameHash};
use crate::draw::lineage::Lineage;
use crate::draw::order::Seat;
use crate::draw::range::{Interval, Ranged};
use crate::draw::source::{Outcome, Record, Site, Source};
use crate::draw::tunable::{Setting, Shape};
use crate::draw::{Distribution, Gene, SpawnError, SpawnErrorKind};
use crate::{Machine, Npc};

/// How many times a `require` may fail before the spawn fails.
pub(super) const ATTEMPTS: u32 = 100;

/// How an element is picked from a list.
#[derive(Clone, Copy)]
pub enum Pick {
    /// `from LIST`
    Gene(Site),
    /// `from LIST unique`, with the parameter's name and the hash of its original one.
    Unique(&'static str, NameHash, Seat),
}

/// One spawn of `N` in progress.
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
        // Subscribes to reloads, so that even a type without literals reports the changes that it refuses.
        #[cfg(all(feature = "hot", debug_assertions))]
        N::__numbers();
        Self { source, attempt: Cell::new(0), npc: PhantomData }
    }

    /// The key of the NPC being spawned.
    #[inline]
    pub fn key(&self) -> Key {
        self.source.origin().key
    }

    /// Whether this spawn's genes can be derived again from `key`, which the NPC stores.
    #[inline]
    pub fn lineage(&self, key: Key) -> Lineage {
        self.source.lineage(key)
    }

    /// The NPC's position in its seed's population.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.source.seat()
    }

    /// The `given` values that the game has supplied, if any.
    #[inline]
    pub fn given(&self) -> Option<&N::Given> {
        self.source.given()?.downcast_ref()
    }

    /// The error for a `given` value that was not supplied and has no default.
    pub fn not_given<T>(&self, name: &'static str) -> Result<T, SpawnError> {
        Err(self.error(SpawnErrorKind::NotGiven { name }))
    }

    /// `from LIST`: the element at the position that `find` gives, or else a drawn one.
    #[inline]
    pub fn element<T: Clone>(
        &self,
        pick: Pick,
        list: &[T],
        find: impl FnOnce(&[T]) -> Option<usize>,
    ) -> Result<T, SpawnError> {
        let length = list.len();
        let position = match (find(list), pick) {
            (Some(position), _) => position,
            (None, Pick::Gene(site)) => {
                let position = self.gene(site.gene).part_of(length);
                if S::IS_TUNED {
                    self.record(site, Outcome::Element { position, length });
                }
                position
            }
            (None, Pick::Unique(..)) if length == 0 => 0,
            (None, Pick::Unique(_, name, seat)) => seat.position(name, length),
        };
        let name = match pick {
            Pick::Gene(site) => N::GENES[site.gene].name(),
            Pick::Unique(name, ..) => name,
        };
        list.get(position).cloned().ok_or_else(|| self.error(SpawnErrorKind::EmptyList { name }))
    }

    /// The index of a live NPC's element in `list`. A retune keeps that element, unless it is a retune from explicit
    /// genes.
    pub fn kept<T>(&self, list: &[T], differs: impl Fn(&T) -> bool) -> Option<usize> {
        list.iter().position(|element| S::REDRAWS && !differs(element))
    }

    /// A parameter that is a literal.
    #[inline(always)]
    pub fn constant<T: Ranged>(&self, tunable: usize, declared: T) -> T {
        if S::IS_TUNED
            && let Some(Setting::Pinned(amount)) = self.source.setting(tunable)
        {
            return T::of(amount);
        }
        declared
    }

    /// `in LOW..=HIGH`
    #[inline(always)]
    pub fn uniform<T: Ranged>(&self, site: Site, interval: Interval<T>) -> Result<T, SpawnError> {
        if S::IS_TUNED { self.tuned(site, interval, &Uniform) } else { self.evenly(site.gene, interval) }
    }

    /// `in LOW..=HIGH ~ DISTRIBUTION`
    #[inline(always)]
    pub fn distributed<T: Ranged>(
        &self,
        site: Site,
        interval: Interval<T>,
        distribution: impl Distribution,
    ) -> Result<T, SpawnError> {
        if S::IS_TUNED {
            self.tuned(site, interval, &distribution)
        } else {
            self.through(site.gene, interval, distribution)
        }
    }

    /// `chance(P)`
    #[inline(always)]
    pub fn chance(&self, site: Site, probability: f64) -> Result<bool, SpawnError> {
        let probability = self.number(site, probability);
        if probability.is_nan() {
            return Err(self.error(SpawnErrorKind::BadChance { name: N::GENES[site.gene].name() }));
        }
        let came_up = self.gene(site.gene).quantile() < probability;
        if S::IS_TUNED {
            self.record(site, Outcome::Chance { probability, came_up });
        }
        Ok(came_up)
    }

    /// `one_of { .. }`: which of the `alternatives`, each with its weight, wins.
    #[inline(always)]
    pub fn choose<const COUNT: usize>(
        &self,
        name: &'static str,
        mut alternatives: [(Site, f64); COUNT],
    ) -> Result<usize, SpawnError> {
        if S::IS_TUNED {
            alternatives = alternatives.map(|(site, weight)| (site, self.number(site, weight)));
        }
        let mut race = Race::new();
        for (index, &(site, weight)) in alternatives.iter().enumerate() {
            if !(0.0..f64::INFINITY).contains(&weight) {
                let name = N::GENES[site.gene].name();
                return Err(self.error(SpawnErrorKind::BadWeight { name, weight }));
            }
            race.enter(index, self.gene(site.gene), weight);
        }
        if alternatives.iter().all(|&(_, weight)| weight == 0.0) {
            return Err(self.error(SpawnErrorKind::NothingToChoose { name }));
        }
        if S::IS_TUNED {
            let total = alternatives.iter().map(|&(_, weight)| weight).sum();
            for (index, &(site, weight)) in alternatives.iter().enumerate() {
                self.record(site, Outcome::Alternative { weight, total, won: index == race.winner() });
            }
        }
        Ok(race.winner())
    }

    /// Applies the tuning's data settings to `component`, which is number `part` of an NPC of `variant`.
    #[inline(always)]
    pub fn tune<M: Machine + 'static>(&self, variant: usize, part: usize, component: &mut M, how: Tune) {
        if S::IS_TUNED {
            let changes = (0..).map_while(|number| self.source.data_change(variant, part, number));
            changes.for_each(|change| change.make(component, how));
        }
    }

    /// Called before each attempt to draw the parameters that a `require` checks.
    #[inline(always)]
    pub fn begin(&self) {
        if S::IS_TUNED {
            self.source.begins(self.attempt.get());
        }
    }

    /// `require CONDITION`: whether the parameters that it checks must be drawn again.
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

    /// Resets the attempt count, so that the retries do not affect later draws.
    #[inline]
    pub fn accept(&self) {
        self.attempt.set(0);
    }

    #[inline(always)]
    fn evenly<T: Ranged>(&self, position: usize, interval: Interval<T>) -> Result<T, SpawnError> {
        let (low, high) = self.ends(position, interval)?;
        Ok(T::uniform(self.gene(position), low, high))
    }

    #[inline(always)]
    fn through<T: Ranged>(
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

    /// Draws from a range, applying any tuning that the source has for it.
    fn tuned<T: Ranged>(
        &self,
        site: Site,
        interval: Interval<T>,
        declared: &dyn Distribution,
    ) -> Result<T, SpawnError> {
        let shape = declared.__shape();
        let (interval, shape) = match self.source.setting(site.tunable) {
            Some(Setting::Pinned(value)) => (Interval::inclusive(T::of(value), T::of(value)), Shape::Uniform),
            Some(Setting::Range(range)) => {
                (interval.tuned(range), range.shape.map_or(shape, |tuned| tuned.over(shape)))
            }
            _ => (interval, shape),
        };
        let given = |argument: Option<f64>| argument.unwrap_or(f64::NAN);
        let through = |distribution: &dyn Distribution| self.through(site.gene, interval, distribution);
        let value = match shape {
            Shape::Uniform => self.evenly(site.gene, interval),
            Shape::Normal(mean, sd) => through(&Normal(given(mean), given(sd))),
            Shape::Triangular(mode) => through(&Triangular(given(mode))),
            Shape::LogUniform => through(&LogUniform),
            Shape::Custom => through(declared),
        }?;
        self.record(site, Outcome::Range { bounds: interval.bounds(), shape, value: value.end() });
        Ok(value)
    }

    #[inline(always)]
    fn number(&self, site: Site, declared: f64) -> f64 {
        if S::IS_TUNED
            && let Some(Setting::Number(number)) = self.source.setting(site.tunable)
        {
            return number;
        }
        declared
    }

    fn record(&self, site: Site, outcome: Outcome) {
        self.source.drew(Record { site, gene: self.gene(site.gene), attempt: self.attempt.get(), outcome });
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
