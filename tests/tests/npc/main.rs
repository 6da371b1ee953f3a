//! `variants!`, through the public API.

pub mod compiling;
mod distributions;
mod ends_with;
mod golden;
mod groups;
mod live;
mod mapping;
mod names;
mod params;
#[allow(missing_docs)]
pub mod probe;
mod routing;
mod slots;
mod soldier;
mod spawn_errors;
mod stability;
mod states;
mod support;
mod wiring;
