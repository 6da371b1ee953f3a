//! The user's values: chart data, state data, parameters and components.
//!
//! Generated code hands them over as a tree of pairs, whose leaves are numbered from the left like
//! its table of [`FieldPlan`]s. That way it never has to name their types.

use core::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::chart::{Dropped, skip_chart};
use super::inspect::Inspector;
use super::misfit::Repairs;
use super::tag;
use super::wire::{Entries, Name};
use super::word::{Word, write_entry};

/// One value's place in a save.
pub struct FieldPlan {
    /// The state or slot that it belongs to.
    pub owner: usize,
    /// Its name, and then its former names.
    pub names: &'static [&'static str],
}

/// Values to write.
pub trait Values {
    const COUNT: usize;

    fn has(&self, index: usize) -> bool;
    fn write<S: Serializer>(&self, index: usize, serializer: S) -> Result<S::Ok, S::Error>;
}

/// One value to write, if it exists at present.
pub struct Field<'a, T> {
    pub(super) tag: u8,
    pub(super) value: Option<&'a T>,
}

/// A leaf for one of the user's values.
pub fn field<T: Serialize>(value: Option<&T>) -> Field<'_, T> {
    Field { tag: tag::of::<T>(), value }
}

impl<T: Serialize> Values for Field<'_, T> {
    const COUNT: usize = 1;

    fn has(&self, _: usize) -> bool {
        self.value.is_some()
    }

    fn write<S: Serializer>(&self, _: usize, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Some(value) if serializer.is_human_readable() => value.serialize(serializer),
            Some(value) => (self.tag, value).serialize(serializer),
            None => serializer.serialize_unit(),
        }
    }
}

impl Values for () {
    const COUNT: usize = 0;

    fn has(&self, _: usize) -> bool {
        false
    }

    fn write<S: Serializer>(&self, _: usize, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<A: Values, B: Values> Values for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;

    fn has(&self, index: usize) -> bool {
        index.checked_sub(A::COUNT).map_or_else(|| self.0.has(index), |index| self.1.has(index))
    }

    fn write<S: Serializer>(&self, index: usize, serializer: S) -> Result<S::Ok, S::Error> {
        match index.checked_sub(A::COUNT) {
            None => self.0.write(index, serializer),
            Some(index) => self.1.write(index, serializer),
        }
    }
}

/// One leaf of a tree of values.
struct Leaf<'a, V>(&'a V, usize);

impl<V: Values> Serialize for Leaf<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(self.1, serializer)
    }
}

/// The values of one owner that exist, by name.
pub struct OwnValues<'a, V> {
    owner: usize,
    plans: &'static [FieldPlan],
    values: &'a V,
}

pub fn values_of<'a, V: Values>(
    owner: usize,
    plans: &'static [FieldPlan],
    values: &'a V,
) -> OwnValues<'a, V> {
    OwnValues { owner, plans, values }
}

impl<V: Values> OwnValues<'_, V> {
    fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.plans.len()).filter(|&index| self.plans[index].owner == self.owner && self.values.has(index))
    }

    pub fn write_entries<M: SerializeMap>(&self, map: &mut M, inspector: Inspector) -> Result<(), M::Error> {
        for index in self.indices() {
            write_entry(map, inspector, self.plans[index].names[0], &Leaf(self.values, index))?;
        }
        Ok(())
    }

    pub fn is_filled(&self) -> bool {
        self.indices().next().is_some()
    }
}

impl<V: Values> Serialize for OwnValues<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inspector = Inspector::of(&serializer);
        let mut map = serializer.serialize_map(Some(self.indices().count()))?;
        self.write_entries(&mut map, inspector)?;
        map.end()
    }
}

/// Places to read values into.
pub trait Places<'de> {
    const COUNT: usize;

    fn tag(index: usize) -> u8;
    fn read<D: Deserializer<'de>>(
        &mut self,
        index: usize,
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(), D::Error>;

    /// Reads past a component that is a chart. The last leaf knows the events that it may have stored.
    fn skip_chart<D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
        skip_chart::<IgnoredAny, D>(deserializer)
    }
}

impl<'de, E: Deserialize<'de>> Places<'de> for Dropped<E> {
    const COUNT: usize = 0;

    fn tag(_: usize) -> u8 {
        tag::OPAQUE
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        _: &mut Repairs,
    ) -> Result<(), D::Error> {
        tag::skip(tag::OPAQUE, deserializer)
    }

    fn skip_chart<D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
        skip_chart::<E, D>(deserializer)
    }
}

impl<'de, T: Deserialize<'de>> Places<'de> for &mut Option<T> {
    const COUNT: usize = 1;

    fn tag(_: usize) -> u8 {
        tag::of::<T>()
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        _: &mut Repairs,
    ) -> Result<(), D::Error> {
        **self = Some(T::deserialize(deserializer)?);
        Ok(())
    }
}

impl<'de> Places<'de> for () {
    const COUNT: usize = 0;

    fn tag(_: usize) -> u8 {
        tag::OPAQUE
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        _: usize,
        deserializer: D,
        _: &mut Repairs,
    ) -> Result<(), D::Error> {
        tag::skip(tag::OPAQUE, deserializer)
    }
}

impl<'de, A: Places<'de>, B: Places<'de>> Places<'de> for (A, B) {
    const COUNT: usize = A::COUNT + B::COUNT;

    fn tag(index: usize) -> u8 {
        index.checked_sub(A::COUNT).map_or_else(|| A::tag(index), B::tag)
    }

    fn read<D: Deserializer<'de>>(
        &mut self,
        index: usize,
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(), D::Error> {
        match index.checked_sub(A::COUNT) {
            None => self.0.read(index, deserializer, repairs),
            Some(index) => self.1.read(index, deserializer, repairs),
        }
    }

    fn skip_chart<D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
        B::skip_chart(deserializer)
    }
}

/// The index of the field `name` of `owner`.
pub fn find(plans: &[FieldPlan], owner: Option<usize>, name: &Name) -> Option<usize> {
    plans.iter().position(|plan| Some(plan.owner) == owner && name.is_any(plan.names))
}

/// Reads one value into its place, or skips the value if it has no place.
pub struct Value<'a, P, const IS_COMPONENT: bool> {
    pub name: &'a Name,
    pub index: Option<usize>,
    pub places: &'a mut P,
    pub repairs: &'a mut Repairs,
    /// Whether the save is known to be binary, even though serde's buffer claims to be human-readable.
    pub is_binary: bool,
    /// `None` until it has been read, and in formats that have none.
    pub tag: Option<u8>,
}

impl<'de, P: Places<'de>, const IS_COMPONENT: bool> DeserializeSeed<'de> for Value<'_, P, IS_COMPONENT> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.tag.is_none() && (self.is_binary || !deserializer.is_human_readable()) {
            return deserializer.deserialize_tuple(2, self);
        }
        let (name, saved) = (self.name, self.tag.unwrap_or(tag::OPAQUE));
        let Some(index) = self.index else {
            // Charts are skipped only as components, so a save cannot nest them without end.
            return if IS_COMPONENT && saved == tag::CHART {
                P::skip_chart(deserializer)
            } else {
                tag::skip(saved, deserializer)
            };
        };
        if saved != P::tag(index) && saved != tag::OPAQUE && P::tag(index) != tag::OPAQUE {
            return Err(Error::custom(format_args!("`{name}` was saved with another type")));
        }
        self.places.read(index, deserializer, self.repairs)
    }
}

impl<'de, P: Places<'de>, const IS_COMPONENT: bool> Visitor<'de> for Value<'_, P, IS_COMPONENT> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tag and a value")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut pair: A) -> Result<(), A::Error> {
        let too_short = |length| Error::invalid_length(length, &"a tag and a value");
        self.tag = Some(pair.next_element()?.ok_or_else(|| too_short(0))?);
        pair.next_element_seed(self)?.ok_or_else(|| too_short(1))
    }
}

/// Reads the values of one owner, or skips them if `owner` is `None`.
pub struct ValuesOf<'a, P> {
    pub owner: Option<usize>,
    pub plans: &'static [FieldPlan],
    pub places: &'a mut P,
    pub repairs: &'a mut Repairs,
    pub is_binary: bool,
}

impl<'de, P: Places<'de>> Entries<'de> for ValuesOf<'_, P> {
    fn word<E: Error>(&mut self, key: Name, mut word: Word<E>) -> Result<(), E> {
        self.entry(key, &mut word)
    }

    fn entry<A: MapAccess<'de>>(&mut self, name: Name, map: &mut A) -> Result<(), A::Error> {
        map.next_value_seed(Value::<P, false> {
            name: &name,
            index: find(self.plans, self.owner, &name),
            places: self.places,
            repairs: self.repairs,
            is_binary: self.is_binary,
            tag: None,
        })
    }
}
