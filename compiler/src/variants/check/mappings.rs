//! Mappings, their uses, and the events that are the game's own.

use crate::syntax::diagnostics::{Diagnostics, did_you_mean};
use crate::syntax::tokens::plain;
use crate::variants::model::{Npc, Slot};

pub fn check(npc: &mut Npc, diagnostics: &mut Diagnostics) {
    let declared = || npc.header.mappings.iter().map(|mapping| plain(&mapping.name));
    let uses = npc.slots.iter().flat_map(Slot::components).filter_map(|component| component.via.as_ref());
    for name in uses.filter(|name| !declared().any(|known| known == plain(name))) {
        let mut hint = did_you_mean(&plain(name), declared());
        if hint.is_empty() {
            hint = format!("; declare it in this NPC, as `mapping {name} {{ .. }}`");
        }
        diagnostics.error(name.span(), format!("there is no mapping `{name}`{hint}"));
    }

    let header = &mut npc.header;
    let mut names =
        header.mappings.iter().map(|each| &each.name).chain(&header.inputs).chain(&header.outputs);
    if let (None, Some(name)) = (&header.events, names.next()) {
        let message = format!("`{}` has no events: add `events Event;`, naming your enum", header.name);
        diagnostics.error(name.span(), message);
        header.mappings.clear();
        header.inputs.clear();
        header.outputs.clear();
    }
}
