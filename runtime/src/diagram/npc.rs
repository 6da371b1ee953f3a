//! Draws an NPC from the table that the wiring report reads.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

use super::NpcDiagram;
use super::picture::{PAGE, Picture, Shape};
use crate::npc::circuit::{Circuit, Plug};

type Name = &'static str;

/// A component that a slot can hold. Variants that give it different mappings give it several plugs.
struct Part {
    node: usize,
    slot: Name,
    plug: &'static Plug,
    variants: &'static [usize],
}

pub(super) fn draw(npc: &NpcDiagram) -> Picture {
    let (mut picture, mut parts, mut layers) = (Picture::new(npc.name), Vec::new(), BTreeMap::new());
    for slot in npc.slots {
        let layer = slot.layer().map_or(PAGE, |name| {
            *layers.entry(name).or_insert_with(|| picture.add(PAGE, Shape::Box, format!("layer {name}")))
        });
        let node = add_slot(&mut picture, layer, slot.name(), &npc.circuit, &mut parts);
        for state in npc.active.iter().filter(|state| state.slot() == Some(slot.name())) {
            picture.nodes[node].is_active = true;
            picture.describe(node, &format!("in {}.{}", state.chart(), state.name()));
        }
    }
    let mut flows = Flows::default();
    flows.with_game(&mut picture, &npc.circuit, &parts);
    for from in &parts {
        let can_meet =
            |to: &&Part| to.slot != from.slot && to.variants.iter().any(|one| from.variants.contains(one));
        for to in parts.iter().filter(can_meet) {
            for (own, event) in emissions(from.plug) {
                arrivals(to.plug, event)
                    .for_each(|heard| flows.add(from.node, to.node, &[own, event, heard]));
            }
        }
    }
    for ((from, to), events) in flows.0 {
        picture.connect(from, to, &events.join("\n"));
    }
    picture
}

fn add_slot(
    picture: &mut Picture,
    layer: usize,
    slot: Name,
    circuit: &Circuit,
    parts: &mut Vec<Part>,
) -> usize {
    let sockets = || circuit.sockets.iter().filter(|socket| socket.slot == slot);
    let mut alternatives: Vec<Name> = Vec::new();
    for plug in sockets().flat_map(|socket| socket.plugs) {
        if !alternatives.contains(&plug.name) {
            alternatives.push(plug.name);
        }
    }
    let (shape, optional) = match sockets().any(|socket| socket.may_be_empty) {
        true => (Shape::Dashed, " (optional)"),
        false => (Shape::Box, ""),
    };
    let holds = if let [only] = alternatives[..] { only } else { "one of" };
    let outer = picture.add(layer, shape, format!("{slot}: {holds}{optional}"));
    for &name in &alternatives {
        let node = if alternatives.len() == 1 { outer } else { picture.add(outer, Shape::Box, name) };
        let mut holders = Vec::new();
        for socket in sockets() {
            for plug in socket.plugs.iter().filter(|plug| plug.name == name) {
                parts.push(Part { node, slot, plug, variants: socket.variants });
                holders.extend(socket.variants.iter().map(|&variant| circuit.variants[variant]));
            }
        }
        if holders.len() < circuit.variants.len() {
            picture.describe(node, &format!("only {}", holders.join(", ")));
        }
        let words = parts.last().map(|part| part.plug.words());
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
    fn add(&mut self, from: usize, to: usize, names: &[Name]) {
        let mut names = names.to_vec();
        names.dedup();
        let (label, labels) = (names.join(" → "), self.0.entry((from, to)).or_default());
        if !labels.contains(&label) {
            labels.push(label);
        }
    }

    fn with_game(&mut self, picture: &mut Picture, circuit: &Circuit, parts: &[Part]) {
        if !circuit.inputs.is_empty() {
            let game = picture.add(PAGE, Shape::Card, "inputs");
            for (part, &event) in
                parts.iter().flat_map(|part| circuit.inputs.iter().map(move |event| (part, event)))
            {
                arrivals(part.plug, event).for_each(|heard| self.add(game, part.node, &[event, heard]));
            }
        }
        if !circuit.outputs.is_empty() {
            let game = picture.add(PAGE, Shape::Card, "outputs");
            for part in parts {
                let taken = emissions(part.plug).filter(|(_, event)| circuit.outputs.contains(event));
                taken.for_each(|(own, event)| self.add(part.node, game, &[own, event]));
            }
        }
    }
}

/// Each event that `plug` is known to emit, under its own name and under the NPC's.
fn emissions(plug: &Plug) -> impl Iterator<Item = (Name, Name)> {
    let (emits, links) = (plug.words().emits, plug.links.outward);
    let mapped = links.iter().map(|link| link.from).filter(|_| emits.contains(&"_"));
    let named = emits.iter().copied().chain(mapped).filter(|&own| own != "_");
    named.flat_map(move |own| plug.translate(links, own).into_iter().map(move |event| (own, event)))
}

/// The names under which `plug` may hear the NPC's `event`.
fn arrivals(plug: &Plug, event: Name) -> impl Iterator<Item = Name> {
    let hears = plug.words().hears;
    let names = plug.translate(plug.links.inward, event).into_iter();
    names.filter(move |own| hears.contains(own) || hears.contains(&"_"))
}
