//! MAP-Elites.

mod archive;
mod grid;
mod run;
mod settings;
mod stored;

pub use archive::{Archive, Batch, Elite};
pub use grid::{Grid, Side};
pub use settings::{MapElites, Mutation};
