//! Saves, patches and rollback.

mod added_values;
mod added_work;
mod chart_patches;
mod damage;
mod fixtures;
mod formats;
mod generated_names;
mod keeper;
#[allow(dead_code)]
#[path = "../chart/log.rs"]
mod log;
mod misfits;
mod npc_patches;
mod rollback;
mod round_trip;
mod strict;
mod tasks;
