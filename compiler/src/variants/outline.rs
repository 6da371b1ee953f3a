//! An NPC's slots and events as plain data. The generator emits it for the runtime, and tools draw diagrams from it.

use proc_macro2::Ident;
use syn::Path;

use super::declaration::{Candidates, Filling};
use super::mapping::{Event, Translation};
use super::model::{Npc, Slot, VariantId};
use crate::syntax::lists::List;
use crate::syntax::tokens::{plain, same_name};

/// One slot, with a group of variants that fill it the same way.
pub(super) struct Row<'a> {
    pub slot: &'a Slot,
    pub variants: Vec<VariantId>,
    pub filling: Option<&'a Filling>,
    /// The components that the slot can hold in these variants.
    pub kinds: Vec<&'a (Ident, Path)>,
    pub may_be_empty: bool,
}

pub(super) fn rows(npc: &Npc) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for slot in &npc.slots {
        // The variants that do not edit the slot share one row.
        let mut unedited = Vec::new();
        for variant in npc.variant_ids() {
            match slot.filling.override_in(variant) {
                Some(_) => rows.push(row(slot, vec![variant])),
                None => unedited.push(variant),
            }
        }
        if !unedited.is_empty() {
            rows.push(row(slot, unedited));
        }
    }
    rows
}

fn row(slot: &Slot, variants: Vec<VariantId>) -> Row<'_> {
    let filling = slot.filling.get(variants[0]).as_ref();
    let mut possible = slot.later.components.mapped(&|component| &component.name);
    match filling.map(|filling| &filling.candidates) {
        None => {}
        Some(Candidates::One(component)) => possible.push(&component.name),
        Some(Candidates::OneOf(choice)) => {
            for alternative in &choice.alternatives {
                if alternative.weight.constant() != Some(0.0) {
                    possible.push(&alternative.outcome.name);
                }
            }
        }
    }
    let mut kinds = slot.kinds.mapped(&|kind| kind);
    kinds.retain(|(kind, _)| possible.iter().any(|name| same_name(name, kind)));
    let may_be_empty = filling.is_none_or(|filling| filling.condition.is_some()) || slot.later.may_be_empty;
    Row { slot, variants, filling, kinds, may_be_empty }
}

/// One alternative of one rule of a mapping.
pub struct Link {
    pub from: String,
    pub to: Option<String>,
    /// Whether the link matches every payload of its event.
    pub is_total: bool,
}

pub(super) fn links(rules: &[Translation]) -> Vec<Link> {
    let mut links = Vec::new();
    for rule in rules {
        for case in &rule.cases {
            links.push(Link {
                from: case.as_ref().map_or_else(|| "_".to_owned(), |case| plain(&case.name)),
                to: rule.result.as_ref().map(|result| plain(&result.name)),
                is_total: rule.guard.is_none() && !case.as_ref().is_some_and(Event::is_refutable),
            });
        }
    }
    links
}

#[cfg(feature = "source")]
pub use for_tools::*;

#[cfg(feature = "source")]
mod for_tools {
    use super::*;
    use crate::variants::source;

    pub struct NpcOutline {
        pub name: Ident,
        pub variants: Vec<String>,
        pub inputs: Vec<String>,
        pub outputs: Vec<String>,
        pub slots: Vec<SlotOutline>,
        /// The NPC's tokens as text, or its first error.
        source: String,
    }

    pub struct SlotOutline {
        pub name: String,
        pub layer: Option<String>,
        pub ends_npc: bool,
        /// The type of every component that the slot can hold.
        pub kinds: Vec<Path>,
        pub fillings: Vec<FillingOutline>,
    }

    pub struct FillingOutline {
        pub variants: Vec<usize>,
        pub occupants: Vec<OccupantOutline>,
        pub may_be_empty: bool,
    }

    pub struct OccupantOutline {
        pub name: String,
        pub ty: Path,
        pub inward: Vec<Link>,
        pub outward: Vec<Link>,
        /// Whether an event that matches no link passes unchanged.
        pub passes_rest: bool,
    }

    impl NpcOutline {
        /// The text to send to a running game to reload this NPC. `file` is named in the message if the game refuses
        /// it.
        pub fn reload_source(&self, file: &str) -> String {
            format!("{}\n{}", file.replace('\n', " "), self.source)
        }

        pub(in crate::variants) fn of(npc: &Npc, error: Option<&syn::Error>) -> Self {
            let source = match error {
                Some(error) => format!("error {} {error}", error.span().start().line),
                None => source::text(&source::rows(npc.header.tokens.clone())),
            };
            let rows = rows(npc);
            let slots = npc.slots.mapped_with_index(&|index, slot| SlotOutline {
                name: slot.heading.name.text.clone(),
                layer: slot.layer.as_ref().map(plain),
                ends_npc: npc.ending_slot() == Some(index),
                kinds: slot.kinds.mapped(&|(_, ty)| ty.clone()),
                fillings: rows
                    .iter()
                    .filter(|row| std::ptr::eq(row.slot, slot))
                    .map(|row| filling(npc, row))
                    .collect(),
            });
            Self {
                name: npc.header.name.clone(),
                variants: npc.variants.mapped(&|variant| variant.name.text.clone()),
                inputs: npc.header.inputs.mapped(&plain),
                outputs: npc.header.outputs.mapped(&plain),
                slots,
                source,
            }
        }
    }

    fn filling(npc: &Npc, row: &Row) -> FillingOutline {
        let occupants = row.kinds.mapped(&|(kind, ty)| {
            let via = row.slot.mapping_of(kind, row.variants[0]);
            let mapping = npc
                .header
                .mappings
                .iter()
                .find(|mapping| via.is_some_and(|via| same_name(via, &mapping.name)));
            OccupantOutline {
                name: plain(kind),
                ty: ty.clone(),
                inward: mapping.map_or(Vec::new(), |mapping| links(&mapping.inward)),
                outward: mapping.map_or(Vec::new(), |mapping| links(&mapping.outward)),
                passes_rest: mapping.is_none_or(|mapping| mapping.events.is_none()),
            }
        });
        FillingOutline {
            variants: row.variants.mapped(&|variant| variant.0),
            occupants,
            may_be_empty: row.may_be_empty,
        }
    }
}
