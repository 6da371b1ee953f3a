//! An archive as its file has it.

use serde::Deserialize;

use super::archive::FORMAT;
use super::{Archive, Batch, Elite, Grid, Side};
use crate::search::stored::{Figures, Rebuilder};
use crate::search::{Axis, Effort, Space};

#[derive(Deserialize)]
pub(super) struct Stored {
    seed: u64,
    objective: String,
    axes: Vec<Axis>,
    grid: Vec<Side>,
    elites: Vec<StoredElite>,
    history: Vec<Batch>,
    effort: Effort,
}

#[derive(Deserialize)]
struct StoredElite {
    cell: Vec<usize>,
    #[serde(flatten)]
    figures: Figures,
}

impl Stored {
    pub fn rebuild<T>(self, space: &Space<T>) -> Result<Archive<T>, String> {
        let Self { seed, objective, axes, grid, elites, history, effort } = self;
        let grid = Grid(grid);
        grid.check()?;
        if let Some(StoredElite { cell, .. }) = elites.iter().find(|elite| !grid.has(&elite.cell)) {
            return Err(format!("the grid has no cell {cell:?}"));
        }
        if let Some([_, StoredElite { cell, .. }]) = elites.array_windows().find(|[a, b]| a.cell >= b.cell) {
            return Err(format!("the cell {cell:?} is repeated or out of order"));
        }
        let rebuilder = Rebuilder::new(space, &axes)?;
        let rebuild = |StoredElite { cell, figures }| Ok(Elite { cell, found: rebuilder.found(figures)? });
        let elites = elites.into_iter().map(rebuild).collect::<Result<_, String>>()?;
        Ok(Archive { format: FORMAT, seed, objective, axes, grid, elites, history, effort })
    }
}
