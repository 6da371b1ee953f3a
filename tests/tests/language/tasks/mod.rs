//! Tasks, decisions and interruption. Every call here is also made on a copy that has been saved and loaded.

mod choices;
mod claims;
mod crowded;
mod endings;
mod holds;
pub mod play;
mod resuming;
