//! Turns a seed into the values that make one NPC.
//!
//! A seed and an index make a [`Key`](key::Key). The key and a draw's name make a [`Gene`]. A gene
//! goes through a range, a chance or a choice to give a value. No step depends on any other draw,
//! which is what lets declarations come and go without disturbing one another.
//!
//! Every number computed here is promised to stay the same in later releases, on every platform.
//! So the arithmetic is integer, IEEE 754 basic operations, or `libm`.

pub(crate) mod choice;
pub(crate) mod count;
pub(crate) mod datum;
pub(crate) mod distribution;
pub(crate) mod error;
pub(crate) mod gene;
pub(crate) mod given;
pub(crate) mod key;
pub(crate) mod lineage;
mod normal;
pub(crate) mod order;
pub(crate) mod range;
pub(crate) mod source;
pub(crate) mod tunable;
pub(crate) mod typed;

pub use distribution::Distribution;
pub use error::{Bounds, SpawnError, SpawnErrorKind};
pub use gene::{Gene, GeneInfo, GeneKind};
