//! The compiler behind walkon's macros, as a plain library.
//!
//! **This crate is internal to walkon, and changes without notice.** Depend on `walkon`.
//!
//! The procedural macros call [`expand`]. A [`Compiler`] works without rustc, as does the module `tool`, which the
//! feature `source` adds.

mod chart;
mod compiler;
mod fuzzy;
mod syntax;
#[cfg(test)]
mod tests;
#[cfg(feature = "source")]
pub mod tool;
mod variants;

pub use chart::tree;
#[cfg(feature = "scxml")]
pub use chart::{Outfit, outfit};
#[cfg(feature = "hot")]
pub use compiler::expand_hot;
pub use compiler::{Compilation, Compiler, Macro, expand};
pub use syntax::diagnostics::{Diagnostic, Level};
#[cfg(feature = "source")]
pub use variants::outline as npc;
pub use walkon_model as model;
