//! Recorded traces.

mod bounds;
mod cast;
mod causes;
mod equivalence;
mod files;
mod hosts;
mod names;
mod testing;
