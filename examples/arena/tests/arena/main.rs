//! The arena's tests. They are one program, because each would compile the tank's AI again.

mod adapt;
mod binary;
mod commands;
mod diversity;
mod find;
mod layout;
mod matches;
mod play;
mod scenarios;
mod search;
mod tournament;
mod world;
