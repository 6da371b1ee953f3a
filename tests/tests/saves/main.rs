//! Saves, patches and rollback.

mod chart_patches;
mod damage;
mod fixtures;
mod formats;
mod keeper;
#[allow(dead_code)]
#[path = "../chart/log.rs"]
mod log;
mod misfits;
mod npc_patches;
mod rollback;
mod round_trip;
mod strict;
