//! `statechart!`, through the public API.

mod allocation;
mod compiling;
mod contexts;
mod data;
mod depth;
mod draws;
mod events;
mod finals;
mod history;
mod limits;
mod log;
mod loops;
mod outline;
mod pilot;
mod regions;
mod shared_paths;
mod sizes;
pub mod strict;
mod ticks;
mod timers;
mod transitions;
