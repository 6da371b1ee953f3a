//! A chart as it was written: nested states that refer to each other by name.

mod chart;
mod code;
mod edit;
mod events;
mod state;
mod transition;

pub use chart::*;
pub use code::*;
pub use edit::*;
pub use events::*;
pub use state::*;
pub use transition::*;
pub use walkon_model::{Flow, Kind, Purpose, Semantics, SignalKind};
