//! Stored genes, rosters and the picker.

mod files;
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../saves/formats.rs"]
mod formats;
mod patches;
mod picker;
