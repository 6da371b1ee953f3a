//! A roster's file: for each opponent its label, rating, measures and stored genes.

use alloc::{collections::BTreeMap, string::String};
use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::layout::{Checklist, Decimal, Layout};
use super::lenient::{Lenient, Load, strictly};
use super::misfit::Repairs;
use super::wire::{EachElement, EachEntry, Entries, Name, Sequence};
use crate::difficulty::{Opponent, Roster};
use crate::{Genes, Npc};

static LAYOUT: Layout<1> = Layout { format: "walkon-roster", version: 1, entries: ["opponents"] };
const FIELDS: &[&str] = &["label", "rating", "measures", "genes"];

impl<N: Npc> Serialize for Roster<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = LAYOUT.begin(serializer)?;
        map.serialize_entry("opponents", &Sequence(self.opponents().iter().map(Written)))?;
        map.end()
    }
}

struct Written<T>(T);

impl<N: Npc> Serialize for Written<&Opponent<N>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Opponent { label, genes, rating, measures } = self.0;
        let mut map = serializer.serialize_map(Some(FIELDS.len()))?;
        map.serialize_entry("label", label.as_str())?;
        map.serialize_entry("rating", &Decimal(*rating))?;
        map.serialize_entry("measures", &Written(measures))?;
        map.serialize_entry("genes", genes)?;
        map.end()
    }
}

impl Serialize for Written<&BTreeMap<String, f64>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, &value)| (name.as_str(), Decimal(value))))
    }
}

impl<'de, N: Npc> Deserialize<'de> for Roster<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        strictly(deserializer)
    }
}

impl<'de, N: Npc> Load<'de> for Roster<N> {
    type Missing = [bool; 0];

    fn load<D: Deserializer<'de>>(
        deserializer: D,
        repairs: &mut Repairs,
    ) -> Result<(Self, [bool; 0]), D::Error> {
        let mut reader = Reader { checklist: LAYOUT.checklist(), roster: Self::new(), repairs };
        EachEntry(&mut reader).deserialize(deserializer)?;
        reader.checklist.finish()?;
        Ok((reader.roster, []))
    }
}

struct Reader<'a, N: Npc> {
    checklist: Checklist<1>,
    roster: Roster<N>,
    repairs: &'a mut Repairs,
}

impl<'de, N: Npc> Entries<'de> for Reader<'_, N> {
    const KEYS: &'static [&'static str] = &["format", "version", "opponents"];

    fn entry<A: MapAccess<'de>>(&mut self, key: Name, map: &mut A) -> Result<(), A::Error> {
        if self.checklist.tick(&key, map)?.is_none() {
            return Ok(());
        }
        map.next_value_seed(EachElement(&mut |Row { label, rating, measures, genes }| {
            self.roster.push(Opponent { label, rating, measures, genes: genes.report_to(self.repairs) });
        }))
    }
}

/// An opponent whose repairs have yet to be reported.
struct Row<N: Npc> {
    label: String,
    rating: f64,
    measures: BTreeMap<String, f64>,
    genes: Lenient<Genes<N>>,
}

impl<'de, N: Npc> Deserialize<'de> for Row<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RowReader(PhantomData))
    }
}

struct RowReader<N>(PhantomData<N>);

impl<'de, N: Npc> Visitor<'de> for RowReader<N> {
    type Value = Row<N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an opponent")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Row<N>, A::Error> {
        let (mut label, mut rating, mut measures, mut genes) = (None, None, None, None);
        while let Some(key) = map.next_key::<Name>()? {
            let is_repeated = match key.as_str() {
                "label" => label.replace(map.next_value::<Text>()?.0).is_some(),
                "rating" => rating.replace(map.next_value::<Decimal>()?.0).is_some(),
                "measures" => measures.replace(map.next_value_seed(Measures)?).is_some(),
                "genes" => genes.replace(map.next_value()?).is_some(),
                other => return Err(Error::unknown_field(other, FIELDS)),
            };
            if is_repeated {
                return Err(Error::custom(format_args!("an opponent has two `{key}` entries")));
            }
        }
        Ok(Row {
            label: label.ok_or_else(|| Error::missing_field("label"))?,
            rating: rating.ok_or_else(|| Error::missing_field("rating"))?,
            measures: measures.unwrap_or_default(),
            genes: genes.ok_or_else(|| Error::missing_field("genes"))?,
        })
    }
}

struct Measures;

impl<'de> DeserializeSeed<'de> for Measures {
    type Value = BTreeMap<String, f64>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Measures {
    type Value = BTreeMap<String, f64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of measures by name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut measures = BTreeMap::new();
        while let Some((Text(name), Decimal(value))) = map.next_entry()? {
            measures.insert(name, value);
        }
        Ok(measures)
    }
}

/// A `String`, which serde reads only with a feature of its own.
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Owned;

        impl Visitor<'_> for Owned {
            type Value = Text;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_str<E>(self, text: &str) -> Result<Text, E> {
                Ok(Text(text.into()))
            }
        }

        deserializer.deserialize_string(Owned)
    }
}
