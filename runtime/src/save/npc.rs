//! An NPC's save: its key, variant, parameters and components.

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess};
use serde::ser::{SerializeMap, Serializer};

use super::fields::{FieldPlan, Places, Value, Values, ValuesOf, find, values_of};
use super::misfit::{MisfitKind, Repairs};
use super::wire::{
    Bits, EachEntry, Entries, FORMAT, Map, Name, SavedBits, check_format, require_entry, unknown_entry,
};
use super::word::Word;
use crate::SpawnError;
use crate::draw::key::Key;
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
}

/// What an NPC holds besides the user's values.
pub struct NpcImage {
    /// Repeats its draws.
    pub key: Key,
    /// An index into [`NpcPlan::variants`].
    pub variant: usize,
    /// Whether its components have been started.
    pub is_started: bool,
}

/// Writes an NPC.
pub fn write_npc<S: Serializer>(
    plan: &'static NpcPlan,
    image: &NpcImage,
    params: &impl Values,
    components: &impl Values,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let slots = plan.slots.iter().enumerate();
    let slots = slots.map(|(slot, names)| (names[0], values_of(slot, plan.components, components)));
    let mut map = serializer.serialize_map(Some(6))?;
    map.serialize_entry("format", &FORMAT)?;
    map.serialize_entry("key", &Bits(image.key.bits()))?;
    map.serialize_entry("variant", plan.variants[image.variant][0])?;
    map.serialize_entry("started", &image.is_started)?;
    map.serialize_entry("params", &values_of(0, plan.params, params))?;
    map.serialize_entry("components", &Map(slots))?;
    map.end()
}

/// What a save says of an NPC with `SLOT_NAMES` slots, besides the user's values.
pub struct SavedNpc<const SLOT_NAMES: usize> {
    /// Repeats its draws.
    pub key: Key,
    /// `None` if it is gone.
    pub variant: Option<usize>,
    /// Whether its components had been started.
    pub is_started: bool,
    /// The slots that were saved empty, as against those that the save does not know.
    pub is_empty: [bool; SLOT_NAMES],
}

impl<const SLOT_NAMES: usize> SavedNpc<SLOT_NAMES> {
    /// The genes with which to draw what the save lacks.
    pub fn source(&self) -> impl Source + use<SLOT_NAMES> {
        Seeded::of_key(self.key)
    }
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
    let mut saved =
        SavedNpc { key: Key::from_bits(0), variant: None, is_started: false, is_empty: [false; SLOT_NAMES] };
    let mut reader = Reader {
        plan,
        saved: &mut saved,
        params: &mut params,
        components: &mut components,
        repairs,
        seen: [false; 6],
        is_binary: false,
    };
    EachEntry(&mut reader).deserialize(deserializer)?;
    for (key, is_present) in ENTRIES.into_iter().zip(reader.seen) {
        require_entry(plan.name, key, is_present)?;
    }
    Ok(saved)
}

const ENTRIES: [&str; 6] = ["format", "key", "variant", "started", "params", "components"];

struct Reader<'a, P, C, const SLOT_NAMES: usize> {
    plan: &'static NpcPlan,
    saved: &'a mut SavedNpc<SLOT_NAMES>,
    params: &'a mut P,
    components: &'a mut C,
    repairs: &'a mut Repairs,
    /// Which of the [`ENTRIES`] have come.
    seen: [bool; 6],
    is_binary: bool,
}

impl<'de, P: Places<'de>, C: Places<'de>, const SLOT_NAMES: usize> Entries<'de>
    for Reader<'_, P, C, SLOT_NAMES>
{
    const KEYS: &'static [&'static str] = &ENTRIES;

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        let Self { plan, saved, repairs, .. } = self;
        let index = ENTRIES.iter().position(|entry| key.is(entry));
        self.seen[index.ok_or_else(|| unknown_entry(plan.name, &key))?] = true;
        match key.as_str() {
            "format" => check_format(map)?,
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
                let mut slots = Slots {
                    plan,
                    is_empty: &mut saved.is_empty,
                    places: self.components,
                    repairs,
                    is_binary: self.is_binary,
                };
                map.next_value_seed(EachEntry(&mut slots))?;
            }
        }
        Ok(())
    }
}

struct Slots<'a, C> {
    plan: &'static NpcPlan,
    is_empty: &'a mut [bool],
    places: &'a mut C,
    repairs: &'a mut Repairs,
    is_binary: bool,
}

impl<'de, C: Places<'de>> Entries<'de> for Slots<'_, C> {
    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        let slot = self.plan.slots.iter().position(|names| name.is_any(names));
        self.repairs.slot = slot.map(|slot| self.plan.slots[slot][0]);
        let mut occupant = Occupant {
            plan: self.plan,
            slot,
            is_empty: true,
            places: self.places,
            repairs: self.repairs,
            is_binary: self.is_binary,
        };
        map.next_value_seed(EachEntry(&mut occupant))?;
        if let Some(slot) = slot {
            self.is_empty[slot] = occupant.is_empty;
        }
        self.repairs.slot = None;
        Ok(())
    }
}

/// Reads a slot: a map with the component under the name of its kind, or an empty one.
struct Occupant<'a, C> {
    plan: &'static NpcPlan,
    /// `None` if the slot has been removed.
    slot: Option<usize>,
    is_empty: bool,
    places: &'a mut C,
    repairs: &'a mut Repairs,
    is_binary: bool,
}

impl<'de, C: Places<'de>> Entries<'de> for Occupant<'_, C> {
    fn word<E: Error>(&mut self, key: Name, mut word: Word<E>) -> Result<(), E> {
        self.entry(key, &mut word)
    }

    fn entry<A: MapAccess<'de>>(&mut self, kind: Name, map: &mut A) -> Result<(), A::Error> {
        if !core::mem::take(&mut self.is_empty) {
            return Err(Error::custom(format_args!(
                "the save has a second component, `{kind}`, in one slot"
            )));
        }
        let plans = self.plan.components;
        // A slot's only kind need not keep its name, just as a chart that is saved alone need not.
        let mut kinds = (0..plans.len()).filter(|&index| Some(plans[index].owner) == self.slot);
        let only = kinds.next().filter(|_| kinds.next().is_none());
        let index = find(plans, self.slot, &kind).or(only);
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
