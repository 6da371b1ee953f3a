//! Offline tools for [`walkon`] NPCs. A game does not ship this crate.
//!
//! The default `cli` feature builds the `walkon-lab` command.

pub mod cases;
mod file;
mod random;
pub mod rate;
pub mod report;
pub mod run;
pub mod score;
pub mod search;
mod student;
pub mod train;
