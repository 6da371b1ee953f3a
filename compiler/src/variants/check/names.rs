//! Reports names that clash with each other, or with generated items.

use crate::syntax::diagnostics::Diagnostics;
use crate::syntax::lists::List;
use crate::variants::declaration::Declaration;
use crate::variants::formula::Name;
use crate::variants::model::Npc;

/// The fields and methods of an NPC, which a slot's field or accessor would collide with or hide.
///
/// A name added here breaks every NPC with a slot of that name. So a new method goes on a trait, where an
/// accessor merely hides it, and generated code calls it by its path.
const RESERVED: &[&str] = &[
    "cast",
    "clone",
    "data",
    "data_mut",
    "diagram",
    "dispatch",
    "dispatch_all",
    "dispatch_all_with",
    "dispatch_with",
    "elapse",
    "explain",
    "fire_with",
    "for_each_active",
    "for_each_state",
    "from_genes",
    "from_rng",
    "genes",
    "is_finished",
    "is_in",
    "is_polling",
    "is_started",
    "may_react",
    "next_deadline",
    "params",
    "place",
    "population",
    "seed",
    "seeded",
    "spawn",
    "spawn_as",
    "spawn_key",
    "start",
    "start_with",
    "stop",
    "stop_with",
    "tick",
    "tick_with",
    "time_left",
    "update_with",
    "variant",
];

/// Reports duplicate names and keeps only the first declaration of each, so that the generated code still compiles.
pub fn drop_duplicates(npc: &mut Declaration, diagnostics: &mut Diagnostics) {
    let mut params = Seen::new("parameter");
    npc.params.retain(|param| params.is_new(&param.heading.name, diagnostics));

    let mut variants = Seen::new("variant");
    npc.variants.alternatives.retain(|variant| variants.is_new(&variant.name, diagnostics));

    let mut mappings = Seen::new("mapping");
    npc.header.mappings.retain(|mapping| mappings.is_new(&Name::of(&mapping.name, &[]), diagnostics));

    let (mut layers, mut slots) = (Seen::new("layer"), Seen::new("slot"));
    for layer in &mut npc.layers {
        if let Some(name) = &layer.name {
            layers.is_new(&Name::of(name, &[]), diagnostics);
        }
        layer.slots.retain(|slot| slots.is_new(&slot.heading.name, diagnostics));
    }
}

pub fn check(npc: &mut Npc, diagnostics: &mut Diagnostics) {
    distinct_originals(&npc.params.mapped(&|param| &param.heading.name), diagnostics);
    distinct_originals(&npc.slots.mapped(&|slot| &slot.heading.name), diagnostics);

    for slot in &npc.slots {
        for component in slot.spawned_components() {
            let mut fields = Seen::new("field");
            for field in &component.fields {
                fields.is_new(&field.name, diagnostics);
            }
        }
    }

    let slot_names = npc.slots.mapped(&|slot| slot.heading.name.text.clone());
    npc.slots.retain(|slot| {
        let Name { text, span, .. } = &slot.heading.name;
        let is_reserved = RESERVED.contains(&text.as_str());
        let is_taken =
            |method: &String| slot_names.iter().any(|other| derived_methods(other).contains(method));
        let clash = if is_reserved || is_taken(text) {
            Some(text.clone())
        } else {
            let stem = text.strip_suffix("_with").filter(|stem| slot_names.iter().any(|name| name == stem));
            stem.map(|_| format!("replace_{text}"))
        };
        if let Some(method) = &clash {
            diagnostics.error(
                *span,
                format!("the NPC already has a `{method}` of its own: give this slot another name"),
            );
        }
        clash.is_none()
    });
}

/// The methods that are named after a slot.
fn derived_methods(slot: &str) -> [String; 5] {
    [
        format!("{slot}_mut"),
        format!("replace_{slot}"),
        format!("replace_{slot}_with"),
        format!("remove_{slot}"),
        format!("remove_{slot}_with"),
    ]
}

/// Reports two items with the same original name, since they would share their genes or random stream.
fn distinct_originals(names: &[&Name], diagnostics: &mut Diagnostics) {
    for (index, name) in names.iter().enumerate() {
        if let Some(other) = names[..index].iter().find(|other| other.original == name.original) {
            let message = format!(
                "`{}` and `{}` would both be drawn as `{}`: give one of them a `#[was(..)]` with an unused name",
                other.text, name.text, name.original
            );
            diagnostics.error(name.span, message);
        }
    }
}

struct Seen {
    what: &'static str,
    names: Vec<String>,
}

impl Seen {
    fn new(what: &'static str) -> Self {
        Self { what, names: Vec::new() }
    }

    fn is_new(&mut self, name: &Name, diagnostics: &mut Diagnostics) -> bool {
        let is_new = !self.names.contains(&name.text);
        if is_new {
            self.names.push(name.text.clone());
        } else {
            let message = format!(
                "there is already a {} called `{}`: rename or remove one of them",
                self.what, name.text
            );
            diagnostics.error(name.span, message);
        }
        is_new
    }
}
