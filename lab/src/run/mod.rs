//! Long runs: all cores, progress, checkpoints and shards.

mod checkpoint;
mod error;
mod panic;
mod progress;
mod runner;
mod shard;
pub(crate) mod stored;

pub use checkpoint::Checkpoint;
pub use error::RunError;
pub use panic::{Panic, catch};
pub use progress::Progress;
pub use runner::Runner;
pub use shard::Shard;
