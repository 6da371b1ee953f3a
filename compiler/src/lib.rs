//! The compiler behind walkon's macros, as a plain library.
//!
//! **This crate is internal to walkon, and changes without notice.** Depend on `walkon`.
//!
//! The procedural macros call [`expand`]. A tool uses a [`Compiler`], which needs no rustc.

mod chart;
mod compiler;
mod fuzzy;
mod syntax;
#[cfg(test)]
mod tests;
mod variants;

pub use chart::tree;
pub use compiler::{Compilation, Compiler, Macro, expand};
pub use syntax::cursor::Range;
pub use syntax::diagnostics::{Diagnostic, Level};
pub use walkon_model as model;
