//! Checks the mappings, each `via` that uses one, and the game's `inputs` and `outputs`.

use walkon_model::suggest::did_you_mean;

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::syntax::table::borrowed;
use crate::syntax::tokens::plain;
use crate::variants::model::Npc;

pub fn check(npc: &mut Npc, diagnostics: &mut Diagnostics) {
    let declared = npc.header.mappings.mapped(&|mapping| plain(&mapping.name));
    for slot in &npc.slots {
        for component in slot.components() {
            let Some(name) = component.via.as_ref().filter(|name| !declared.contains(&plain(name))) else {
                continue;
            };
            let mut hint = did_you_mean(&plain(name), &borrowed(&declared));
            if hint.is_empty() {
                hint = format!("; declare it in this NPC, as `mapping {name} {{ .. }}`");
            }
            diagnostics.error(name.span(), format!("there is no mapping `{name}`{hint}"));
        }
    }

    let header = &mut npc.header;
    let first =
        header.mappings.first().map(|each| &each.name).or(header.inputs.first()).or(header.outputs.first());
    if let (None, Some(name)) = (&header.events, first) {
        let message = format!("`{}` has no events: add `events Event;`, naming your enum", header.name);
        diagnostics.error(name.span(), message);
        header.mappings.clear();
        header.inputs.clear();
        header.outputs.clear();
    }
}
