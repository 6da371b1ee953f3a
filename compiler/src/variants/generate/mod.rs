//! Generates the Rust for an NPC. Logic that is the same for every NPC is a call into the runtime.

mod accessors;
mod change;
mod compare;
mod composition;
mod draw;
mod editor;
mod formula;
mod given;
mod lists;
mod machine;
mod mapping;
mod numbers;
mod parts;
mod poll;
mod recovery;
mod redraw;
mod reflect;
mod save;
mod save_params;
mod slots;
mod spawn;
mod status;
mod tunables;
mod types;
mod unit;

use proc_macro2::TokenStream;

use super::model::Npc;
use super::source::Row;
use crate::syntax::host::in_editor;
use crate::syntax::tokens::join;
pub use editor::index;
pub use recovery::recovery;
use unit::Unit;

/// Generates all of an NPC's items. With a `source`, the NPC can be reloaded.
pub fn npc(npc: &Npc, source: Option<&[Row]>, walkon: &TokenStream) -> TokenStream {
    let mut unit = Unit::new(npc, walkon);
    if let Some(rows) = source {
        (unit.literals, unit.source) = (numbers::literals(&unit, rows), source);
    }
    let unit = &unit;
    join(&[
        types::types(unit),
        given::given_struct(unit),
        accessors::accessors(unit),
        spawn::spawning(unit),
        lists::count_check(unit),
        machine::machine(unit),
        // For an editor, `editor::index` emits the mappings instead.
        if in_editor() { TokenStream::new() } else { mapping::mappings(unit) },
        change::changes(unit),
        save::saves(unit),
        save_params::saves(unit),
    ])
}
