//! The genetic algorithm's settings.

use serde::Serialize;

use super::{Coding, Convergence, Crossover, Evolution, MutationRate};
use crate::run::{RunError, Runner};
use crate::search::judge::Judge;
use crate::search::{MAX_CANDIDATES, MAX_STEPS, Objective, Space, Start, within};

/// A genetic algorithm, which looks for the one best candidate.
///
/// ```
/// use walkon_lab::run::Runner;
/// use walkon_lab::search::{Genetic, Objective, Space};
///
/// let space = Space::bounded([("angle", 0.0..=90.0)]);
/// let throw = Objective::new(|angle: &Vec<f64>, _seed| (2.0 * angle[0]).to_radians().sin());
/// let evolution = Genetic::new().seed(7).generations(20).run(&Runner::new(), &space, &throw)?;
/// assert_eq!(evolution.best.candidate[0].round(), 45.0);
/// # Ok::<(), walkon_lab::run::RunError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[must_use]
pub struct Genetic {
    pub(super) seed: u64,
    pub(super) population: usize,
    /// No generation depends on it, so a finished run can be extended.
    #[serde(skip)]
    pub(super) generations: usize,
    pub(super) elites: usize,
    pub(super) tournament: usize,
    pub(super) coding: Coding,
    pub(super) crossover: Crossover,
    pub(super) mutation: Option<MutationRate>,
    pub(super) convergence: Option<Convergence>,
    pub(super) start: Start,
}

impl Default for Genetic {
    fn default() -> Self {
        Self::new()
    }
}

impl Genetic {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            seed: 0,
            population: 50,
            generations: 100,
            elites: 2,
            tournament: 3,
            coding: Coding::Real { sigma: 0.15 },
            crossover: Crossover::Uniform,
            mutation: None,
            convergence: None,
            start: Start::Random,
        }
    }

    /// Decides every random choice, and the seeds of the trials. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The candidates in each generation, from 2 to 100,000. The default is 50.
    pub fn population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// The most generations that are run. The default is 100.
    pub fn generations(self, generations: usize) -> Self {
        Self { generations, ..self }
    }

    /// How many of the best pass unchanged into the next generation, to be tried again. The default is 2.
    pub fn elites(self, elites: usize) -> Self {
        Self { elites, ..self }
    }

    /// Each parent is the best of this many random picks. The default is 3.
    pub fn tournament(self, tournament: usize) -> Self {
        Self { tournament, ..self }
    }

    /// The default is real, with a `sigma` of 0.15.
    pub fn coding(self, coding: Coding) -> Self {
        Self { coding, ..self }
    }

    /// The default is uniform.
    pub fn crossover(self, crossover: Crossover) -> Self {
        Self { crossover, ..self }
    }

    /// The default is the fixed rate at which a child has one mutation on average, and at most 0.5.
    pub fn mutation(self, mutation: MutationRate) -> Self {
        Self { mutation: Some(mutation), ..self }
    }

    /// Stops before the last generation if the population has converged.
    pub fn until(self, convergence: Convergence) -> Self {
        Self { convergence: Some(convergence), ..self }
    }

    /// The default is random. From the origin, the first generation has the origin itself too.
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Searches `space` for the candidate with the highest `objective`.
    ///
    /// # Errors
    /// If a setting is out of range, the checkpoint cannot be used, or no candidate could be scored.
    pub fn run<T>(
        &self,
        runner: &Runner,
        space: &Space<T>,
        objective: &Objective<'_, T>,
    ) -> Result<Evolution<T>, RunError> {
        self.check()?;
        space.check().map_err(RunError::setting)?;
        objective.check()?;
        self.evolve(&Judge { space, objective, runner, seed: self.seed, needed: Vec::new() })
    }

    fn check(&self) -> Result<(), RunError> {
        within("the population", self.population, 2..=MAX_CANDIDATES)?;
        within("the number of generations", self.generations, 1..=MAX_STEPS)?;
        within("the number of elites", self.elites, 0..=self.population - 1)?;
        within("the size of a tournament", self.tournament, 1..=MAX_CANDIDATES)?;
        match self.coding {
            Coding::Binary { bits } => within("the number of bits", bits, 1..=32)?,
            Coding::Real { sigma } => within("sigma", sigma, 0.0..=1.0)?,
        }
        match self.mutation {
            Some(MutationRate::Fixed(rate)) => within("the mutation rate", rate, 0.0..=1.0)?,
            Some(MutationRate::Rising { from, by, every }) => {
                within("the mutation rate", from, 0.0..=1.0)?;
                within("the rise in the mutation rate", by, 0.0..=1.0)?;
                within("the generations between rises", every, 1..=MAX_STEPS)?;
            }
            None => {}
        }
        self.convergence.map_or(Ok(()), |Convergence { every, groups, share, distance }| {
            within("the generations between checks for convergence", every, 1..=MAX_STEPS)?;
            within("the number of k-means groups", groups, 1..=100)?;
            within("the share that must converge", share, 0.0..=1.0)?;
            within("the distance of convergence", distance, 0.0..=1.0)
        })
    }
}
