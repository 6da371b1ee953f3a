//! An NPC's save: its key, variant, parameters and components.

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{SerializeMap, Serializer};

use super::fields::{FieldPlan, Places, Value, Values, ValuesOf, find, values_of};
use super::misfit::{MisfitKind, Repairs};
use super::wire::{
    Bits, EachElement, EachEntry, Entries, FORMAT, Map, Name, SavedBits, Sequence, check_format,
    require_entry, unknown_entry,
};
use super::word::Word;
use crate::SpawnError;
use crate::draw::key::Key;
use crate::draw::order::Seat;
use crate::draw::source::{Seeded, Source};

/// The names in an NPC, each followed by its former names.
pub struct NpcPlan {
    /// The NPC's type.
    pub name: &'static str,
    /// In the order of [`Npc::VARIANTS`](crate::Npc::VARIANTS).
    pub variants: &'static [&'static [&'static str]],
    /// All have the owner 0.
    pub params: &'static [FieldPlan],
    /// In the order in which they hear events.
    pub slots: &'static [&'static [&'static str]],
    /// Each kind of component that each slot can hold.
    pub components: &'static [FieldPlan],
    /// Each variant with a slot that it is always spawned without.
    pub unfilled: &'static [(usize, usize)],
}

impl NpcPlan {
    /// The places in [`components`](Self::components) of what `slot` can hold.
    fn kinds(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.components.len()).filter(move |&index| self.components[index].owner == slot)
    }

    fn slot_named(&self, name: &Name) -> Option<usize> {
        self.slots.iter().position(|names| name.is_any(names))
    }
}

/// What an NPC holds besides the user's values.
pub struct NpcImage {
    /// The key from which the NPC's draws can be repeated.
    pub key: Key,
    /// An index into [`NpcPlan::variants`].
    pub variant: usize,
    /// Whether the NPC's genes were edited, and so cannot be derived from the key.
    pub is_edited: bool,
    /// Whether its components have been started.
    pub is_started: bool,
    /// Whether the `ends with` component has finished and the others have been stopped.
    pub has_ended: bool,
    /// Only an NPC with a `unique` parameter has one.
    pub seat: Option<Seat>,
}

/// Writes an NPC.
pub fn write_npc<S: Serializer>(
    plan: &'static NpcPlan,
    image: &NpcImage,
    params: &impl Values,
    components: &impl Values,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    // Leaving out a slot that the variant lacks lets a patch give it one.
    let is_filled = |slot| plan.kinds(slot).any(|kind| components.has(kind));
    let slots = plan.slots.iter().enumerate();
    let slots = slots.filter(|&(slot, _)| is_filled(slot) || !plan.unfilled.contains(&(image.variant, slot)));
    let alternatives = slots.clone().filter(|&(slot, _)| is_filled(slot) && plan.kinds(slot).count() > 1);
    let alternatives = alternatives.map(|(_, names)| names[0]);
    let has_alternatives = alternatives.clone().next().is_some();
    let slots = slots.map(|(slot, names)| (names[0], values_of(slot, plan.components, components)));
    let optional = [has_alternatives, image.is_edited, image.has_ended, image.seat.is_some()];
    let mut map = serializer.serialize_map(Some(6 + optional.into_iter().filter(|&has| has).count()))?;
    map.serialize_entry("format", &FORMAT)?;
    map.serialize_entry("key", &Bits(image.key.bits()))?;
    map.serialize_entry("variant", plan.variants[image.variant][0])?;
    map.serialize_entry("started", &image.is_started)?;
    if image.is_edited {
        map.serialize_entry("edited", &true)?;
    }
    if image.has_ended {
        map.serialize_entry("ended", &true)?;
    }
    if let Some(Seat { seed, index }) = image.seat {
        map.serialize_entry("place", &(Bits(seed), Bits(index)))?;
    }
    if has_alternatives {
        map.serialize_entry("alternatives", &Sequence(alternatives))?;
    }
    map.serialize_entry("params", &values_of(0, plan.params, params))?;
    map.serialize_entry("components", &Map(slots))?;
    map.end()
}

/// What a save says of an NPC with `SLOT_NAMES` slots, besides the user's values.
pub struct SavedNpc<const SLOT_NAMES: usize> {
    /// The key from which the NPC's draws can be repeated.
    pub key: Key,
    /// `None` if the saved variant no longer exists.
    pub variant: Option<usize>,
    /// Whether the NPC's genes were edited, and so cannot be derived from the key.
    pub is_edited: bool,
    /// Whether its components had been started.
    pub is_started: bool,
    /// Whether the `ends with` component had finished and the others had been stopped.
    pub has_ended: bool,
    seat: Option<Seat>,
    /// The slots that were saved as empty, as opposed to those that the save does not mention.
    pub is_empty: [bool; SLOT_NAMES],
    /// The slots that can no longer hold their saved component.
    pub is_gone: [bool; SLOT_NAMES],
}

impl<const SLOT_NAMES: usize> SavedNpc<SLOT_NAMES> {
    /// The genes with which to draw what the save lacks.
    pub fn source<N: 'static>(&self) -> impl Source + use<N, SLOT_NAMES> {
        source_of::<N>(self.key)
    }

    /// The NPC's position in its population. An NPC saved before it had a `unique` parameter gets a random one.
    pub fn seat(&self) -> Seat {
        self.seat.unwrap_or(Seat { seed: self.key.bits(), index: 0 })
    }
}

#[cfg_attr(not(feature = "std"), allow(clippy::extra_unused_type_parameters))]
pub(super) fn source_of<N: 'static>(key: Key) -> impl Source + use<N> {
    let genes = Seeded::of_key(key);
    #[cfg(feature = "std")]
    let genes = super::tuned::WhileLoading { genes, npc: core::any::TypeId::of::<N>() };
    genes
}

/// Runs `build`, which draws whatever the save lacks.
pub fn complete_npc<N, E: Error>(build: impl FnOnce() -> Result<N, SpawnError>) -> Result<N, E> {
    build().map_err(|error| {
        E::custom(format_args!("cannot draw what this save of `{}` lacks: {}", error.npc(), error.kind()))
    })
}

/// Reads an NPC, leaving its parameters and components in their places.
pub fn read_npc<'de, D: Deserializer<'de>, const SLOT_NAMES: usize>(
    plan: &'static NpcPlan,
    mut params: impl Places<'de>,
    mut components: impl Places<'de>,
    deserializer: D,
    repairs: &mut Repairs,
) -> Result<SavedNpc<SLOT_NAMES>, D::Error> {
    let mut saved = SavedNpc {
        key: Key::from_bits(0),
        variant: None,
        is_edited: false,
        is_started: false,
        has_ended: false,
        seat: None,
        is_empty: [false; SLOT_NAMES],
        is_gone: [false; SLOT_NAMES],
    };
    let mut reader = Reader {
        plan,
        saved: &mut saved,
        params: &mut params,
        components: &mut components,
        repairs,
        seen: [false; 6],
        is_binary: false,
        slots: core::array::from_fn(|_| SavedSlot::default()),
    };
    EachEntry(&mut reader).deserialize(deserializer)?;
    for (key, is_present) in ENTRIES.into_iter().zip(reader.seen) {
        require_entry(plan.name, key, is_present)?;
    }
    for (index, slot) in reader.slots.into_iter().enumerate() {
        saved.is_empty[index] = slot.is_empty;
        // This is settled last, as `alternatives` may come after `components`.
        if let Some(kind) = slot.taken_for_rename.filter(|_| slot.had_alternatives) {
            saved.is_gone[index] = true;
            repairs.slot = Some(plan.slots[index][0]);
            repairs.note(MisfitKind::ComponentGone, plan.name, kind);
            repairs.slot = None;
        }
    }
    Ok(saved)
}

/// The entries that every save has, and then those that it may lack.
const ENTRIES: [&str; 10] = [
    "format",
    "key",
    "variant",
    "started",
    "params",
    "components",
    "alternatives",
    "edited",
    "ended",
    "place",
];

struct Reader<'a, P, C, const SLOT_NAMES: usize> {
    plan: &'static NpcPlan,
    saved: &'a mut SavedNpc<SLOT_NAMES>,
    params: &'a mut P,
    components: &'a mut C,
    repairs: &'a mut Repairs,
    /// Which of the required [`ENTRIES`] have come.
    seen: [bool; 6],
    is_binary: bool,
    slots: [SavedSlot; SLOT_NAMES],
}

/// What a save says of one slot.
#[derive(Default)]
struct SavedSlot {
    is_empty: bool,
    /// Whether the slot could hold several component types when saved. If so, an unknown type name is not a mere
    /// rename.
    had_alternatives: bool,
    /// The saved type name, if it was assumed to be a former name of the slot's only component type.
    taken_for_rename: Option<Name>,
}

impl<'de, P: Places<'de>, C: Places<'de>, const SLOT_NAMES: usize> Entries<'de>
    for Reader<'_, P, C, SLOT_NAMES>
{
    const KEYS: &'static [&'static str] = &ENTRIES;

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let Self { plan, saved, repairs, slots, .. } = self;
        if key.is("edited") {
            return map.next_value().map(|is_edited| saved.is_edited = is_edited);
        }
        if key.is("ended") {
            return map.next_value().map(|has_ended| saved.has_ended = has_ended);
        }
        if key.is("place") {
            return map.next_value().map(|(Bits(seed), Bits(index))| saved.seat = Some(Seat { seed, index }));
        }
        if key.is("alternatives") {
            return map.next_value_seed(EachElement(&mut |name| {
                if let Some(slot) = plan.slot_named(&name) {
                    slots[slot].had_alternatives = true;
                }
            }));
        }
        let index = ENTRIES.iter().position(|entry| key.is(entry));
        self.seen[index.ok_or_else(|| unknown_entry(plan.name, &key))?] = true;
        match key.as_str() {
            "format" => _ = check_format(map, FORMAT)?,
            "key" => {
                let SavedBits { bits, is_binary } = map.next_value()?;
                (saved.key, self.is_binary) = (Key::from_bits(bits), is_binary);
            }
            "started" => saved.is_started = map.next_value()?,
            "variant" => {
                let name: Name = map.next_value()?;
                saved.variant = plan.variants.iter().position(|names| name.is_any(names));
                // An NPC that declared no variants may have gained some.
                if saved.variant.is_none() && !name.is("Base") {
                    repairs.note(MisfitKind::VariantGone, plan.name, name);
                }
            }
            "params" => {
                let mut values = ValuesOf {
                    owner: Some(0),
                    plans: plan.params,
                    places: self.params,
                    repairs,
                    is_binary: self.is_binary,
                };
                map.next_value_seed(EachEntry(&mut values))?;
            }
            _ => {
                let mut slots =
                    Slots { plan, slots, places: self.components, repairs, is_binary: self.is_binary };
                map.next_value_seed(EachEntry(&mut slots))?;
            }
        }
        Ok(())
    }
}

struct Slots<'a, C> {
    plan: &'static NpcPlan,
    slots: &'a mut [SavedSlot],
    places: &'a mut C,
    repairs: &'a mut Repairs,
    is_binary: bool,
}

impl<'de, C: Places<'de>> Entries<'de> for Slots<'_, C> {
    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        let slot = self.plan.slot_named(&name);
        self.repairs.slot = slot.map(|slot| self.plan.slots[slot][0]);
        let mut removed = SavedSlot::default();
        let saved = slot.map_or(&mut removed, |slot| &mut self.slots[slot]);
        saved.is_empty = true;
        let mut occupant = Occupant {
            plan: self.plan,
            slot,
            saved,
            places: self.places,
            repairs: self.repairs,
            is_binary: self.is_binary,
        };
        map.next_value_seed(EachEntry(&mut occupant))?;
        self.repairs.slot = None;
        Ok(())
    }
}

/// Reads a slot: a map with the component under the name of its kind, or an empty one.
struct Occupant<'a, C> {
    plan: &'static NpcPlan,
    /// `None` if the slot has been removed.
    slot: Option<usize>,
    saved: &'a mut SavedSlot,
    places: &'a mut C,
    repairs: &'a mut Repairs,
    is_binary: bool,
}

impl<'de, C: Places<'de>> Entries<'de> for Occupant<'_, C> {
    fn word<E: Error>(&mut self, key: Name, mut word: Word<E>) -> Result<(), E> {
        self.entry(key, &mut word)
    }

    fn entry<A: MapAccess<'de>>(&mut self, kind: Name, map: &mut A) -> Result<(), A::Error> {
        if !core::mem::take(&mut self.saved.is_empty) {
            return Err(Error::custom(format_args!(
                "the save has a second component, `{kind}`, in one slot"
            )));
        }
        // A slot's only component type may be renamed freely, just as a chart that is saved on its own may.
        let mut kinds = self.slot.into_iter().flat_map(|slot| self.plan.kinds(slot));
        let only = kinds.next().filter(|_| kinds.next().is_none() && !self.saved.had_alternatives);
        let index = find(self.plan.components, self.slot, &kind)
            .or_else(|| only.inspect(|_| self.saved.taken_for_rename = Some(kind.clone())));
        if index.is_none() && self.slot.is_some() {
            self.repairs.note(MisfitKind::ComponentGone, self.plan.name, kind.clone());
        }
        map.next_value_seed(Value::<C, true> {
            name: &kind,
            index,
            places: self.places,
            repairs: self.repairs,
            is_binary: self.is_binary,
            tag: None,
        })
    }
}
