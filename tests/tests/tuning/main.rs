//! Tuning files, retuning, casting and `explain`.

mod casting;
mod errors;
mod explain;
mod files;
mod live;
mod mentions;
mod retune;
mod soldier;
mod texts;
