//! The settings of MAP-Elites.

use serde::Serialize;

use super::{Archive, Grid};
use crate::run::{RunError, Runner};
use crate::search::judge::Judge;
use crate::search::{MAX_CANDIDATES, MAX_STEPS, Objective, Space, Start, within};

/// How MAP-Elites makes a candidate from a random elite. Values stop at their bounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Mutation {
    /// Adds normal noise to every parameter.
    Gaussian {
        /// The noise's standard deviation, as a share of each parameter's range.
        sigma: f64,
    },
    /// Also moves along the line to a second elite, and so keeps what elites have in common.
    IsoLine {
        /// As for `Gaussian`.
        sigma: f64,
        /// The standard deviation of that move, as a share of the distance between the two.
        line: f64,
    },
}

/// MAP-Elites, which looks for the best candidate of each cell of a [`Grid`].
///
/// ```
/// use walkon_lab::search::{Grid, MapElites, Objective, Space};
/// use walkon_lab::{run::Runner, score::Measures};
///
/// let space = Space::bounded([("width", 1.0..=5.0), ("height", 1.0..=5.0)]);
/// let squareness = Objective::measured(|size: &Vec<f64>, _seed| {
///     Ok((-(size[0] - size[1]).abs(), Measures::new().with("area", size[0] * size[1])))
/// });
/// let grid = Grid::new().measure("area", 1.0..=25.0, 4);
/// let archive = MapElites::new(grid).seed(7).batches(20).run(&Runner::new(), &space, &squareness)?;
/// assert_eq!(archive.coverage(), 1.0);
/// # Ok::<(), walkon_lab::run::RunError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[must_use]
pub struct MapElites {
    pub(super) seed: u64,
    pub(super) grid: Grid,
    /// No batch depends on it, so a finished run can be extended.
    #[serde(skip)]
    pub(super) batches: usize,
    pub(super) batch_size: usize,
    pub(super) mutation: Mutation,
    pub(super) start: Start,
}

impl MapElites {
    /// The default settings.
    pub fn new(grid: Grid) -> Self {
        let mutation = Mutation::IsoLine { sigma: 0.1, line: 0.2 };
        Self { seed: 0, grid, batches: 100, batch_size: 64, mutation, start: Start::Random }
    }

    /// Decides every random choice, and the seeds of the trials. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many batches are run. The default is 100.
    pub fn batches(self, batches: usize) -> Self {
        Self { batches, ..self }
    }

    /// The candidates in each batch, up to 100,000. The default is 64.
    pub fn batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// The default is iso-line, with a `sigma` of 0.1 and a `line` of 0.2.
    pub fn mutation(self, mutation: Mutation) -> Self {
        Self { mutation, ..self }
    }

    /// Where candidates come from while the grid is empty. The default is random.
    pub fn start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// Fills the grid from `space`. The `objective` must give each of the grid's measures.
    ///
    /// # Errors
    /// If a setting is out of range, the checkpoint cannot be used, or no candidate could be scored.
    pub fn run<T>(
        &self,
        runner: &Runner,
        space: &Space<T>,
        objective: &Objective<'_, T>,
    ) -> Result<Archive<T>, RunError> {
        let (sigma, line) = self.mutation.deviations();
        within("the number of batches", self.batches, 1..=MAX_STEPS)?;
        within("the size of a batch", self.batch_size, 1..=MAX_CANDIDATES)?;
        within("sigma", sigma, 0.0..=1.0)?;
        within("the deviation along the line", line, 0.0..=10.0)?;
        self.grid.check().and(space.check()).map_err(RunError::setting)?;
        objective.check()?;
        let needed = self.grid.sides().iter().map(|side| &side.axis).collect();
        self.explore(&Judge { space, objective, runner, seed: self.seed, needed })
    }
}

impl Mutation {
    /// In every direction, and along the line.
    pub(super) fn deviations(self) -> (f64, f64) {
        match self {
            Self::Gaussian { sigma } => (sigma, 0.0),
            Self::IsoLine { sigma, line } => (sigma, line),
        }
    }
}
