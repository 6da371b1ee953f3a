//! The runtime support for compiled charts: all the logic that is the same for every chart.

pub(crate) mod any;
mod audience;
mod backlog;
mod batch;
mod choices;
mod conflicts;
pub(crate) mod effects;
mod gaps;
pub(crate) mod marks;
mod run;
mod select;
pub(crate) mod shape;
mod statemate;
mod stop;
mod stopwatches;
mod timers;

pub use audience::{Audience, PrivateQueue, WHOLE_CHART, hears};
pub use backlog::{Backlog, Deferred, Held, Letter, Post};
pub use batch::dispatch_together;
pub use choices::{Choices, Claim};
pub use conflicts::{Scope, drop_conflicts};
pub use effects::{Effects, Envelope, RaiseQueue, Signal};
pub use gaps::Gaps;
pub use marks::Marks;
pub use run::{Reactions, advance, dispatch, fire, offer, start, update, update_found};
pub use select::{Choice, only_number, without_repeat};
pub use shape::{
    Shape, active, copied_from, debug_active, for_each_active, for_each_state, is_in, is_in_any, place,
};
pub use statemate::{Sensed, Steps, asynchronous, synchronous};
pub use stop::{Stop, rerun, stop};
pub use stopwatches::Stopwatches;
pub use timers::{Timers, scaled};

/// Hides a parameter's type from clippy, which would otherwise ask for a slice in place of a `&Vec<T>`.
pub type Same<T> = T;

/// Takes the closure that holds a guard's bindings, so that rustc refuses one that borrows.
#[inline(always)]
pub fn a_guard_binds_only_owned_values<F: 'static>(closure: F) -> F {
    closure
}

/// Marks an event enum that a macro declared, whose variants a save finds by name in every format.
pub trait DeclaredEvents {}

/// Lets a chart that is built from this one name its types, wherever they were declared.
pub trait Part<const NUMBER: usize> {
    /// The type with that number.
    type Type;
}
