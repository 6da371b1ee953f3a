//! The arena's tests. They are one program, because each would compile the tank's AI again.

mod adapt;
mod binary;
mod commands;
mod diversity;
mod earlier_charts;
mod find;
mod layout;
mod matches;
mod play;
mod scenarios;
mod search;
#[path = "../../../../tests/size.rs"]
mod size;
mod tournament;
mod world;
