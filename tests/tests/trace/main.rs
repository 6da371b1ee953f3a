//! Recorded traces.

mod bounds;
mod cast;
mod causes;
mod equivalence;
mod files;
mod hosts;
mod lines;
mod names;
mod nested;
mod tasks;
mod testing;
