//! The types that a chart declares, and the items that need no context.

pub mod checked;
mod closures;
pub mod constructors;
pub mod data;
pub mod events;
pub mod functions;
pub mod ids;
pub mod machine;
mod reflect;
pub mod traits;
pub mod tuning;
pub mod view;
