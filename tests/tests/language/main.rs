//! STATEMATE's semantics, sub-charts, `defer` and `send!`, through the public API.

mod bindings;
mod deferral;
#[allow(dead_code)]
#[path = "../formats/format.rs"]
mod format;
mod latest;
#[path = "../chart/log.rs"]
mod log;
mod names;
mod npc_parameters;
mod npcs;
mod offers;
mod parameters;
mod private;
mod reruns;
mod rules;
mod saved_parameters;
mod saves;
mod sending;
mod state_data;
mod status;
mod sub_charts;
mod support;
mod tasks;
mod time;
mod time_models;
