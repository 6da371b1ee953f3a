//! Tuning files, retuning, casting and `explain`.

mod casting;
mod errors;
mod explain;
mod files;
mod retune;
mod soldier;
