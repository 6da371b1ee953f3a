//! The parsing and generating helpers that the three macros share, and the driver of one expansion.

pub mod attributes;
pub mod cfg;
mod chains;
pub mod context;
pub mod cursor;
pub mod diagnostics;
pub mod duration;
pub mod editor;
pub mod emit;
pub mod expansion;
pub mod fingerprint;
pub mod heading;
pub mod host;
pub mod let_chain;
pub mod limits;
pub mod lists;
pub mod numbers;
pub mod quotation;
pub mod reflect;
pub mod saves;
pub mod status;
pub mod table;
pub mod tokens;

pub use expansion::{Expansion, check_depth, expand};
