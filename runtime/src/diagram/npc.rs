//! Draws an NPC from the table that the wiring report reads.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

use super::NpcDiagram;
use super::picture::{PAGE, Picture, Symbol};
use crate::SlotInfo;
use crate::composition::{Composition, Occupant};

type Name = &'static str;

/// A component that a slot can hold. Variants that give it different mappings give it several occupants.
struct Part {
    node: usize,
    slot: Name,
    occupant: &'static Occupant,
    variants: &'static [usize],
}

#[inline]
pub(super) fn draw(npc: &NpcDiagram) -> Picture {
    let (mut picture, mut parts, mut layers) = (Picture::new(npc.name), Vec::new(), BTreeMap::new());
    for slot in npc.slots {
        let layer = slot.layer().map_or(PAGE, |name| {
            *layers.entry(name).or_insert_with(|| picture.add(PAGE, Symbol::Box, format!("layer {name}")))
        });
        let node = add_slot(&mut picture, layer, slot, &npc.composition, &mut parts);
        for state in npc.active.iter().filter(|state| state.slot() == Some(slot.name())) {
            picture.nodes[node].is_active = true;
            picture.describe(node, &format!("in {}.{}", state.chart(), state.name()));
        }
    }
    let mut flows = Flows::default();
    flows.with_game(&mut picture, &npc.composition, &parts);
    for from in &parts {
        let can_meet =
            |to: &&Part| to.slot != from.slot && to.variants.iter().any(|one| from.variants.contains(one));
        for to in parts.iter().filter(can_meet) {
            for (own, event) in emissions(from.occupant) {
                arrivals(to.occupant, event)
                    .for_each(|heard| flows.add(from.node, to.node, &[own, event, heard]));
            }
        }
    }
    for ((from, to), events) in flows.0 {
        picture.connect(from, to, &events.join("\n"));
    }
    picture
}

#[inline]
fn add_slot(
    picture: &mut Picture,
    layer: usize,
    info: &SlotInfo,
    composition: &Composition,
    parts: &mut Vec<Part>,
) -> usize {
    let (slot, ends) = (info.name(), if info.ends_npc { " (ends the NPC)" } else { "" });
    let fillings = || composition.fillings.iter().filter(|filling| filling.slot == slot);
    let mut alternatives: Vec<Name> = Vec::new();
    for occupant in fillings().flat_map(|filling| filling.occupants) {
        if !alternatives.contains(&occupant.name) {
            alternatives.push(occupant.name);
        }
    }
    let (symbol, optional) = match fillings().any(|filling| filling.may_be_empty) {
        true => (Symbol::Dashed, " (optional)"),
        false => (Symbol::Box, ""),
    };
    let holds = if let [only] = alternatives[..] { only } else { "one of" };
    let outer = picture.add(layer, symbol, format!("{slot}: {holds}{optional}{ends}"));
    for &name in &alternatives {
        let node = if alternatives.len() == 1 { outer } else { picture.add(outer, Symbol::Box, name) };
        let mut holders = Vec::new();
        for filling in fillings() {
            for occupant in filling.occupants.iter().filter(|occupant| occupant.name == name) {
                parts.push(Part { node, slot, occupant, variants: filling.variants });
                holders.extend(filling.variants.iter().map(|&variant| composition.variants[variant]));
            }
        }
        if holders.len() < composition.variants.len() {
            picture.describe(node, &format!("only {}", holders.join(", ")));
        }
        let words = parts.last().map(|part| part.occupant.words());
        if words.is_some_and(|words| words.hears.contains(&"_")) {
            picture.describe(node, "may hear any event");
        }
        if words.is_some_and(|words| words.emits.contains(&"_")) {
            picture.describe(node, "may emit any event");
        }
    }
    outer
}

/// The labels of the arrow between each two nodes.
#[derive(Default)]
struct Flows(BTreeMap<(usize, usize), Vec<String>>);

impl Flows {
    /// `names` are what one event is called along its way.
    #[inline]
    fn add(&mut self, from: usize, to: usize, names: &[Name]) {
        let mut names = names.to_vec();
        names.dedup();
        let (label, labels) = (names.join(" → "), self.0.entry((from, to)).or_default());
        if !labels.contains(&label) {
            labels.push(label);
        }
    }

    #[inline]
    fn with_game(&mut self, picture: &mut Picture, composition: &Composition, parts: &[Part]) {
        if !composition.inputs.is_empty() {
            let game = picture.add(PAGE, Symbol::Card, "inputs");
            for (part, &event) in
                parts.iter().flat_map(|part| composition.inputs.iter().map(move |event| (part, event)))
            {
                arrivals(part.occupant, event).for_each(|heard| self.add(game, part.node, &[event, heard]));
            }
        }
        if !composition.outputs.is_empty() {
            let game = picture.add(PAGE, Symbol::Card, "outputs");
            for part in parts {
                let taken = emissions(part.occupant).filter(|(_, event)| composition.outputs.contains(event));
                taken.for_each(|(own, event)| self.add(part.node, game, &[own, event]));
            }
        }
    }
}

/// Each event that `occupant` is known to emit, under its own name and under the NPC's.
#[inline]
fn emissions(occupant: &Occupant) -> impl Iterator<Item = (Name, Name)> {
    let (emits, links) = (occupant.words().emits, occupant.links.outward);
    let mapped = links.iter().map(|link| link.from).filter(|_| emits.contains(&"_"));
    let named = emits.iter().copied().chain(mapped).filter(|&own| own != "_");
    named.flat_map(move |own| occupant.translate(links, own).into_iter().map(move |event| (own, event)))
}

/// The names under which `occupant` may hear the NPC's `event`.
#[inline]
fn arrivals(occupant: &Occupant, event: Name) -> impl Iterator<Item = Name> {
    let hears = occupant.words().hears;
    let names = occupant.translate(occupant.links.inward, event).into_iter();
    names.filter(move |own| hears.contains(own) || hears.contains(&"_"))
}
