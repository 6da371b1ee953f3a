//! STATEMATE's semantics, sub-charts, `defer` and `send!`, through the public API.

mod bindings;
mod deferral;
#[path = "../chart/log.rs"]
mod log;
mod names;
mod npcs;
mod rules;
mod saves;
mod sending;
mod sub_charts;
mod support;
mod time_models;
