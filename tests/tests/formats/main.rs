//! Whatever a format writes, it reads back equal, or the write is an error that says why.
//!
//! Each type that goes through a format costs compile time, so the samples are few and full.

mod events;
mod fixtures;
mod format;
mod matrix;
mod paces;
mod samples;
mod tasks;
mod values;
