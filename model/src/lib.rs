//! A statechart as plain data.
//!
//! **This crate is internal to walkon, and changes without notice.** Depend on `walkon`, whose
//! `outline` module is the stable view of a chart.
//!
//! The compiler builds a [`Chart`], [`check`]s it and generates code from it. The [`codec`] carries
//! it to derived charts and into the game, for traces and diagrams. The [`interpreter`] runs it.
//!
//! A chart holds no tokens. It refers to the user's Rust by [`Call`]s, to Rust types by [`TypeId`]s
//! and to the source by [`Site`]s, which the compiler looks up in tables of its own.
#![no_std]

extern crate alloc;

mod caption;
mod chart;
pub mod check;
mod claim;
mod code;
pub mod codec;
mod expand;
pub mod interpreter;
mod layout;
mod listing;
mod maker;
mod mark;
mod name;
#[cfg(feature = "hot")]
mod piece;
mod question;
mod renumber;
mod route;
pub mod saved;
mod script;
mod state;
pub mod suggest;
mod task;
mod transition;
pub mod units;

pub use chart::*;
pub use code::*;
pub use expand::Endings;
pub use layout::*;
pub use maker::Maker;
pub use mark::*;
pub use name::*;
#[cfg(feature = "hot")]
pub use piece::*;
pub use question::Question;
pub use renumber::Renumbering;
pub use route::*;
pub use script::*;
pub use state::*;
pub use task::*;
pub use transition::*;
