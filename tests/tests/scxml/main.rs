//! Charts that are imported from the files in `charts/`.

mod bindings;
mod engines;
mod files;
#[path = "../chart/log.rs"]
mod log;
mod reuse;
mod semantics;
mod sends;
