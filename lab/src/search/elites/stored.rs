//! An archive as its file has it.

use serde::Deserialize;

use super::archive::FORMAT;
use super::{Archive, Batch, Elite, Grid, Side};
use crate::search::{Axis, Effort, axis};

#[derive(Deserialize)]
pub(super) struct Stored<T> {
    seed: u64,
    objective: String,
    axes: Vec<Axis>,
    grid: Vec<Side>,
    elites: Vec<Elite<T>>,
    history: Vec<Batch>,
    effort: Effort,
}

impl<T> Stored<T> {
    pub fn checked(self) -> Result<Archive<T>, String> {
        let Self { seed, objective, axes, grid, elites, history, effort } = self;
        let grid = Grid(grid);
        grid.check()?;
        if let Some(Elite { cell, .. }) = elites.iter().find(|elite| !grid.has(&elite.cell)) {
            return Err(format!("the grid has no cell {cell:?}"));
        }
        if let Some([_, Elite { cell, .. }]) = elites.array_windows().find(|[a, b]| a.cell >= b.cell) {
            return Err(format!("the cell {cell:?} is repeated or out of order"));
        }
        axis::check("parameter", &axes)?;
        elites.iter().try_for_each(|elite| elite.found.check(&axes))?;
        Ok(Archive { format: FORMAT, seed, objective, axes, grid, elites, history, effort })
    }
}
