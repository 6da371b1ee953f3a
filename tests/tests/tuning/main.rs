//! Tuning files, retuning, casting and `explain`.

mod casting;
mod data;
mod errors;
mod explain;
mod files;
mod guard;
mod live;
mod mentions;
mod retune;
mod several_errors;
mod soldier;
mod texts;
