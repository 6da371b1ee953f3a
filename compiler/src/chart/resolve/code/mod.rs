//! Lifts one piece of the user's Rust into a function of its own.
//!
//! The Rust is not parsed, so half-typed code still expands. `self.x`, the chart's macros and
//! duration literals become plain Rust over the function's parameters, and the function takes only
//! the parameters that it turns out to need.

mod bare_data;
mod draft;
mod fields;
mod lets;
pub mod reloadable;
mod rewrite;
mod script;

pub use draft::{Draft, Role, statements};
pub use lets::condition;
pub use rewrite::{duration, number_function, rewrite};
