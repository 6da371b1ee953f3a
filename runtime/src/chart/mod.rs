//! What a compiled chart runs on: everything that is the same for every chart.

mod conflicts;
mod effects;
mod run;
mod shape;
mod timers;

pub use conflicts::{Scope, drop_conflicts};
pub use effects::{Effects, RaiseQueue};
pub use run::{Reactions, dispatch, fire, start, update};
pub use shape::{Node, NodeKind, Shape, active, debug_active, is_in, place};
pub use timers::Timers;

/// Hides a parameter's type from clippy, which would have a `&Vec<T>` be a slice.
pub type Same<T> = T;
