//! `variants!`, through the public API.

mod distributions;
mod params;
mod probe;
mod routing;
mod slots;
mod spawn_errors;
mod stability;
mod support;
