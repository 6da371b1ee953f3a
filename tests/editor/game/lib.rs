//! What the probes open. No two things have one name, so each occurrence of a word is a use.
//!
//! The docs `About NAME.` have that name probed, and its next occurrence is its declaration. A line
//! that ends in `// limit: ROW` is out of rust-analyzer's reach, for the cause in that row of
//! `docs/editors.md`.

pub mod chores;
pub mod derived;
pub mod doors;
pub mod guards;
pub mod morale;
pub mod npcs;
pub mod plain;
pub mod world;
