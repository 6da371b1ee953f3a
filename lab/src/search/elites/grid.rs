//! The cells that MAP-Elites fills.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::search::{Axis, axis};

const MAX_CELLS: usize = 1_000_000;

/// The measures that tell candidates apart, each cut into equal cells. A value outside its range counts
/// for the cell at that end.
///
/// ```
/// use walkon_lab::search::Grid;
///
/// let grid = Grid::new().measure("speed", 0.0..=4.0, 8).measure("distance", 1.0..=9.0, 4);
/// assert_eq!(grid.cells(), 32);
/// assert_eq!(grid.cell_of(&[1.2, 30.0]), [2, 3]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Grid(pub(super) Vec<Side>);

/// One measure of a [`Grid`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// Its name and range.
    #[serde(flatten)]
    pub axis: Axis,
    /// How many cells it is cut into.
    pub cells: usize,
}

impl Side {
    /// The value at which `cell` starts. `edge(cells)` is the top of the range.
    #[must_use]
    pub fn edge(&self, cell: usize) -> f64 {
        self.axis.min + (self.axis.max - self.axis.min) * cell as f64 / self.cells as f64
    }

    fn cell_of(&self, value: f64) -> usize {
        let cell = (value - self.axis.min) * self.cells as f64 / (self.axis.max - self.axis.min);
        (cell as usize).min(self.cells.saturating_sub(1))
    }
}

impl Grid {
    /// A grid with no measures yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a measure. A search refuses a grid of more than a million cells.
    #[must_use]
    pub fn measure(mut self, name: impl Into<String>, range: RangeInclusive<f64>, cells: usize) -> Self {
        self.0.push(Side { axis: Axis::new(name, range), cells });
        self
    }

    /// The measures, in the order that they were added.
    #[must_use]
    pub fn sides(&self) -> &[Side] {
        &self.0
    }

    /// How many cells there are in all.
    #[must_use]
    pub fn cells(&self) -> usize {
        self.0.iter().fold(1, |cells, side| cells.saturating_mul(side.cells))
    }

    /// The cell of these measures: a position along each side.
    #[must_use]
    pub fn cell_of(&self, measures: &[f64]) -> Vec<usize> {
        self.0.iter().zip(measures).map(|(side, &value)| side.cell_of(value)).collect()
    }

    /// The cell as one number, which sorts as the positions do.
    pub(super) fn index_of(&self, measures: &[f64]) -> usize {
        self.0.iter().zip(measures).fold(0, |index, (side, &value)| index * side.cells + side.cell_of(value))
    }

    pub(super) fn has(&self, cell: &[usize]) -> bool {
        cell.len() == self.0.len() && self.0.iter().zip(cell).all(|(side, &position)| position < side.cells)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        axis::check("measure", self.0.iter().map(|side| &side.axis))?;
        match self.0.iter().find(|side| side.cells == 0) {
            Some(side) => Err(format!("the measure `{}` needs at least one cell", side.axis.name)),
            None if self.cells() > MAX_CELLS => Err(format!("a grid may have at most {MAX_CELLS} cells")),
            None => Ok(()),
        }
    }
}
