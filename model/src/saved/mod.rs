//! The names under which a save stores the parts of a chart, and the facts about the chart that a load relies on.
//!
//! The generator writes these into the runtime's `ChartPlan`. For a reloaded chart, the game computes them itself.

mod fields;
mod marks;
mod names;
mod states;

pub use fields::{LateFields, saved_fields, saved_names};
pub use marks::{SavedMark, saved_marks};
pub use names::{combinations, target_lists};
pub use states::{always_leaves, always_runs, done_always_moves_on, states_needing_arguments};
